"""Turns verdicts into the results that a report holds."""

from grader.engine.demands.demand import Failure, Subject
from grader.engine.intake.troubles import uncalled_hint
from grader.engine.model.key import Check, Function
from grader.engine.model.problem import Problem
from grader.engine.model.record import record, replace
from grader.engine.model.report import CheckResult, Evidence, Note, Status
from grader.engine.run.invocation import invocation

MOST_EVENTS = 200
MOST_CHARACTERS = 2000
MOST_OUTCOMES = 40


@record
class FunctionResult:
    """The result of each of a function's checks, and what its callers need to know of it."""

    function: Function
    results: tuple[CheckResult, ...]
    timed_out: bool = False
    prints: bool = False
    notes: tuple[Note, ...] = ()
    draws_ahead: bool = False  # it is right, but draws more than it uses

    @property
    def right(self) -> bool:
        """Whether every check passed."""
        return all(result.status == "passed" for result in self.results)


def uniform_result(function: Function, status: Status, problem: Problem) -> FunctionResult:
    """Give the same result to every check, where none could be run."""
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
    return FunctionResult(function, results)


def held(result: CheckResult, problem: Problem) -> CheckResult:
    """Leave a check to a person for this reason, whatever its verdict was."""
    evidence = Evidence(location=problem.location) if problem.location else None
    pending = replace(result, status="needs_review", hint="", evidence=evidence)
    return replace(pending, message=problem.message, cause=problem.cause)


def check_result(subject: Subject, check: Check, failure: Failure | None) -> CheckResult:
    """Describe a check for the report. Scoring fills in its points."""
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
        call = invocation(case, function)
    if case and case.script and check.chance:
        more = f", ... ({len(case.script)} in all)" if len(case.script) > MOST_OUTCOMES else ""
        what = "the dice" if check.chance.kind == "dice" else "the outcomes"
        chance = f"{what} {', '.join(case.script[:MOST_OUTCOMES])}{more}"
        if seen and any(site.way == "free" and site.kind != "words" for site in seen.drawn.sites):
            chance += ", with some of your draws left to chance"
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
        pictures=problem.pictures,
    )


def _abridged(text: str) -> str:
    half = MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"
