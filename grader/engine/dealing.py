"""Runs a program that estimates a chance by dealing, until its figure can be judged."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from grader.engine.bench import Bench
from grader.engine.judge.cases import Failure, Subject, first_failure
from grader.engine.judge.estimate import HAND, figures, is_plausible, judge_one_run, wrong_figure
from grader.engine.key import Check, Estimate
from grader.engine.requests import Observation, Stack

MOST_RUNS = 12
ENOUGH_DEALS = 3  # times the least that is asked for, to accept a figure that is near the truth
NEAR = 0.3
MOST_DRAWS = 1_500_000  # sampling stops here, so that a long simulation is not run a dozen times
REPEATS = 8
# From the top, from the bottom, after burning a card, and every other card.
PLACES = [
    tuple(places)
    for start, step in ((0, 1), (-1, -1), (1, 1), (-2, -1), (0, 2))
    for places in [range(start, start + HAND * step, step)]
]
Deal = Callable[[object, Stack | None], Observation]


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def judge_estimate(
    bench: Bench, subject: Subject, check: Check, estimate: Estimate
) -> Failure | None:
    case, who = check.cases[0], subject.function.label

    def deal(label: object, stack: Stack | None) -> Observation:
        trial = replace(bench.trial(check, case, label), stack=stack)
        results = bench.run(bench.request(check, [trial]))
        if failure := first_failure(subject, check, results):
            raise _Failed(failure)
        if problem := judge_one_run(estimate, results[0][0], who):
            raise _Failed(Failure(problem, case, results[0][0]))
        return results[0][0]

    try:
        if estimate.cards:
            wrong = _stack_the_deck(deal, estimate, bench.seed, subject.alarm)
        else:
            wrong = _sample(deal, estimate, subject.alarm / MOST_RUNS)
    except _Failed as failed:
        return failed.failure
    return wrong and Failure(wrong_figure(estimate, wrong[0], who), case, wrong[1])


def _sample(deal: Deal, estimate: Estimate, alarm: float) -> tuple[list[float], Observation] | None:
    right = 100 * float(Fraction(estimate.chance))
    printed: list[list[float]] = []
    draws = 0
    for number in range(MOST_RUNS):
        seen = deal(number, None)
        printed.append(figures(estimate, seen))
        draws += sum(seen.draws.values())
        slots = [list(series) for series in zip(*printed, strict=False)]
        plausible = [series for series in slots if is_plausible(estimate, series, alarm)]
        if not plausible:
            return slots[0], seen
        # A figure that never moves was not estimated, however close to the truth it is.
        moving = [series for series in plausible if len(set(series)) > 1]
        near = any(abs(sum(series) / len(series) / right - 1) < NEAR for series in moving)
        if (near and draws >= ENOUGH_DEALS * estimate.deals) or (moving and draws > MOST_DRAWS):
            return None
    if moving:
        return None
    return next((series for series in slots if len(set(series)) > 1), slots[0]), seen


def _stack_the_deck(
    deal: Deal, estimate: Estimate, seed: str, alarm: float
) -> tuple[list[float], Observation] | None:
    """A wrong figure counts only if it is shown to come from the stacked cards and no others."""
    draws = 0
    for places in PLACES:
        stack = Stack(estimate.cards, places, seed)
        seen = deal(places, stack)
        printed = figures(estimate, seen)
        right = any(is_plausible(estimate, [figure], alarm / 2) for figure in printed)
        if right or seen.stacked < estimate.deals:
            return None
        # The same hands, with the rest of the deck in another order each time.
        if max(printed) >= 1 and all(
            figures(estimate, deal((places, repeat), stack)) == printed for repeat in range(REPEATS)
        ):
            natural = figures(estimate, deal("unstacked", None))
            moved = [a for a, b in zip(printed, natural, strict=False) if a >= b + 1]
            if moved:
                return moved[:1], seen
        draws += sum(seen.draws.values())
        if draws > MOST_DRAWS / 3:
            break
    return None
