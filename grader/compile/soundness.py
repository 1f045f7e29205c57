"""What would make a key that compiled give wrong grades. Every command refuses such a key."""

import builtins
import importlib
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from grader.engine.cores import cores
from grader.engine.demands.order import demands_of
from grader.engine.demands.source import PHRASES, SourceRules
from grader.engine.grading import grade_submission
from grader.engine.guest.values import ADDRESS
from grader.engine.model.key import Check, Key
from grader.engine.run.plan import required_names
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.suggestion import suggestion
from grader.intake.reading import read_path
from grader.spec.problems import SpecProblem

USUAL_MODULES = "bisect collections functools heapq itertools math random re statistics string"
Places = Mapping[tuple[str, str, str], SpecProblem]  # by exercise, function and check


def unsound(key: Key, places: Places, reference: Path, sandbox: Sandbox) -> list[SpecProblem]:
    """Return the problems of checks that cannot mean what they say, and advice on doubtful ones."""
    if not key.exercises:
        return []
    return [
        *_failed_by_reference(key, places, reference, sandbox),
        *_toothless(key, places),
        *_addresses(key, places),
        *_misspelt_rules(key, places),
    ]


def _failed_by_reference(
    key: Key, places: Places, reference: Path, sandbox: Sandbox
) -> Iterator[SpecProblem]:
    """Grade the reference as a student's work is graded, and yield each check that it fails."""
    key = replace(key, forgive=True, follow_through=False)
    advice = "Mend the one that is wrong; neither may depend on the clock or on what ran before"
    for exercise in grade_submission(key, read_path(reference), sandbox, jobs=cores()).exercises:
        for check in exercise.checks:
            if check.status != "passed":
                place = places[exercise.id, check.function, check.name]
                fails = f"the reference fails this check when it is graded: {check.message}"
                yield replace(place, message=f"{fails} {advice}.")


def _toothless(key: Key, places: Places) -> Iterator[SpecProblem]:
    """Yield each check that compares nothing. Beside others, it may be meant as a first step."""
    advice = "add `shows`, `arguments`, `writes` or `always`, or end the `call` with a value"
    for exercise in key.exercises:
        for function in exercise.functions:
            is_tested = any(_can_fail(check) or _asks(check) for check in function.checks)
            for check in function.checks:
                if _can_fail(check):
                    continue
                what = "cannot fail, short of a crash"
                if _asks(check):
                    what = "tests only how many answers are read"
                message = f"{check.name!r} has no result to compare, so it {what}; {advice}"
                place = places[exercise.id, function.name, check.name]
                yield replace(place, message=message, advice=is_tested)


def _can_fail(check: Check) -> bool:
    return any(demand.can_fail() for demand in demands_of(check))


def _asks(check: Check) -> bool:
    return any(case.answers for case in check.cases)


def _addresses(key: Key, places: Places) -> Iterator[SpecProblem]:
    """Yield each check whose expected result is text such as "<Account object at 0x...>"."""
    advice = "end the `call` with an attribute or a method's result, or write `__str__`"
    for exercise in key.exercises:
        for function in exercise.functions:
            for check in function.checks:
                if any(ADDRESS.search(repr(case.result)) for case in check.cases):
                    message = f"{check.name!r} compares an object's address in memory; {advice}"
                    yield replace(places[exercise.id, function.name, check.name], message=message)


def _misspelt_rules(key: Key, places: Places) -> Iterator[SpecProblem]:
    """Yield each word of `forbids` that is not known, at the first check that has it."""
    for exercise in key.exercises:
        for function in exercise.functions:
            firsts: dict[str, Check] = {}
            for check in function.checks:
                for word in (SourceRules.of(check) or SourceRules((), ())).forbids:
                    firsts.setdefault(word, check)
            for word, check in firsts.items():
                if _is_known(word, key):
                    continue
                near = suggestion(word.removesuffix("()"), [*PHRASES, *dir(builtins), *dir(list)])
                message = f"`forbids` names `{word}`, which is not known{near or '; check it'}"
                place = places[exercise.id, function.name, check.name]
                # With no word near it, or beside packages, it may be a name that we do not know.
                yield replace(place, message=message, advice=not near or bool(key.packages))


def _is_known(word: str, key: Key) -> bool:
    if word in _usual_words() or word in required_names(key):
        return True
    name = word.rpartition(".")[2]
    return any(name in f"{file} {text}" for file, text in key.provided.items())


@cache
def _usual_words() -> frozenset[str]:
    words = {*PHRASES, *sys.stdlib_module_names, *dir(builtins), "numpy", "pandas"}
    for kind in (list, str, dict, set, int, float):
        words.update(dir(kind))
    for module in USUAL_MODULES.split():
        names = dir(importlib.import_module(module))
        words.update(names, (f"{module}.{name}" for name in names))
    return frozenset(words)
