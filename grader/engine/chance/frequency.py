"""Judges scripted cases without steering: each must come about by itself, often enough.

A program with the reference's odds does what a script makes the reference do at least as often
as that script would come up by chance.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.chance.statistics import binomial_tail
from grader.engine.demands.demand import Subject
from grader.engine.demands.order import first_failure
from grader.engine.model.draws import Pool
from grader.engine.model.key import Case, Check
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.run.session import Session

RAREST = 1 / 300  # a rarer case would take too many runs
FIRST_HITS, ALL_HITS = 15, 80  # expected in the first runs, and in all
MOST_RUNS = 8000
MOST_CASES = 12
NEARLY = 0.85  # of the expected hits. So many in the first runs settle the matter.


@record
class Frequencies:
    """What leaving a check's cases to chance has shown."""

    problem: Problem | None = None
    case: Case | None = None
    is_complete: bool = False  # every case was likely enough to be tested


def leave_to_chance(session: Session, subject: Subject, check: Check) -> Frequencies:
    """Run each likely case many times with no script, and count the runs that it describes."""
    assert check.chance
    odds = [(chance_of(case, check.chance.pools), case) for case in check.cases if case.script]
    likely = sorted((pair for pair in odds if pair[0] >= RAREST), key=lambda pair: -pair[0])
    for number, (chance, case) in enumerate(likely[:MOST_CASES]):
        runs = round(FIRST_HITS / chance)
        hits, made = _hits(session.with_seed(f"{number}/first"), subject, check, case, runs)
        if hits < NEARLY * FIRST_HITS:
            runs = min(MOST_RUNS, round(ALL_HITS / chance))
            hits, made = _hits(session.with_seed(f"{number}/all"), subject, check, case, runs)
        alpha = subject.alpha / 2 / MOST_CASES
        if hits < made * chance and binomial_tail(hits, made, chance) < alpha:
            return Frequencies(_too_rare(subject, hits, made, chance), case)
        if hits == made and chance < 1 and not _draws(session, check, case):
            message = f"{subject.function.label} must use chance here, but it makes no random draw."
            return Frequencies(Problem("does not use chance", message), case)
        if made < runs:
            return Frequencies()
    return Frequencies(is_complete=len(likely) == len(odds))


def chance_of(case: Case, pools: Sequence[Pool]) -> float:
    """Return the chance of the case's script, or 0 where that is not known."""
    chance = 1.0
    gone: dict[int, list[str]] = {}
    for step, outcome in enumerate(case.script):
        index = case.origins.pools[step] if case.origins.pools else 0
        pool = pools[index]
        if pool.is_test or chance < RAREST:
            return 0
        taken = gone[index] = gone.get(index, []) if step in case.origins.following else []
        own, total = _weights(pool, outcome)
        if own > taken.count(outcome):  # otherwise it is a repeat, which the reference draws again
            chance *= (own - taken.count(outcome)) / (total - (0 if pool.weights else len(taken)))
            taken.append(outcome)
    return chance


def _weights(pool: Pool, outcome: str) -> tuple[float, float]:
    """Return the outcome's weight and the whole pool's."""
    if pool.numbers:
        return 1, len(pool.items)
    weights = pool.weights or (1,) * len(pool.names)
    pairs = zip(pool.names, weights, strict=True)
    return sum(weight for name, weight in pairs if name == outcome), sum(weights)


def _hits(
    session: Session, subject: Subject, check: Check, case: Case, runs: int
) -> tuple[int, int]:
    """Return how many unscripted runs pass the case, and how many were made."""
    alone = replace(check, cases=(case,))
    trials = session.trials(check, [(number, case) for number in range(runs)])
    results = session.run(replace(session.request(check, trials), keep_going=True))
    passes: dict[str, bool] = {}
    hits = 0
    for seen, *_ in results:
        likeness = repr((seen.value, seen.stop, seen.error, seen.events, seen.readings))
        if likeness not in passes:
            passes[likeness] = not first_failure(subject, alone, [(seen,)])
        hits += passes[likeness]
    return hits, len(results)


def _draws(session: Session, check: Check, case: Case) -> bool:
    ((seen, *_),) = session.observe(replace(check, cases=(case,)))
    return bool(seen.drawn.total or seen.drawn.foreign)


def _too_rare(subject: Subject, hits: int, runs: int, chance: float) -> Problem:
    often = f"in only {hits:,}" if hits else "in none"
    message = (
        f"Left to chance, {subject.function.label} did what these outcomes call for {often} of"
        f" {runs:,} runs; about {round(runs * chance):,} or more would be right."
    )
    return Problem("the odds are wrong", message)
