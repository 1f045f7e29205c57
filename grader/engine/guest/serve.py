"""The guest's side of the conversation. `run.exchange` is the other side."""

import _thread
import marshal
import sys
import warnings
from binascii import a2b_base64
from collections.abc import Callable
from os import _exit
from types import ModuleType
from typing import Any

from grader.engine.guest.reading import read_sources
from grader.engine.guest.runner import Message, Runner
from grader.engine.guest.watchdog import Watchdog

Send = Callable[[Message], None]


def serve(receive: Callable[[], Message | None], send: Send) -> None:
    """Answer the grader's messages. The first that runs student code is the last."""
    warnings.simplefilter("ignore")
    while message := receive():
        if message["task"] == "parse":
            send(read_sources(message))
        elif message["task"] == "import":
            send({module: _import_error(module) for module in message["modules"]})
        elif message["task"] == "extend":
            _extend(message).serve(message, receive, send)
            return
        else:
            _run(message["request"], send, rehearse=message["task"] == "rehearse")
            return


def _extend(message: Message) -> ModuleType:
    """Take in modules that few guests need, and return the one that is to serve from here on."""
    finder: Any = type(sys.modules[__name__].__loader__)  # of the kind that brought this module
    sys.meta_path.insert(0, finder(marshal.loads(a2b_base64(message["codes"]))))
    __import__(message["entry"])
    return sys.modules[message["entry"]]


def _import_error(module: str) -> str:
    try:
        __import__(module)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return ""


def _run(request: Message, send: Send, *, rehearse: bool) -> None:
    speaking = _thread.allocate_lock()

    def say(message: Message) -> None:
        with speaking:
            send(message)

    def abandon() -> None:
        with speaking:
            send({"observations": [runner.observation({})], "last": True})
            _exit(0)

    runner = Runner(request, (lambda step: say({"step": step})) if rehearse else None)
    runner.meter.abandon = abandon
    Watchdog(runner.meter, request, lambda: say({"importing": True})).start()
    if rehearse:
        namespace = runner.load()
        say({"defined": [name for name, value in namespace.items() if callable(value)]})
    for trial in request["trials"]:
        observations = runner.run(trial)
        last = bool(observations[-1]["stop"]) and not request["keep_going"]
        say({"observations": observations, "last": last})
        if last:
            return
