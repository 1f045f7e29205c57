"""Finds a short call's exact odds by walking every branch of its draws.

A sample cannot tell that one value in a hundred is missing, or 8% from 5%. This can, where the call
makes only a few draws.
"""

from collections import Counter
from collections.abc import Mapping
from math import lcm, prod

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
Picks = tuple[int, ...]  # the index of each draw


def every_way(session: Session, check: Check, case: Case) -> list[Observation]:
    """Return a run for each way that the call's draws can come up, or none if it cannot be walked.

    A likelier way is there more often. They are taken there and back, and so each is there twice,
    since a function that remembers its last call may end one differently.
    """
    paths = _branches(session, check, case)
    shares = lcm(*map(prod, paths.values()))
    if not 1 < shares <= MOST_BRANCHES:
        return []
    branches = [*paths, *reversed(paths)]
    runs = _walk(session, check, case, branches)
    if [seen.drawn.path for seen in runs if _is_walkable(seen)] != [paths[b] for b in branches]:
        return []
    return [seen for seen in runs for _ in range(shares // prod(seen.drawn.path))]


def _branches(session: Session, check: Check, case: Case) -> dict[Picks, tuple[int, ...]]:
    """Return the size of each draw on every branch, or nothing if they cannot all be walked."""
    paths: dict[Picks, tuple[int, ...]] = {}
    starts: list[Picks] = [()]
    while starts:
        runs = _walk(session, check, case, starts)
        if len(runs) < len(starts) or not all(map(_is_walkable, runs)):
            return {}
        longer: list[Picks] = []
        for picks, seen in zip(starts, runs, strict=True):
            if untried := seen.drawn.path[len(picks) :]:
                longer += [(*picks, pick) for pick in range(untried[0])]
            else:
                paths[picks] = seen.drawn.path
            if len(paths) + len(longer) > MOST_BRANCHES:
                return {}
        starts = longer
    return paths


def _is_walkable(seen: Observation) -> bool:
    """Say whether the run ended after a few draws, each from things that are equally likely."""
    path = seen.drawn.path
    is_short = min(path, default=1) > 0 and prod(path) <= MOST_BRANCHES
    return seen.finished and not seen.drawn.foreign and is_short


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


def _walk(session: Session, check: Check, case: Case, branches: list[Picks]) -> list[Observation]:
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
