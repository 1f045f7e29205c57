"""Runs a program that estimates a chance by dealing, until its figure can be judged."""

from collections.abc import Callable
from fractions import Fraction

from grader.engine.chance.cards.hands import figures, is_plausible, judge_one_run, wrong_figure
from grader.engine.demands.deals import Deals
from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.order import first_failure
from grader.engine.model.draws import Stack, Tape
from grader.engine.model.key import Check
from grader.engine.model.observations import Observation
from grader.engine.model.record import replace
from grader.engine.run.session import Session

BATCHES = (1, 3, 4, 4)  # runs in one process, so that a count kept between calls shows too
ENOUGH_DEALS = 3  # times the least that is asked for, to accept a figure that is near the truth
NEAR = 0.3
LONG_RUN = 200_000  # draws. A longer simulation is run as few times as its verdict allows.
MOST_DRAWS = 1_000_000
REPEATS = 8
TOP, BOTTOM = (0, 1, 2, 3, 4), (-1, -2, -3, -4, -5)
# Where the hand is put, and whether numbered cards go by suit.
ARRANGEMENTS = (
    (TOP, True),
    (BOTTOM, True),
    (TOP, False),
    (BOTTOM, False),
    ((1, 2, 3, 4, 5), True),  # after burning a card
    ((-2, -3, -4, -5, -6), True),
    ((0, 2, 4, 6, 8), True),
)
Deal = Callable[[object, Stack | None, int], list[Observation]]
Wrong = tuple[list[float], Observation]  # the figures, and a run to show


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def judge_deals(
    session: Session, subject: Subject, check: Check, estimate: Deals
) -> Failure | None:
    """Deal, from a stacked deck if the check has `cards`, and judge the printed share."""
    case, who = check.cases[0], subject.function.label

    def deal(label: object, stack: Stack | None, runs: int) -> list[Observation]:
        unstacked = session.trials(check, [((label, n), case) for n in range(runs)])
        trials = [replace(trial, tape=Tape(stack=stack)) for trial in unstacked]
        seen = [results[0] for results in session.run(session.request(check, trials))]
        for one in seen:
            if failure := first_failure(subject, check, [(one,)]):
                raise _Failed(failure)
            if problem := judge_one_run(estimate, one, who):
                raise _Failed(Failure(problem, case, one))
        return seen

    try:
        if estimate.cards:
            wrong = _stack_the_deck(deal, estimate, session.seed, subject.alpha)
        else:
            wrong = _sample(deal, estimate, subject.alpha / (2 * len(BATCHES)))
    except _Failed as failed:
        return failed.failure
    return wrong and Failure(wrong_figure(estimate, wrong[0], who), case, wrong[1])


def _draws(runs: list[Observation]) -> int:
    return sum(seen.drawn.total for seen in runs)


def _sample(deal: Deal, estimate: Deals, alpha: float) -> Wrong | None:
    right = 100 * float(Fraction(estimate.chance))
    runs: list[Observation] = []
    printed: list[list[float]] = []
    for number, size in enumerate(BATCHES):
        batch = deal(number, None, 1 if number == 1 and _draws(runs) > LONG_RUN else size)
        runs += batch
        printed += [figures(estimate, seen) for seen in batch]
        slots = [list(series) for series in zip(*printed, strict=False)]
        plausible = [series for series in slots if is_plausible(estimate, series, alpha)]
        if not plausible:
            return slots[0], runs[-1]
        # A figure that never moves was not estimated, however close to the truth it is.
        # A long simulation is spared a second run unless it printed exactly the truth.
        truth = round(right, estimate.decimals) if _draws(runs[:1]) > LONG_RUN else None
        moving = [series for series in plausible if len({*series, truth or series[0]}) > 1]
        near = any(abs(sum(series) / len(series) / right - 1) < NEAR for series in moving)
        enough = ENOUGH_DEALS * estimate.deals if near else MOST_DRAWS
        if moving and _draws(runs) >= enough:
            return None
    if moving:
        return None
    # Of several figures that move, the estimate comes before any that are worked out from it.
    return next((series for series in slots[::-1] if len(set(series)) > 1), slots[0]), runs[-1]


def _stack_the_deck(deal: Deal, estimate: Deals, seed: str, alpha: float) -> Wrong | None:
    """Return a wrong figure, if it is shown to come from the stacked cards and no others."""
    runs: list[Observation] = []
    for number, (places, by_suit) in enumerate(ARRANGEMENTS):
        stack = Stack(estimate.cards, places, seed, by_suit)
        runs += deal(number, stack, 1)
        printed = figures(estimate, runs[-1])
        right = any(is_plausible(estimate, [figure], alpha / 2) for figure in printed)
        if right or runs[-1].drawn.stacked < estimate.deals:
            return None
        # The same hands, with the rest of the deck in another order each time.
        again = (deal((number, repeat), stack, 1)[0] for repeat in range(REPEATS))
        if max(printed) >= 1 and all(figures(estimate, seen) == printed for seen in again):
            natural = figures(estimate, deal("unstacked", None, 1)[0])
            if moved := [a for a, b in zip(printed, natural, strict=False) if a >= b + 1]:
                return moved[:1], runs[-1]
        if _draws(runs) > MOST_DRAWS / 2:
            break
    return None
