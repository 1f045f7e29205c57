"""Tries candidate cases on the reference and on its mutants, in the sandbox."""

import ast
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from grader.compile.selection.mutants import mutants
from grader.compile.selection.reference import Reference
from grader.engine.demands.files import files_given
from grader.engine.demands.setup import setup_of
from grader.engine.model.key import Case
from grader.engine.sandbox.channel import Guest, GuestLost
from grader.engine.sandbox.launcher import Sandbox

GUEST = "grader.compile.selection.counting"
KNOWN_OPTIONS = {"eof", "exits", "files", "raises", "returns", "setup"}  # of a case, to that guest
MOST_MUTANTS = 120
STEPS_FOR_MUTANTS = 1_500_000  # for all of them together
# Only for work that steps do not count, such as one huge multiplication.
BACKSTOP_SECONDS = 10


@dataclass(frozen=True)
class Screened:
    """What the reference did on one case."""

    result: int  # a hash of what it returned and showed
    value: Any  # what it returned, if that is short, plain data
    is_exact: bool  # it printed nothing, and returned no float
    error: str  # the name of the exception that ended it
    finished: bool  # within the steps allowed
    steps: int
    blocks: list[list[int]]  # each block that ran, and how often
    kills: list[int]  # the mutants that did something else


class Screening:
    """One guest's look at a check's candidates. It tells nothing where that would not be cheap."""

    def __init__(self, reference: Reference, writes: Sequence[str]) -> None:
        self._reference, self._writes = reference, writes
        self._ending = ExitStack()
        self._guest: Guest | None = None
        self._screened: list[Screened] = []

    def add(self, cases: Sequence[Case]) -> list[Screened]:
        """Run the reference on more cases. Return what happened on each so far, or else nothing."""
        reference = self._reference
        if not reference.is_plain or any(case.options.keys() - KNOWN_OPTIONS for case in cases):
            return []
        if not self._guest:
            sandbox = self._ending.enter_context(Sandbox(_entry=GUEST))
            self._guest = self._ending.enter_context(sandbox.start())
            start = {"source": reference.source, "as_script": reference.is_program}
            self._guest.send(start | {"files": dict(reference.files)})
        self._guest.send({"cases": [_message(case, self._writes) for case in cases]})
        try:
            self._screened += map(_screened, self._guest.receive(BACKSTOP_SECONDS))
        except GuestLost:
            self._screened = []
        return self._screened

    def try_mutants(self) -> None:
        """Fill in each case's `kills`."""
        if not (self._guest and self._screened):
            return
        sources = _mutants(self._reference.source, self._reference.is_program)
        with suppress(GuestLost):  # the mutants before the one that ran away still count
            for number, source in enumerate(sources):
                self._guest.send({"source": source, "steps": STEPS_FOR_MUTANTS // len(sources)})
                for case in self._guest.receive(BACKSTOP_SECONDS):
                    self._screened[case].kills.append(number)

    def __enter__(self) -> "Screening":
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.close()


def _screened(run: dict[str, Any]) -> Screened:
    try:
        value = ast.literal_eval(run["value"])
    except (SyntaxError, ValueError, TypeError):
        value = None
    return Screened(
        run["result"],
        value,
        run["is_exact"],
        run["error"],
        run["finished"],
        run["steps"],
        run["blocks"],
        [],
    )


@lru_cache(maxsize=4)  # a function's checks follow one another
def _mutants(source: str, is_program: bool) -> list[str]:
    sources = [mutant.source for mutant in mutants("", source, is_program=is_program)]
    return Random(0).sample(sources, min(len(sources), MOST_MUTANTS))


def _message(case: Case, writes: Sequence[str]) -> dict[str, Any]:
    return {
        "setup": f"{setup_of(case)}\n{case.setup}",
        "call": case.call,
        "answers": case.answers,
        "endless": case.endless,
        "files": files_given(case),
        "writes": writes,
    }
