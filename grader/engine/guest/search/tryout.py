"""Runs candidate programs, many in one process. A count of lines stops a runaway, not a clock."""

import re
import sys
from collections.abc import Callable
from functools import lru_cache
from os import _exit
from types import CodeType, FrameType
from typing import Any

from grader.engine.guest.parsing import UNREADABLE
from grader.engine.guest.runner import Message, Runner

FEWEST_STEPS = 200
STEPS_BETWEEN_LOOKS = 16  # at the size of the variables, which may double at each step
LARGEST = 20_000  # items, or bits
BARE_EXCEPT = re.compile(r"(?m)^([ \t]*except)[ \t]*:")
_SIZED = (list, str, tuple)


def serve(first: Message, receive: Callable[[], Message | None], send: Callable[..., None]) -> None:
    """Answer each batch of candidates with what each of them did on each of the batch's trials."""
    tryout = Tryout(first["request"], first["file"])
    while batch := receive():
        if batch["watch"]:
            send(tryout.types(batch["candidates"][0], batch["trials"], batch["steps"]))
            continue
        for candidate in batch["candidates"]:
            send(tryout.run(candidate, batch["trials"], batch["steps"]))


class Tryout:
    """Runs candidates, each a list of pieces: a first line, a last line and a new text."""

    def __init__(self, request: Message, file: str) -> None:
        self._trials: list[Message] = request["trials"]
        self._keeps_output: bool = request["reads_output"]
        self._file = file
        self._runner = Runner(request)
        self._runner.meter.abandon = lambda: _exit(0)
        self._numbers: dict[str, int] = {}  # of the different observations so far
        self._left = 0
        self._on_step = self._step
        self._types: dict[str, set[str]] = {}

    def run(self, candidate: list[Any], trials: list[int], steps: int) -> Message:
        """Return the number of each run's observation, with those that are new, and its steps."""
        try:
            pieces = [(first, last, _compiled(text, self._file)) for first, last, text in candidate]
        except UNREADABLE:
            return {"seen": [], "new": [], "steps": []}
        self._runner.replace_statements(self._file, pieces)
        reply: Message = {"seen": [], "new": [], "steps": []}
        for trial in trials:
            observation = self._observe(self._trials[trial], steps)
            likeness = repr(observation)
            if likeness not in self._numbers:
                self._numbers[likeness] = len(self._numbers)
                reply["new"].append(observation)
            reply["seen"].append(self._numbers[likeness])
            reply["steps"].append(steps - self._left)
            if observation["stop"] == "time":  # one endless loop is likely to be many
                steps = max(FEWEST_STEPS, steps // 4)
        return reply

    def types(self, candidate: list[Any], trials: list[int], steps: int) -> dict[str, list[str]]:
        """Run the candidate, and return the types that it had under each name."""
        self._types, self._on_step = {}, self._watching_step
        numbers, self._numbers = self._numbers, {}
        self.run(candidate, trials, steps)
        self._on_step, self._numbers = self._step, numbers
        return {name: sorted(types) for name, types in self._types.items()}

    def _observe(self, trial: Message, steps: int) -> Message:
        """Run a trial. Leave out what no verdict rests on, so that more runs are alike."""
        self._left = steps
        sys.settrace(self._enter)
        try:
            observation = self._runner.run(trial)[0]
        finally:
            sys.settrace(None)
        if observation["stop"]:
            return {"stop": observation["stop"]}
        observation["drawn"].pop("sites", None)
        if error := observation["error"]:
            observation["error"] = {**error, "stack": []}
        if not self._keeps_output:
            del observation["events"]
        return observation

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        is_counted = frame.f_code.co_filename == self._file and not self._runner.meter.loading
        return self._on_step if is_counted else None

    def _step(self, frame: FrameType, event: str, argument: object) -> Any:
        self._left = left = self._left - 1
        if left < 0 or (
            not left % STEPS_BETWEEN_LOOKS and any(map(_is_huge, frame.f_locals.values()))
        ):
            self._runner.meter.stop("time")
        return self._on_step

    def _watching_step(self, frame: FrameType, event: str, argument: object) -> Any:
        values = dict(frame.f_locals)
        if event == "return" and argument is not None:
            values[f"{frame.f_code.co_name}()"] = argument
        for name, value in values.items():
            self._types.setdefault(name, set()).add(type(value).__name__)
            if type(value) in (*_SIZED, dict) and value:
                item = next(iter(value.values() if type(value) is dict else value))
                self._types.setdefault(f"{name}[]", set()).add(type(item).__name__)
        return self._step(frame, event, argument)


def _is_huge(value: Any) -> bool:
    kind = type(value)
    return bool((value.bit_length() if kind is int else kind in _SIZED and len(value)) > LARGEST)


@lru_cache(maxsize=2000)
def _compiled(text: str, file: str) -> CodeType:
    # A bare `except` would swallow the stop, after which Python counts no more lines.
    return compile(BARE_EXCEPT.sub(r"\1 Exception:", text), file, "exec", dont_inherit=True)
