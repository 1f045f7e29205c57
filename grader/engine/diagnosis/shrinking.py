"""Shows a failed check by its smallest case that fails in the same way."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.order import first_failure
from grader.engine.diagnosis.spares import unpack
from grader.engine.model.key import Case, Check
from grader.engine.model.report import CheckResult
from grader.engine.run.results import check_result
from grader.engine.run.session import Session

SECONDS, SECONDS_IN_ALL = 0.25, 2.0  # for a small case, and for all of them
# Finds smaller cases than the key has: given the function, its check and a test for failing.
Shrinker = Callable[[Session, Subject, Check, Callable[[Case], bool]], Case | None]


def shrunk(
    result: CheckResult, session: Session, subject: Subject, check: Check, shrinker: Shrinker | None
) -> CheckResult:
    """Return the result with a smaller case as its evidence, if there is one."""
    if not result.evidence or not (small := unpack(check.spares).small):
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

    failure = failure_among(small)
    case = failure.case if failure else None
    if not case and shrinker and result.cause != "never finishes":
        case = shrinker(session, subject, check, lambda case: bool(failure_among([case])))
    if case and not (failure and failure.seen and failure.seen.stop):
        failure = failure_among([case])  # it must fail by itself, as the student will try it
    if not failure:
        return result
    smaller = check_result(subject, check, failure)
    if _size(smaller) > _size(result):  # the check may list a case of its own
        return result
    return replace(result, message=smaller.message, evidence=smaller.evidence)


def _size(result: CheckResult) -> int:
    assert result.evidence
    typed = (event.text for event in result.evidence.transcript if event.kind == "answer")
    return len(result.evidence.call) + sum(len(text) + 1 for text in typed)
