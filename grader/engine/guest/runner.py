"""Runs cases against the loaded student code and describes what happened."""

import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import update_wrapper
from types import CodeType
from typing import Any

from grader.engine.guest import chance, clock
from grader.engine.guest.console import MAX_OUTPUT, Console
from grader.engine.guest.dealer import Dealer
from grader.engine.guest.loader import Loader, Namespace
from grader.engine.guest.meter import Meter, Stop
from grader.engine.guest.rehearsal import TopLevel
from grader.engine.guest.values import describe, encode

EXCERPT = 4000  # characters of dialogue kept where no judge reads it
RECURSION_LIMIT = 2500
Message = dict[str, Any]


class Runner:
    """`request` is an `engine.requests.Request`, as plain data."""

    def __init__(self, request: Message, report: Callable[[Message], None] | None = None) -> None:
        self._request = request
        program = request["program"]
        self.meter = Meter()
        self._console = Console(self.meter)
        self._chance = chance.Chance(self.meter)
        self._top = TopLevel(self.meter, self._console, self._chance, program["required"], report)
        self._loader = Loader(program, self._top.step)
        self._namespace: Namespace | None = None
        self._arguments: tuple[object, ...] | None = None
        self._changed_arguments = False
        self._case_files: list[str] = []
        self._watchers: list[object] = []
        self._inside: set[str] = set()
        self._calls: dict[str, int] = {}
        self.meter.files = self._loader.files
        self._console.install()
        clock.install(request["seed"])
        chance.install(self._chance)
        os._exit = os.abort = lambda *status: self.meter.stop("exit")  # type: ignore[assignment]
        sys.setrecursionlimit(RECURSION_LIMIT)
        _write_files(program["files"])
        self._helpers = {name: _build(name, text) for name, text in request["helpers"].items()}
        if self._helpers or request["watched"]:
            self._loader.after_statement = self._patch
        if request["drawing"]:  # NumPy's draws cannot be counted, so it gets the benefit
            self.meter.progress = lambda: object() if "numpy" in sys.modules else self._chance.left

    def load(self) -> Namespace:
        self._top.loading = self.meter.running = True
        try:
            return self._loader.load(self._request["program"]["main"])
        finally:
            self._top.loading = self.meter.running = False

    def run(self, case: Message) -> list[Message]:
        """One observation for each run; runs that ended alike share one, with `times`."""
        request = self._request
        if self._namespace is None:
            self._namespace = {} if request["as_script"] else self.load()
        stale, self._case_files = {*request["written"], *self._case_files}, list(case["files"])
        for name in stale:
            with suppress(OSError):
                os.remove(name)
        lasting = request["program"]["files"]
        _write_files({name: lasting[name] for name in stale if name in lasting} | case["files"])
        dealer = case["stack"] and Dealer(self.meter.files, **case["stack"])
        self._chance.begin(case["seed"], case["tape"], case["loop"], request["draws"], dealer)
        setup = case["setup"] and compile(case["setup"], "<check>", "exec")
        call = compile(case["call"] or "None", "<check>", "eval")
        keep = MAX_OUTPUT if request["reads_output"] else EXCERPT
        seen: dict[object, Message] = {}
        for number in range(request["runs"]):
            self.meter.begin()
            self._chance.renew()
            self._console.begin(case["answers"], case["endless"], keep)
            value, error = self._call(self._namespace, setup, call)
            if request["written"]:
                _flush_open_files()
            unusual = error or self.meter.reason
            alike = number if unusual or keep > EXCERPT else (repr(value), self._console.asked)
            if alike in seen:
                seen[alike]["times"] += 1
            else:
                seen[alike] = {**self.observation(), "value": value, "error": error}
            if unusual:
                self._namespace = None  # it may have been left half changed
                break
        return list(seen.values())

    def _call(self, module: Namespace, setup: CodeType | None, call: CodeType) -> tuple[Any, Any]:
        scope: Namespace = module
        if setup or self._request["spied"]:
            scope = dict(module)
            if (name := self._request["spied"]) in scope:
                scope[name] = self._spy(scope[name])
        self._calls = {}
        self._arguments, self._changed_arguments = None, False
        self.meter.running = True
        try:
            if self._request["as_script"]:
                self._loader.run_as_script(self._request["program"]["main"])
            if setup:
                exec(setup, scope)
            value = encode(eval(call, scope))
            self._console.flush()
            return value, None
        except Stop:
            return None, None
        except BaseException as error:
            return None, self._describe(error)
        finally:
            self.meter.running = False

    def _describe(self, error: BaseException) -> Message:
        stack = []
        trace = error.__traceback__
        while trace:
            if (file := trace.tb_frame.f_code.co_filename) in self.meter.files:
                stack.append({"file": file, "line": trace.tb_lineno})
            trace = trace.tb_next
        error.__traceback__ = None  # frees what filled the memory
        kinds = [kind.__name__ for kind in type(error).__mro__]
        return {"kinds": kinds, "message": describe(error, str), "stack": stack[:-21:-1]}

    def observation(self) -> Message:
        request, source = self._request, self._chance
        ran_away = self.meter.reason not in ("", "input", "exit")
        return {
            "stop": self.meter.reason,
            "stack": [{"file": file, "line": line} for file, line in self.meter.stack],
            "events": self._console.events(EXCERPT if ran_away else MAX_OUTPUT),
            "asked": self._console.asked,
            "draws": {str(signature): n for signature, n in list(source.counts.items())[:200]},
            "used": dict(source.used),
            "pile": source.pile,
            "stacked": source.dealer.dealt if source.dealer else 0,
            "foreign": "numpy.random" in sys.modules,
            "calls": dict(self._calls),
            "arguments": encode(self._arguments) if request["spied"] else None,
            "changed_arguments": self._changed_arguments,
            "files": {name: _read_file(name) for name in request["written"]},
            "times": 1,
        }

    def _patch(self, namespace: Namespace) -> None:
        """Done after every statement, so that aliases and default values pick up the change."""
        for name, helper in self._helpers.items():
            if namespace.get(name) not in self._watchers:
                namespace[name] = helper
        for name in self._request["watched"]:
            if callable(namespace.get(name)) and namespace[name] not in self._watchers:
                namespace[name] = self._watcher(name, namespace[name])
                self._watchers.append(namespace[name])

    def _watcher(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(*arguments: Any, **keywords: Any) -> Any:
            if name in self._inside:  # a function that calls itself was still called once
                return function(*arguments, **keywords)
            self._calls[name] = self._calls.get(name, 0) + 1
            self._inside.add(name)
            self._console.record("call", name)
            try:
                return function(*arguments, **keywords)
            finally:
                self._inside.discard(name)
                self._console.record("return", name)

        return update_wrapper(watched, function, updated=())

    def _spy(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def spied(*arguments: Any, **keywords: Any) -> Any:
            given = self._arguments = (*arguments, *keywords.values())
            before = encode(given)
            try:
                return function(*arguments, **keywords)
            finally:
                self._changed_arguments |= encode(given) != before

        return spied


def _build(name: str, source: str) -> object:
    namespace: Namespace = {"__name__": "helper"}
    exec(compile(source, "<helper>", "exec"), namespace)
    return namespace[name]


def _write_files(files: dict[str, str]) -> None:
    for name, text in files.items():
        with suppress(OSError):  # a name that this system cannot hold
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "w", encoding="utf-8", errors="replace") as file:
                file.write(text)


def _flush_open_files() -> None:
    """As Python does when a program ends."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError, Stop):  # closed, or over a limit
                thing.flush()


def _read_file(name: str) -> str | None:
    try:
        with open(name, encoding="utf-8", errors="replace") as file:
            return file.read(MAX_OUTPUT)
    except OSError:
        return None
