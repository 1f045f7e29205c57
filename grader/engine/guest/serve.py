"""The guest's side of the conversation. `run.exchange` is the other side."""

import _thread
import gc
import marshal
import sys
import warnings
from binascii import a2b_base64
from collections.abc import Callable
from os import _exit
from types import ModuleType
from typing import Any

from grader.engine.guest.leftovers import Baseline
from grader.engine.guest.reading import read_sources
from grader.engine.guest.runner import Message, Runner
from grader.engine.guest.watchdog import Watchdog

Send = Callable[[Message], None]


def serve(receive: Callable[[], Message | None], send: Send) -> None:
    """Answer the grader's messages. One that runs student code is the last, unless told to stay.

    A guest that stays tidies up and says that it is ready. If it cannot, it exits.
    """
    warnings.simplefilter("ignore")
    runs = _Runs(send)
    while message := receive():
        if message["task"] == "parse":
            gc.disable()  # a tree is many objects and no garbage
            send(read_sources(message))
            gc.enable()
        elif message["task"] == "import":
            send({module: _import_error(module) for module in message["modules"]})
        elif message["task"] == "extend":
            _extend(message).serve(message, receive, send)
            return
        elif runs.serve(message):
            runs.say({"ready": True})
        else:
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


class _Runs:
    """Serves the requests that run student code."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._program: Message = {}  # a request that has none means the last one
        self._speaking = _thread.allocate_lock()
        self._watchdog = Watchdog(lambda: self.say({"importing": True}))

    def say(self, message: Message) -> None:
        with self._speaking:
            self._send(message)

    def serve(self, message: Message) -> bool:
        """Rehearse a program or run its trials. Say whether the guest is fit to serve again."""
        request, is_rehearsal = message["request"], message["task"] == "rehearse"
        self._program = request["program"] = request["program"] or self._program
        runner = Runner(request, (lambda step: self.say({"step": step})) if is_rehearsal else None)
        runner.meter.abandon = lambda: self._abandon(runner)
        baseline = Baseline() if message.get("stay") else None
        self._watchdog.watch(runner.meter, request)
        if is_rehearsal:
            self.say({"defined": [name for name, each in runner.load().items() if callable(each)]})
        for trial in request["trials"]:
            observations = runner.run(trial)
            last = bool(observations[-1]["stop"]) and not request["keep_going"]
            self.say({"observations": observations, "last": last})
            if last:
                break
        if not baseline:
            return False
        runner.close()
        return baseline.restore()

    def _abandon(self, runner: Runner) -> None:
        with self._speaking:
            self._send({"observations": [runner.observation({})], "last": True})
            _exit(0)
