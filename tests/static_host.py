"""A plain static host, and a browser that can reach nothing else."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def send_head(self):
        self.server.requested.append(self.path)
        if any(part in self.path for part in self.server.withheld):
            return self.send_error(503)
        return super().send_head()

    def copyfile(self, source, destination):
        data = source.read()
        self.server.sent.append(data)
        with suppress(ConnectionError):  # The browser has left the page.
            destination.write(data)


@contextmanager
def hosting(folder):
    """The server has an `address`, lists what was `requested` and `sent`, and fails a path with a `withheld` part."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.requested, server.sent, server.withheld = [], [], set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
