"""Marks one function: its own run first, then follow-through with the reference's helpers."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.driver.bench import Bench
from grader.engine.driver.checking import Driver, Verdict, settle
from grader.engine.judge.cases import Failure, Subject
from grader.engine.judge.loading import uncalled_hint
from grader.engine.model.key import Check, Function
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.report import CheckResult, Evidence, Status

MOST_EVENTS = 200
MOST_CHARACTERS = 2000
MOST_OUTCOMES = 40


@record
class Marks:
    function: Function
    results: tuple[CheckResult, ...]
    timed_out: bool = False
    prints: bool = False

    @property
    def right(self) -> bool:
        return all(result.status == "passed" for result in self.results)


def mark_all(function: Function, status: Status, problem: Problem) -> Marks:
    """The same result for every check, where none could be run."""
    evidence = Evidence(location=problem.location) if problem.location else None
    results = tuple(
        CheckResult(
            check.name,
            function.name,
            status,
            problem.message,
            hidden=check.hidden,
            cause=problem.cause,
            evidence=evidence,
        )
        for check in function.checks
    )
    return Marks(function, results)


def mark(bench: Bench, subject: Subject, helpers: Sequence[Marks]) -> Marks:
    """`helpers` are the marks of the other required functions that this one uses."""
    function = subject.function
    driver = Driver(replace(bench, impatient=any(h.timed_out for h in helpers)), subject)
    own = [driver.verdict(check) for check in function.checks]
    wrong = [helper for helper in helpers if not helper.right]
    has_samples = any(check.sample for check in function.checks)
    # With no sampled check to fall back on, even a right helper is swapped if it cannot be steered.
    swap = helpers if not has_samples and any(v.unsteered for v in own) else wrong
    swap = [h for h in swap if h.function.source and function.name not in h.function.contains]
    follows = bool(swap) and subject.key.follow_through
    verdicts = _follow_through(bench, subject, own, swap) if follows else own
    sampled = [pair for pair in zip(function.checks, verdicts, strict=True) if pair[0].sample]
    results = []
    for check, before, after in zip(function.checks, own, verdicts, strict=True):
        result = _result(subject, check, settle(check, after, sampled).failure)
        if wrong and before.failure:
            result = _with_helper_note(result, function, wrong, follows)
        results.append(result)
    timed_out = any(verdict.timed_out for verdict in own)
    return Marks(function, tuple(results), timed_out, any(verdict.printed for verdict in own))


def _follow_through(
    bench: Bench, subject: Subject, own: list[Verdict], swap: list[Marks]
) -> list[Verdict]:
    """Only the verdict of the second run is kept: its output could hold the helper's source."""
    checks = subject.function.checks
    if any(helper.prints for helper in swap):  # the reference's helper may not show what theirs did
        shown = (v.facts_shown(check) for check, v in zip(checks, own, strict=True))
        subject = replace(subject, waived=frozenset().union(*shown))
    sources = {helper.function.name: helper.function.source for helper in swap}
    driver = Driver(replace(bench, helpers=sources), subject)
    verdicts = []
    for check, first in zip(checks, own, strict=True):
        second = driver.verdict(check) if first.failure else first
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
    result: CheckResult, function: Function, wrong: list[Marks], followed: bool
) -> CheckResult:
    names = " and ".join(helper.function.label for helper in wrong)
    if result.status == "passed":
        note = f"right with a correct {names}, so no points are lost there."
        return replace(result, message=note) if followed else result
    if result.status == "needs_review":
        return result
    if followed:
        also = f"It fails with a correct {names} too, so it has a mistake of its own."
        return replace(result, message=f"{result.message} {also}")
    message = f"Fix {names} first: {function.label} uses it. {result.message}"
    return replace(result, message=message, cause="uses a function that is wrong")


def _result(subject: Subject, check: Check, failure: Failure | None) -> CheckResult:
    passed = CheckResult(check.name, subject.function.name, "passed", hidden=check.hidden)
    if failure is None:
        return passed
    problem = failure.problem
    return replace(
        passed,
        status="needs_review" if problem.undecided else "failed",
        message=problem.message,
        cause=problem.cause,
        hint=uncalled_hint(subject.function, subject.survey) or check.hint,
        evidence=_evidence(subject.function, check, failure),
    )


def _evidence(function: Function, check: Check, failure: Failure) -> Evidence:
    problem, case, seen = failure.problem, failure.case, failure.seen
    call = chance = ""
    if case:
        call = f"{case.setup}\n{case.call}".strip() or f"python {function.name}"
    if case and case.script and check.chance:
        more = f", ... ({len(case.script)} in all)" if len(case.script) > MOST_OUTCOMES else ""
        what = "the dice" if check.chance.kind == "dice" else "the outcomes"
        chance = f"{what} {', '.join(case.script[:MOST_OUTCOMES])}{more}"
    events = seen.events if seen else ()
    if len(events) > MOST_EVENTS:
        cut = replace(events[0], kind="print", text="...\n")
        events = (*events[: MOST_EVENTS // 2], cut, *events[-MOST_EVENTS // 2 :])
    return Evidence(
        call=call,
        chance=chance,
        transcript=tuple(replace(event, text=_abridged(event.text)) for event in events),
        expected=problem.expected,
        actual=problem.actual,
        location=problem.location,
        distribution=problem.distribution,
    )


def _abridged(text: str) -> str:
    half = MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"
