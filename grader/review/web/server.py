"""Serves the desk on this machine's loopback address."""

import secrets
from typing import Any

from waitress.server import create_server

from grader.engine.errors import GraderError
from grader.review.desk import Desk
from grader.review.web.app import MAX_REQUEST_BYTES, create_app
from grader.review.web.guard import LOOPBACK


def start_server(desk: Desk, port: int = 0) -> tuple[Any, str]:
    """Return a waitress server that listens but is not yet run, and its address with the token."""
    token = secrets.token_urlsafe(24)
    try:
        server: Any = create_server(
            create_app(desk, token),
            host=LOOPBACK,
            port=port,
            threads=8,  # a browser opens six connections
            max_request_body_size=MAX_REQUEST_BYTES,
        )
    except OSError as error:
        raise GraderError(f"cannot listen on port {port}: {error.strerror}") from None
    return server, f"http://{LOOPBACK}:{server.effective_port}/{token}/"
