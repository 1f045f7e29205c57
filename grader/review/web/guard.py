"""Lets in only the TA's own browser, on the desk's own pages.

The token is the first part of every path. A cookie would also be sent to other ports' servers.
"""

import secrets
from collections.abc import Iterable
from typing import Any

from werkzeug.wrappers import Request, Response

LOOPBACK = "127.0.0.1"
HEADERS = {
    # Inline styles are the widths of a chart's bars.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self' 'unsafe-inline'; script-src 'self'; img-src data:; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """WSGI middleware that refuses a foreign Host, another origin, and a path without the token."""

    def __init__(self, application: Any, token: str) -> None:
        self._application = application
        self._token = token

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        """Pass a request on, with the token moved from its path to its root."""
        given, _, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        application = self._application
        if refusal := self._refusal(Request(environ), given):
            application = Response(f"{refusal}\n", 403, HEADERS, mimetype="text/plain")
        environ.update(SCRIPT_NAME=f"/{self._token}", PATH_INFO=f"/{path}")
        body: Iterable[bytes] = application(environ, start_response)
        return body

    def _refusal(self, request: Request, token: str) -> str:
        port, host = request.environ["SERVER_PORT"], request.headers.get("Host")
        if host not in (f"{LOOPBACK}:{port}", f"localhost:{port}"):
            return "The desk answers only under its own address."
        origin = request.headers.get("Origin", f"http://{host}")
        site = request.headers.get("Sec-Fetch-Site", "none")
        if origin != f"http://{host}" or site not in ("same-origin", "none"):
            return "The desk takes no requests from other sites. Paste its address into a new tab."
        if not secrets.compare_digest(token.encode(), self._token.encode()):
            return "Open the address that `grader review` printed. It is new at every start."
        return ""
