"""Who is let in: this machine's browser, at the printed address, from the studio's own page."""

import hmac
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response

from bookmaker.inputs.confinement import confined_to

LOOPBACK = "127.0.0.1"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSAL = "This isn't the studio's address. Open the one that `bookmaker studio` printed.\n"


class Gate:
    """Wraps the whole application, so that no route can forget a check.

    The token is the first part of every path. The page's relative addresses carry it, and unlike
    a cookie it is never sent to another program's port.
    """

    def __init__(self, app: WSGIApplication, token: str, folder: Path) -> None:
        self.app, self.token, self.folder = app, token, folder

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        token, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not (_is_local(environ) and hmac.compare_digest(token.encode(), self.token.encode())):
            return secured(Response(_REFUSAL, 403, mimetype="text/plain"))(environ, start)
        environ |= {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}
        with confined_to(self.folder):
            return self.app(environ, start)


def _is_local(environ: WSGIEnvironment) -> bool:
    """Host stops a site that points its own name here; Origin stops another site's script."""
    host, port = environ.get("HTTP_HOST"), environ["SERVER_PORT"]
    names = (LOOPBACK, "localhost")
    hosts = [f"{name}:{port}" for name in names] + (list(names) if port == "80" else [])
    return host in hosts and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")


def secured(response: Response) -> Response:
    """A route's own value for a header stands."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
