"""One go at a check: run its cases, and judge them."""

from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.order import first_failure
from grader.engine.demands.sample import Sample
from grader.engine.model.key import Check
from grader.engine.model.record import replace
from grader.engine.run.easiest import size, smallest_failure
from grader.engine.run.session import Session, TapeFor
from grader.engine.run.verdict import Verdict

AGAIN = (
    " It is right the first time that it is called, but not when it is called again."
    " Does it keep a value from one call to the next, in a global variable or a default argument?"
)


def attempt(
    session: Session, subject: Subject, check: Check, tape_for: TapeFor = lambda case: None
) -> Verdict:
    """Run the check's cases once, and judge them."""
    results = session.observe(check, tape_for)
    return Verdict(
        first_failure(subject, check, results), results=tuple(results), tape_for=tape_for
    )


def explained(
    verdict: Verdict,
    session: Session,
    subject: Subject,
    check: Check,
    tape_for: TapeFor = lambda case: None,
) -> Verdict:
    """Return the verdict with the easiest case that fails by itself.

    If the first case to fail is right when run alone, the verdict says so.
    """
    if easier := _easier_failure(verdict, session, subject, check, tape_for):
        return replace(verdict, failure=easier)
    failure = verdict.failure
    if not failure or not failure.case or not failure.seen or failure.case is check.cases[0]:
        return verdict
    if Sample.of(check) or not failure.seen.finished or failure.is_relative:
        return verdict
    if attempt(session, subject, replace(check, cases=(failure.case,)), tape_for).failure:
        return verdict
    problem = replace(failure.problem, message=failure.problem.message + AGAIN)
    return replace(verdict, failure=replace(failure, problem=problem))


def _easier_failure(
    verdict: Verdict, session: Session, subject: Subject, check: Check, tape_for: TapeFor
) -> Failure | None:
    failure = verdict.failure
    if not failure or not failure.case or failure.is_relative or Sample.of(check):
        return None
    first = size(failure.case)
    if all(size(case) >= first for case in check.cases):
        return None
    easier = smallest_failure(subject, check, verdict.results)
    if not easier or not easier.case or size(easier.case) >= first:
        return None
    # It may have failed only because of what the earlier cases left behind.
    alone = attempt(session, subject, replace(check, cases=(easier.case,)), tape_for).failure
    is_same = alone and alone.problem == easier.problem and not easier.problem.undecided
    return easier if is_same else None
