"""Shows a failed check by its smallest case that fails in the same way."""

from collections.abc import Callable, Sequence

from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.order import first_failure
from grader.engine.diagnosis.spares import unpack
from grader.engine.model.key import Case, Check
from grader.engine.model.record import replace
from grader.engine.model.report import CheckResult
from grader.engine.run.results import check_result
from grader.engine.run.session import Session

SECONDS, SECONDS_IN_ALL = 0.25, 2.0  # for a small case, and for all of them
# Finds a small case of a check that the key does not hold, given a test for failing.
Shrinker = Callable[[Subject, Check, Callable[[Case], bool]], Case | None]


def shrunk(
    result: CheckResult, session: Session, subject: Subject, check: Check, shrinker: Shrinker | None
) -> CheckResult:
    """Return the result with a smaller case as its evidence, if there is one."""
    spares = unpack(check.spares)
    if not result.evidence or not spares.small:
        return result

    def failure_among(cases: Sequence[Case]) -> Failure | None:
        trials = session.trials(check, list(enumerate(cases)))
        request = replace(
            session.request(check, trials),
            seconds=SECONDS,
            idle_seconds=SECONDS,
            total_seconds=SECONDS_IN_ALL,
        )
        for case, runs in zip(cases, session.run(request), strict=False):
            failure = first_failure(subject, replace(check, cases=(case,)), [runs])
            if failure and failure.problem.cause == result.cause:
                return failure
        return None

    failure = failure_among(spares.small)
    needs_shrinker = not failure and not spares.has_all and result.cause != "never finishes"
    failure = failure or failure_among(spares.fresh)
    if failure and failure.seen and failure.seen.stop:
        failures = [failure]  # once is enough to wait for it
    else:
        cases = [failure.case] if failure else []
        if shrinker and needs_shrinker:
            cases.insert(0, shrinker(subject, check, lambda case: bool(failure_among([case]))))
        # It must fail by itself, which is how the student will try it.
        failures = [found for case in cases if case and (found := failure_among([case]))]
    smallest = min([*(check_result(subject, check, f) for f in failures), result], key=_size)
    return replace(result, message=smallest.message, evidence=smallest.evidence)


def _size(result: CheckResult) -> int:
    assert result.evidence
    typed = (event.text for event in result.evidence.transcript if event.kind == "answer")
    return len(result.evidence.call) + sum(len(text) + 1 for text in typed)
