"""Run `cursus beoordeel`, and talk to it as its page does."""

import html
import json
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, Request, build_opener

from support import BIN, ENV


@dataclass
class Server:
    process: subprocess.Popen
    address: str  # as printed, with the token
    client: OpenerDirector

    @property
    def origin(self):
        return self.address.partition("/?")[0]

    def ask(self, path, body=None, **headers):
        """The status and the text."""
        try:
            response = self.client.open(Request(self.origin + path, body, headers))
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read().decode()

    def field(self, key, name):
        """What the learner's page would send for this field, but for the text."""
        _, page = self.ask(f"/student/{key}")
        change, seen = re.search(f'data-field="{name}"[^>]* data-change="(.*?)" data-seen="(.*?)"', page).groups()
        return {"change": json.loads(html.unescape(change)), "seen": seen}

    def save(self, field, text):
        _, answer = self.ask("/opslaan", json.dumps(field | {"text": text}).encode(), Origin=self.origin)
        return json.loads(answer)

    def stop(self):
        """Returns what it printed last."""
        self.process.terminate()
        return self.process.communicate()[0]


@contextmanager
def marking(results, *options, env=ENV):
    command = [BIN / "cursus", "beoordeel", results, "--geen-browser", *map(str, options)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            line = process.stdout.readline()
            assert line.startswith("Open in je browser: http://127.0.0.1:"), line
            client = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            server = Server(process, line.split()[-1], client)
            client.open(server.address).close()
            yield server
        finally:
            process.terminate()
