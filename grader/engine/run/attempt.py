"""One go at a check: run its cases, and judge them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.engine.demands.demand import Subject
from grader.engine.demands.order import first_failure
from grader.engine.demands.sample import Sample
from grader.engine.model.draws import Tape
from grader.engine.model.key import Check
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict

AGAIN = (
    " It is right the first time that it is called, but not when it is called again."
    " Does it keep a value from one call to the next, in a global variable or a default argument?"
)
TapeFor = Callable[[Sequence[str]], Tape]


def attempt(
    session: Session, subject: Subject, check: Check, tape_for: TapeFor = lambda script: ()
) -> Verdict:
    """Run the check's cases once, and judge them."""
    results = session.observe(check, tape_for)
    return Verdict(first_failure(subject, check, results), results=tuple(results))


def explained(
    verdict: Verdict,
    session: Session,
    subject: Subject,
    check: Check,
    tape_for: TapeFor = lambda script: (),
) -> Verdict:
    """Add an explanation if the failed case is right by itself, which would otherwise baffle."""
    failure = verdict.failure
    if not failure or not failure.case or not failure.seen or failure.case is check.cases[0]:
        return verdict
    if Sample.of(check) or not failure.seen.finished or failure.is_relative:
        return verdict
    if attempt(session, subject, replace(check, cases=(failure.case,)), tape_for).failure:
        return verdict
    problem = replace(failure.problem, message=failure.problem.message + AGAIN)
    return replace(verdict, failure=replace(failure, problem=problem))
