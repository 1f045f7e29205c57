"""Puts a case's script on a tape, and runs cases on many tapes in one go."""

from collections.abc import Sequence

from grader.engine.demands.demand import Subject
from grader.engine.demands.order import first_failure
from grader.engine.model.draws import Steering, Tape
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Runs
from grader.engine.model.record import replace
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict

# The orders in which a program may draw the outcomes of one pool, beside the reference's own.
REARRANGEMENTS = ("backwards 2", "backwards 3", "backwards 0", "across 2", "across 3", "down 2")
TRYING_DRAWS = 2000  # beyond the script. A steering that makes a program run on is soon given up.
Round = Sequence[tuple[Case, Tape | None]]  # cases that are run in turn on one copy of the program


def tape_for(case: Case, steering: Steering, **variation: float | None) -> Tape | None:
    """Return the tape for the case, if it has a script. `variation` holds more of its fields."""
    if not case.script:
        return None
    outcomes = _rearranged(case, steering.rearranged) if steering.rearranged else case.script
    return replace(Tape(outcomes, case.origins, steering), **variation)  # type: ignore[arg-type]


def run_rounds(
    session: Session, subject: Subject, check: Check, rounds: Sequence[Round]
) -> list[Verdict]:
    """Judge each round as if its cases were all of the check's.

    If the process is lost on the way, the later rounds have no results, and fail.
    """
    cases = [case for each in rounds for case, _ in each]
    untaped = iter(session.trials(check, [(f"again {n}", case) for n, case in enumerate(cases)]))
    trials = [
        replace(next(untaped), tape=tape, fresh=place == 0)
        for each in rounds
        for place, (_, tape) in enumerate(each)
    ]
    request = session.request(check, trials)
    most = min(request.most_draws, TRYING_DRAWS + 50 * check.reference_draws)
    results = session.run(replace(request, keep_going=True, most_draws=most))
    verdicts = []
    start = 0
    for each in rounds:
        own: list[Runs] = results[start : start + len(each)]
        start += len(each)
        failure = first_failure(subject, replace(check, cases=tuple(c for c, _ in each)), own)
        verdicts.append(Verdict(failure, is_incomplete=len(own) < len(each), results=tuple(own)))
    return verdicts


def _rearranged(case: Case, how: str) -> tuple[str, ...]:
    """Reorder the outcomes of each pool. They are independent, so no odds change."""
    pools = [case.origins.pool_of(step) for step in range(len(case.script))]
    outcomes = list(case.script)
    for pool in set(pools):
        steps = [step for step, each in enumerate(pools) if each == pool]
        for step, source in zip(steps, _permuted(steps, how), strict=True):
            outcomes[step] = case.script[source]
    return tuple(outcomes)


def _permuted(steps: list[int], how: str) -> list[int]:
    way, number = how.split()
    width = int(number) or len(steps)
    if way == "backwards":  # within each group of that many
        return [
            s for start in range(0, len(steps), width) for s in steps[start : start + width][::-1]
        ]
    if way == "down":  # the reference draws all of one player's, and the program takes turns
        width = max(1, len(steps) // width)
    return [step for start in range(width) for step in steps[start::width]]
