"""Finds a short call's exact odds by walking every branch of its draws.

A sample cannot tell that one value in a hundred is missing, or 8% from 5%. This can, where the call
always makes the same few draws.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from math import prod

from grader.engine.demands.demand import Failure
from grader.engine.demands.expressions import measure
from grader.engine.demands.sample import Sample
from grader.engine.model.draws import Tape
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.run.session import Session

MOST_BRANCHES = 1500
LEEWAY = 0.1  # a stated law may be rounded
Law = Mapping[str, float]


def every_way(session: Session, check: Check, case: Case) -> list[Observation]:
    """Return a run for each way that the call's draws can come up, or none if it cannot be walked.

    The ways are equally likely. They are taken there and back, and so each is there twice, since a
    function that remembers its last call may end one differently.
    """
    (first,) = _walk(session, check, case, [()]) or [Observation()]
    path = first.drawn.path
    if not first.finished or not path or min(path) < 1 or prod(path) > MOST_BRANCHES:
        return []
    branches = list(product(*map(range, path)))
    runs = _walk(session, check, case, [*branches, *branches[::-1]])
    is_regular = all(s.drawn.path == path and s.finished and not s.drawn.foreign for s in runs)
    return runs if is_regular and len(runs) == 2 * len(branches) else []


def exact_laws(session: Session, check: Check, sample: Sample, case: Case) -> dict[str, Law]:
    """Return the chance of each value of each measure, or nothing if the call cannot be walked."""
    runs = every_way(session, check, case)
    laws: dict[str, Law] = {}
    for name, expression in sample.measures.items():
        values = [measure(expression, case, seen) for seen in runs]
        if not values or values != values[::-1]:
            return {}
        laws[name] = {value: count / len(runs) for value, count in Counter(values).items()}
    return laws


def judge_exactly(session: Session, check: Check, sample: Sample) -> Failure | None:
    """Return a case whose exact odds are not the right ones."""
    for case in check.cases:
        wanted = sample.exact_laws(case)
        if not wanted:
            continue
        for name, law in exact_laws(session, check, sample, case).items():
            if name in wanted and (account := _difference(law, wanted[name])):
                what = f"{name[0].upper()}{name[1:]}" if name else "The result"
                message = f"{what} {account}, taking every way that its draws can come up."
                return Failure(Problem("the odds are wrong", message), case)
    return None


def _walk(
    session: Session, check: Check, case: Case, branches: list[tuple[int, ...]]
) -> list[Observation]:
    trials = session.trials(check, [("walk", case)] * len(branches))
    taped = [replace(t, tape=Tape(picks=p)) for t, p in zip(trials, branches, strict=True)]
    return [runs[0] for runs in session.run(replace(session.request(check, taped), runs=1))]


def _difference(law: Law, wanted: Law) -> str:
    if extra := sorted(law.keys() - wanted.keys()):
        return f"can be {extra[0][:80]}, which should never happen"
    if missing := sorted(name for name, chance in wanted.items() if chance and name not in law):
        return f"is never {missing[0][:80]}, which should be possible"
    for name, chance in law.items():
        if abs(chance - wanted[name]) > LEEWAY * wanted[name]:
            return f"is {name[:80]} {chance:.2%} of the time instead of {wanted[name]:.2%}"
    return ""
