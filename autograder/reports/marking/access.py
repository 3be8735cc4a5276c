"""Who may use the page: a browser on this computer that has shown the token, and no other site in it."""

import secrets
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tornado.web import HTTPError, RequestHandler

LOOPBACK = "127.0.0.1"
HOSTS = (LOOPBACK, "localhost")  # Any other name is a site that had its own name point here.
POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)


def _secret() -> str:
    return secrets.token_hex(24)


def _matches(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and secrets.compare_digest(given.encode(), secret.encode()))


@dataclass
class Door:
    token: str
    port: int
    session: str = field(default_factory=_secret)
    # For the browser that we start: other users can read its command line, so this works only once.
    ticket: str | None = field(default_factory=_secret)

    @property
    def cookie(self) -> str:
        return f"cursus-{self.port}"  # A browser shares cookies between ports.

    def address(self, token: str | None) -> str:
        return f"http://{LOOPBACK}:{self.port}/?{urlencode({'token': token})}"

    def lets_in(self, token: str | None) -> bool:
        if _matches(token, self.ticket):
            self.ticket = None
            return True
        return _matches(token, self.token)


class Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.nonce = _secret()
        self.set_header("Content-Security-Policy", POLICY.format(nonce=self.nonce))
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        door: Door = self.settings["door"]
        request = self.request
        is_reading = request.method == "GET"
        if request.host_name not in HOSTS:
            raise HTTPError(403)
        if not is_reading and request.headers.get("Origin") != f"http://{request.host}":
            raise HTTPError(403)

        if is_reading and door.lets_in(self.get_query_argument("token", None)):
            self.set_cookie(door.cookie, door.session, httponly=True, samesite="Lax")
            self.redirect("/" + request.path.lstrip("/\\"))  # That takes the token out of the address bar.
        elif not _matches(self.get_cookie(door.cookie), door.session):
            raise HTTPError(403)
