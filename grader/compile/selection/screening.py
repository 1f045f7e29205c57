"""Tries candidate cases on the reference and on its mutants, in the sandbox."""

import ast
from collections.abc import Sequence
from contextlib import suppress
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
    error: str  # the name of the exception that ended it
    finished: bool  # within the steps allowed
    steps: int
    blocks: list[list[int]]  # each block that ran, and how often
    kills: list[int]  # the mutants that did something else


def screen(reference: Reference, cases: Sequence[Case], writes: Sequence[str]) -> list[Screened]:
    """Return what happened on each case, or an empty list if that cannot be told cheaply."""
    if not reference.is_plain or any(case.options.keys() - KNOWN_OPTIONS for case in cases):
        return []
    start = {
        "source": reference.source,
        "as_script": reference.is_program,
        "files": dict(reference.files),
        "cases": [_message(case, writes) for case in cases],
    }
    with Sandbox(_entry=GUEST) as sandbox, sandbox.start() as guest:
        guest.send(start)
        try:
            runs = guest.receive(BACKSTOP_SECONDS)
        except GuestLost:
            return []
        screened = list(map(_screened, runs))
        with suppress(GuestLost):  # the mutants before the one that ran away still count
            _try_mutants(guest, _mutants(reference.source, reference.is_program), screened)
    return screened


def _screened(run: dict[str, Any]) -> Screened:
    try:
        value = ast.literal_eval(run["value"])
    except (SyntaxError, ValueError, TypeError):
        value = None
    return Screened(
        run["result"], value, run["error"], run["finished"], run["steps"], run["blocks"], []
    )


def _try_mutants(guest: Guest, sources: Sequence[str], screened: list[Screened]) -> None:
    for number, source in enumerate(sources):
        guest.send({"source": source, "steps": STEPS_FOR_MUTANTS // len(sources)})
        for case in guest.receive(BACKSTOP_SECONDS):
            screened[case].kills.append(number)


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
