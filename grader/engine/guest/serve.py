"""The guest's side of the conversation. `run.exchange` is the other side."""

import _thread
import marshal
import warnings
from binascii import b2a_base64
from collections.abc import Callable
from os import _exit
from typing import Any

from grader.engine.guest import outline, parsing
from grader.engine.guest.runner import Message, Runner
from grader.engine.guest.source_usage import source_usage

Send = Callable[[Message], None]


def serve(receive: Callable[[], Message | None], send: Send) -> None:
    warnings.simplefilter("ignore")
    while message := receive():
        if message["task"] == "parse":
            send(_parse(message["sources"], message["mains"], message["rules"]))
        elif message["task"] == "import":
            send({module: _import_error(module) for module in message["modules"]})
        else:
            _run(message["request"], send, rehearse=message["task"] == "rehearse")
            return


def _import_error(module: str) -> str:
    try:
        __import__(module)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return ""


def _parse(sources: dict[str, dict[str, str]], mains: list[str], rules: Message) -> Message:
    """Compile the main modules and those they import. No student code has run yet."""
    compiled: dict[str, Any] = {}
    outlines = {}
    bodies = {}
    wanted = list(mains)
    for module in wanted:
        if module not in sources or module in outlines:
            continue
        file = sources[module]["file"]
        statements, faults = parsing.parse(file, sources[module]["text"])
        body = [node for node, _ in statements]
        parts = outline.outline(body)
        if not file.startswith("<"):  # the instructor's own modules may use what they like
            bodies[module] = body
        outlines[module] = {"file": file, "parts": parts, "faults": faults}
        compiled[file] = [(node.lineno, _role(node), code) for node, code in statements]
        wanted += [name for part in parts.values() for name in part["imports"]]
    usage = source_usage(bodies, **rules) if rules["wanted"] else {}
    code = b2a_base64(marshal.dumps(compiled)).decode()
    return {"outlines": outlines, "code": code, "usage": usage}


def _role(node: Any) -> str:
    if outline.is_definition(node):
        return "definition"
    return "assignment" if outline.is_assignment(node) else "other"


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
    runner.meter.watch(request["seconds"], request["total_seconds"], request["idle_seconds"])
    if rehearse:
        namespace = runner.load()
        say({"defined": [name for name, value in namespace.items() if callable(value)]})
    for trial in request["trials"]:
        observations = runner.run(trial)
        last = bool(observations[-1]["stop"]) and not request["keep_going"]
        say({"observations": observations, "last": last})
        if last:
            return
