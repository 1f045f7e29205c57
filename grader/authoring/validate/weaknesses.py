"""Advice on checks that test less than they seem to, or that may be hard on correct work."""

from collections.abc import Iterator
from dataclasses import replace

from grader.compile.compiler import Compiled
from grader.engine.demands.returns import Returns
from grader.engine.demands.shows.demand import Shows
from grader.engine.model.key import Check, Function
from grader.engine.model.values import decode, show
from grader.spec.problems import SpecProblem

MANY_CASES = 5


def weaknesses(compiled: Compiled) -> Iterator[SpecProblem]:
    """Yield the advice. What a function's checks have in common is said once, at the first."""
    for exercise in compiled.key.exercises:
        for function in exercise.functions:
            firsts: dict[str, Check] = {}
            if function.name not in compiled.incomplete:
                firsts |= _about_function(function)
            for check in function.checks:
                for message in _about_check(check):
                    firsts.setdefault(message, check)
            for message, check in firsts.items():
                place = compiled.places[exercise.id, function.name, check.name]
                yield replace(place, message=message, advice=True)


def _about_function(function: Function) -> Iterator[tuple[str, Check]]:
    if all(check.hidden for check in function.checks) and not function.tests:
        message = f"every check of {function.label} is hidden, so students get no feedback on it"
        yield f"{message}; make one public", function.checks[0]
    public = [c for c in function.checks if not c.hidden and (r := Returns.of(c)) and r.compared]
    results = [case.result for check in public for case in check.cases]
    if len(results) >= MANY_CASES and all(result == results[0] for result in results):
        message = f"{function.label} returns {show(decode(results[0]))} in every public case"
        yield f"{message}, so that alone passes the kit; add a case in which it differs", public[0]
    showing = [(check, shows) for check in function.checks if (shows := Shows.of(check))]
    cases = [case for check, _ in showing for case in check.cases]
    for check, shows in showing:
        constant, own = shows.constant_facts(cases), set(shows.facts(check.cases))
        takes_input = any(case.answers or case.variables or case.script for case in check.cases)
        if own and own <= constant and takes_input:
            fact = shows.facts(check.cases)[0]
            message = f"{fact.name} is {fact.value} in every case, so a program that always prints"
            yield f"{message} that passes; add a case in which it differs", check
            return


def _about_check(check: Check) -> Iterator[str]:
    shows = Shows.of(check)
    if shows and shows.precision.unrounded and not shows.precision.tolerance:
        yield (
            "the reference prints every decimal of a float, so students must show at least two;"
            " round its output, or set `tolerance`"
        )
