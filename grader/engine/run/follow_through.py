"""Grades one function: its own run first, then follow-through with the reference's helpers."""

from collections.abc import Sequence

from grader.engine.chance.settling import settle
from grader.engine.demands.demand import Failure, Subject, Tried
from grader.engine.demands.sample import Sample
from grader.engine.model.key import Check, Function
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.model.report import CheckResult
from grader.engine.run.checking import Checker
from grader.engine.run.contrast import passed_by_accident
from grader.engine.run.pattern import with_pattern
from grader.engine.run.results import FunctionResult, check_result
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict


def grade_function(
    session: Session, subject: Subject, helpers: Sequence[FunctionResult]
) -> FunctionResult:
    """Run the function's checks. `helpers` are the other required functions that it uses."""
    if subject.key.follow_through and any(h.timed_out and h.function.source for h in helpers):
        # If it is right with a correct helper, there is no need to sit out its endless loop again.
        result = _grade(replace(session, hurried=True), session, subject, helpers)
        if result.right:
            return result
    return _grade(session, session, subject, helpers)


def _grade(
    first: Session, session: Session, subject: Subject, helpers: Sequence[FunctionResult]
) -> FunctionResult:
    """Run the function as it was written in `first`, and follow through in `session`."""
    function = subject.function
    checker = Checker(first, subject)
    own = [with_pattern(check, checker.verdict(check)).lightened() for check in function.checks]
    accidents = passed_by_accident(function, own)
    if accidents and first.shared:  # no failure may rest on what a shared guest saw
        return _grade(replace(first, shared=None), session, subject, helpers)
    wrong = [helper for helper in helpers if not helper.right]
    if is_after_spares := any(helper.draws_ahead for helper in helpers):
        own = [_doubted(check, v) for check, v in zip(function.checks, own, strict=True)]
    has_samples = any(map(Sample.of, function.checks))
    # With no sampled check to fall back on, even a right helper is swapped if it cannot be steered.
    swap = helpers if not has_samples and any(v.unsteered for v in own) else wrong
    swap = [h for h in swap if h.function.source and function.name not in h.function.contains]
    follows = bool(swap) and subject.key.follow_through
    verdicts = _follow_through(session, subject, own, swap) if follows else own
    verdicts = [accidents.get(index, verdict) for index, verdict in enumerate(verdicts)]
    sampled = [pair for pair in zip(function.checks, verdicts, strict=True) if Sample.of(pair[0])]
    results = []
    for check, before, after in zip(function.checks, own, verdicts, strict=True):
        result = check_result(subject, check, settle(check, after, sampled).failure)
        if result.status == "failed":
            result = replace(result, pattern=before.pattern)
        results.append(result)
    is_right = all(result.status == "passed" for result in results)
    for place, before in enumerate(own):
        if wrong and before.failure:
            results[place] = _with_helper_note(results[place], function, wrong, follows, is_right)
    timed_out = any(verdict.timed_out for verdict in own)
    prints = any(verdict.printed for verdict in own)
    is_beyond = any(runs[0].drawn.beyond for verdict in own for runs in verdict.results)
    draws_ahead = is_right and not wrong and (is_beyond or is_after_spares)
    return FunctionResult(function, tuple(results), timed_out, prints, draws_ahead=draws_ahead)


def _doubted(check: Check, verdict: Verdict) -> Verdict:
    """Distrust a scripted failure, since a helper's spare draws took the outcomes that follow."""
    seen = verdict.failure and verdict.failure.seen
    is_doubtful = check.chance and seen and (seen.finished or seen.stop == "input")
    return replace(verdict, unsteered=True) if is_doubtful else verdict


def _follow_through(
    session: Session, subject: Subject, own: list[Verdict], swap: list[FunctionResult]
) -> list[Verdict]:
    """Run the failed checks again with the reference's helpers.

    Only the verdict of the second run is kept: its output could hold the helper's source.
    """
    checks = subject.function.checks
    if any(helper.prints for helper in swap):  # the reference's helper may not show what theirs did
        shown = (_facts_shown(check, v) for check, v in zip(checks, own, strict=True))
        subject = replace(subject, waived=frozenset().union(*shown))
    sources = {helper.function.name: helper.function.source for helper in swap}
    checker = Checker(replace(session, helpers=sources), subject)
    verdicts = []
    for check, first in zip(checks, own, strict=True):
        second = checker.verdict(check).lightened() if first.failure else first
        if not second.failure:
            verdicts.append(second)
        elif second.failure.problem.undecided:
            message = f"{subject.function.label} could not be judged with correct helpers."
            verdicts.append(Verdict(Failure(Problem("undecided", message, undecided=True))))
        elif first.unsteered and not second.unsteered:
            message = f"{subject.function.label} is not right, even with correct helpers."
            verdicts.append(Verdict(Failure(Problem("is not right", message))))
        else:
            verdicts.append(replace(first, unsteered=second.unsteered))
    return verdicts


def _with_helper_note(
    result: CheckResult,
    function: Function,
    wrong: list[FunctionResult],
    followed: bool,
    is_right: bool,
) -> CheckResult:
    names = " and ".join(helper.function.label for helper in wrong)
    if result.status == "passed":
        note = f"right with a correct {names}, so no points are lost there."
        if not is_right:
            note = f"the checks that fail only because of {names} keep their points."
        return replace(result, message=note) if followed else result
    if result.status == "needs_review":
        return result
    if followed:
        also = (
            f"This run used your {names}, so fix that first. But {function.label} has a mistake"
            f" of its own as well: it fails this check with a correct {names} too."
        )
        return replace(result, message=f"{result.message} {also}")
    message = f"Fix {names} first: {function.label} uses it. {result.message}"
    return replace(result, message=message, cause="uses a function that is wrong")


def _facts_shown(check: Check, verdict: Verdict) -> frozenset[str]:
    from grader.engine.demands.shows.demand import Shows  # large, and many courses have none

    shows = Shows.of(check)
    tried = [Tried(*pair) for pair in zip(check.cases, verdict.results, strict=False)]
    return shows.names_shown(tried) if shows else frozenset()
