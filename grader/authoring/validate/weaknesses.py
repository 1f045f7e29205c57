"""Checks that compile, and yet test less than they seem to, or may be hard on correct work."""

import builtins
import importlib
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from grader.compile.compiler import Compiled
from grader.engine.demands.order import demands_of
from grader.engine.demands.shows.demand import Shows
from grader.engine.demands.source import PHRASES, SourceRules
from grader.engine.guest.values import ADDRESS
from grader.engine.model.key import Check, Key
from grader.engine.run.plan import required_names
from grader.engine.text.suggestion import suggestion
from grader.spec.problems import SpecProblem

USUAL_MODULES = "bisect collections functools heapq itertools math random re statistics string"
MOST_DECIMALS = 8
Finding = tuple[str, bool]  # a message, and whether it is only advice


def weaknesses(compiled: Compiled) -> Iterator[SpecProblem]:
    """What a function's checks have in common is said once, at the first."""
    for exercise in compiled.key.exercises:
        for function in exercise.functions:
            said = set()
            for check in function.checks:
                findings = list(_about(check, compiled.key))
                if function.name not in compiled.incomplete and all(
                    each.hidden for each in function.checks
                ):
                    message = f"every check of {function.label} is hidden, so students get no"
                    findings.append((f"{message} feedback on it; make one public", True))
                place = compiled.places[exercise.id, function.name, check.name]
                for message, advice in findings:
                    if message not in said:
                        said.add(message)
                        yield replace(place, message=message, advice=advice)


def _about(check: Check, key: Key) -> Iterator[Finding]:
    if not any(demand.can_fail() for demand in demands_of(check)):
        asks = any(case.answers for case in check.cases)
        what = "tests only how many answers are read" if asks else "cannot fail, short of a crash"
        advice = "add `shows`, `arguments`, `writes` or `always`, or end the `call` with a value"
        yield f"{check.name!r} has no result to compare, so it {what}; {advice}", asks
    if check.chance and check.chance.kind == "dice" and not check.chance.probe:
        yield "without `probe`, unusual ways of rolling cannot be given these dice; add one", True
    if any(ADDRESS.search(repr(case.result)) for case in check.cases):
        advice = "end the `call` with an attribute or a method's result, or write `__str__`"
        yield f"{check.name!r} compares an object's address in memory; {advice}", False
    shows, rules = Shows.of(check), SourceRules.of(check)
    lines = [line for case in check.cases for line in shows.shown(case).lines] if shows else []
    facts = (fact for line in lines for fact in line.facts)
    if any(len(fact.value.partition(".")[2]) > MOST_DECIMALS for fact in facts):
        yield "students must show every decimal that the reference does; round its output", True
    for word in rules.forbids if rules else ():
        if word not in _known_words() | required_names(key) and not _is_provided(word, key):
            near = suggestion(word.removesuffix("()"), [*PHRASES, *dir(builtins), *dir(list)])
            # With no word near it, it may well be a library or a function that we do not know.
            yield f"`forbids` names `{word}`, which is not known{near or '; check it'}", not near


def _is_provided(word: str, key: Key) -> bool:
    return any(word.rpartition(".")[2] in f"{name} {text}" for name, text in key.provided.items())


@cache
def _known_words() -> frozenset[str]:
    words = {*PHRASES, *sys.stdlib_module_names, *dir(builtins), "numpy", "pandas"}
    for kind in (list, str, dict, set, int, float):
        words.update(dir(kind))
    for module in USUAL_MODULES.split():
        names = dir(importlib.import_module(module))
        words.update(names, (f"{module}.{name}" for name in names))
    return frozenset(words)
