"""Runs a simulation until its figure can be judged against the true value."""

import math
from collections.abc import Iterator
from itertools import chain, islice

from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.order import first_failure
from grader.engine.model.draws import Tape
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.run.session import Session

MISSES = 4  # figures outside the range that fail a simulation
HITS, FEW_HITS = 8, 3  # figures inside it that pass one; few, if each run is long
LONG_RUN = 300_000  # draws
BATCH = 4
MOST_SKIPPED = 4
SKEWS = (3, 1 / 3, 1.5)
LEAST_SHARE, ENOUGH_DRAWS = 50, 100  # it makes a fiftieth of the reference's draws, or 100
REFERENCE_RUNS, FEW_REFERENCE_RUNS = 24, 8
SPREADS = 3.5  # standard deviations of the reference's figure that `within` must leave room for


def judge_estimate(
    session: Session, subject: Subject, check: Check, estimate: Estimate
) -> Failure | None:
    """Return the first case whose figure is not near the value, or does not come from draws."""
    failures = (_judge_case(session, subject, check, estimate, case) for case in check.cases)
    return next(filter(None, failures), None)


def require_safe(session: Session, check: Check, estimate: Estimate) -> None:
    """Refuse an estimate that the reference itself could miss. Raises ValueError."""
    wanted = FEW_REFERENCE_RUNS if check.reference_draws > LONG_RUN else REFERENCE_RUNS
    for case in check.cases:
        runs = list(islice(_runs(session, check, case), wanted))
        figures = [figure for seen in runs if (figure := estimate.figure(case, seen)) is not None]
        if len(figures) < wanted:
            raise ValueError("the reference does not always give a figure for `estimate`; fix it")
        if not any(seen.drawn.total or seen.drawn.foreign for seen in runs):
            raise ValueError("the reference draws nothing, so it makes no `estimate`; remove that")
        mean = sum(figures) / wanted
        spread = (sum((figure - mean) ** 2 for figure in figures) / (wanted - 1)) ** 0.5
        needed = abs(mean - estimate.value) + SPREADS * spread
        if needed > estimate.within:
            raise ValueError(
                f"the reference's figure is {mean:.4g}, give or take {spread:.2g}, so a right"
                f" program could miss {estimate.value:g} by more than {estimate.within:g}; check"
                f" `value`, make `within` at least {needed * 1.3:.2g}, or simulate more"
            )


def _judge_case(
    session: Session, subject: Subject, check: Check, estimate: Estimate, case: Case
) -> Failure | None:
    who, alone = subject.function.label, replace(check, cases=(case,))
    hits: list[float] = []
    misses: list[float] = []
    runs = _runs(session, check, case)
    firsts = []
    for seen in islice(runs, FEW_HITS):
        if failure := first_failure(subject, alone, [(seen,)]):
            return failure
        firsts.append(seen)
    skipped = _trailing_numbers(estimate, case, firsts)
    for seen in chain(firsts, runs):
        if failure := first_failure(subject, alone, [(seen,)]):
            return failure
        figure = estimate.figure(case, seen, skipped)
        figure = math.nan if figure is None else figure
        (hits if estimate.is_near(figure) else misses).append(figure)
        least = min(ENOUGH_DRAWS, check.reference_draws / LEAST_SHARE)
        if not seen.drawn.foreign and (not seen.drawn.total or seen.drawn.total < least):
            made = (
                f"only {seen.drawn.total:,} random draws" if seen.drawn.total else "no random draw"
            )
            message = f"{who} made {made}. The figure must come from simulating, many times over."
            return Failure(Problem("does not simulate", message), case, seen)
        if len(misses) == MISSES:
            return Failure(_too_far(who, estimate, misses), case, seen)
        if len(hits) >= (FEW_HITS if seen.drawn.total > LONG_RUN else HITS):
            break
    if len({*hits, *misses}) > 1 or _moves(session, check, estimate, case, skipped, hits[0]):
        return None
    message = f"The draws were different in each run, but {who} always gave {hits[0]:g}."
    seeded = seen.drawn.seeded
    advice = "Take random.seed out of your functions." if seeded else "Work it out from the draws."
    message = f"{who} always gave {hits[0]:g}." if seeded else message
    return Failure(Problem("does not simulate", f"{message} {advice}"), case, seen)


def _trailing_numbers(estimate: Estimate, case: Case, runs: list[Observation]) -> int:
    """Count the numbers after the figure: those that never change, and counts such as the wins."""
    near_constant = first_moving = None
    for skipped in range(MOST_SKIPPED + 1):
        figures = {estimate.figure(case, seen, skipped) for seen in runs}
        is_near = any(figure is not None and estimate.is_near(figure) for figure in figures)
        if len(figures) == 1:
            if is_near and near_constant is None:  # it may only be rounded
                near_constant = skipped
            continue
        if is_near:
            return skipped
        first_moving = skipped if first_moving is None else first_moving
        if any(figure is None or figure % 1 for figure in figures):  # so it is no count
            break
    return (first_moving or 0) if near_constant is None else near_constant


def _runs(session: Session, check: Check, case: Case) -> Iterator[Observation]:
    """Yield runs of the case for as long as they are wanted.

    Short ones share a process, so that a count which is kept between calls shows.
    """
    made, size = 0, 1
    while True:
        trials = session.trials(check, [((case.call, made + n), case) for n in range(size)])
        results = session.run(session.request(check, [replace(t, tape=Tape()) for t in trials]))
        yield from (runs[0] for runs in results)
        made += size
        size = 1 if results[0][0].drawn.total > LONG_RUN else BATCH


def _moves(
    session: Session, check: Check, estimate: Estimate, case: Case, skipped: int, usual: float
) -> bool:
    """Say whether a figure that is only rounded to a constant changes when the draws are bent."""
    for skew in SKEWS:
        (trial,) = session.trials(check, [(f"skew {skew}", case)])
        ((seen, *_),) = session.run(session.request(check, [replace(trial, tape=Tape(skew=skew))]))
        if seen.drawn.seeded:
            return False
        if seen.finished and estimate.figure(case, seen, skipped) != usual:
            return True
    return False


def _too_far(who: str, estimate: Estimate, figures: list[float]) -> Problem:
    wanted = f"{estimate.value:g}, give or take {estimate.within:g}"
    gave = ", ".join(f"{figure:g}" for figure in figures)
    message = f"The figure should be {wanted}, but in {len(figures)} runs {who} gave {gave}."
    return Problem("the estimate is wrong", message, wanted, f"{figures[-1]:g}")
