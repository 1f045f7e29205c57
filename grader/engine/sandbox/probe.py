"""A guest that runs whatever code it is sent, for trying the guards from the inside."""

from collections.abc import Callable
from typing import Any


def serve(receive: Callable[[], Any], send: Callable[[Any], None]) -> None:
    """Run each request's `code`, and answer with its `result` or its error."""
    names: dict[str, Any] = {}
    while request := receive():
        names.update(request, result=None)
        try:
            exec(request["code"], names)
        except Exception as error:
            send({"error": type(error).__name__, "detail": str(error)})
        else:
            send({"result": names["result"]})
