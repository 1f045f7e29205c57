"""How a run ends: by itself, or with the exception that `raises` names."""

from grader.engine.demands.crashes import crash_advice, culprit
from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Subject,
    Tried,
    must_raise,
)
from grader.engine.demands.eof import input_ends
from grader.engine.demands.exits import status_wanted
from grader.engine.demands.returns import Returns
from grader.engine.demands.sample import Sample
from grader.engine.demands.setup import ended_in_setup
from grader.engine.intake.survey import Survey
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation, Place, Raised
from grader.engine.model.problem import Problem, count
from grader.engine.model.record import record, replace
from grader.engine.model.report import Location

ENDLESS = "Check that its loop can end: something in the loop must change what the loop tests."
STOPS = {
    "time": ("never finishes", f"was still running when its time was up. {ENDLESS}"),
    "draws": ("never finishes", f"kept drawing random numbers and never finished. {ENDLESS}"),
    "output": ("never finishes", f"kept printing, and was stopped after 8 MB. {ENDLESS}"),
    "steps": ("draws too much", f"was stopped after 100,000 steps of the turtle. {ENDLESS}"),
    "memory": ("runs out of memory", "ran out of memory (512 MB). Is a list growing too large?"),
    "exit": ("ends the program", "ended the whole program. Use `return` to leave a function."),
    "garbage": ("disturbs the grader", "wrote to the grader's own channel, so nothing was seen."),
    "stalled": ("waits", "waited for a long time without computing, so it could not be judged."),
    "bulk": ("gives too much", "printed or returned more in this check than can be judged."),
}
AT_THE_END = 'At its end, input() raises EOFError and sys.stdin.readline() gives "".'
INITIALISER = "Does each method start with `self`, and has `__init__` two underscores at each end?"


@record
class Ending(Demand):
    """Every run must end as the reference's did. All checks that run anything demand this."""

    key = "ending"
    raises: bool = False  # some case must raise an exception

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        # Tests on a faulty module may end in any way, so `catches` judges their ending itself.
        wanted = draft.cases and not draft.keys["catches"]
        return cls(any(map(must_raise, draft.cases))) if wanted else None

    def expect(self, reference: Tried, context: Context) -> None:
        seen, wanted = reference.runs[-1], must_raise(reference.case)
        if seen.stop == "input":
            raise ReferenceFault("asks for more input than the script has; add answers to `input`")
        if seen.stop:
            advice = "use a smaller case, or allow more `seconds`"
            raise ReferenceFault(f"had to be stopped ({seen.stop}); {advice}")
        if seen.error and ended_in_setup(seen):
            crash = f"{seen.error.kind}: {seen.error.message}"
            raise ReferenceFault(f"does not get through the `setup` ({crash}); change one")
        if (error := seen.error) and (wanted or "SystemExit") not in error.kinds:
            where = "".join(f" at {place.file}:{place.line}" for place in error.stack[:1])
            advice = f"fix that, or say `raises: {error.kind}`" if where else "check the `call`"
            raise ReferenceFault(f"crashes{where} with {error.kind}: {error.message}; {advice}")
        if wanted and not error:
            raise ReferenceFault(f"does not raise {wanted}; change the case or the reference")

    def can_fail(self) -> bool:
        return self.raises

    def explain(self, check: Check) -> str:
        kinds = " or ".join(sorted(set(map(must_raise, check.cases)) - {""}))
        return f"raise {kinds} where the spec says so" if kinds else "finish without crashing"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        who, survey, wanted = context.who, context.subject.survey, must_raise(case)
        if seen.stop == "input":
            return _asked_too_much(who, case, _innermost(seen.stack, survey))
        if seen.stop:
            location = _stuck_at(seen, survey)
            return stopped(seen.stop, culprit(context.subject.function, location, survey), location)
        if seen.error is None:
            message = f"{who} should have raised {wanted} here, but it ended normally."
            return Problem(f"does not raise {wanted}", message) if wanted else None
        if ended_in_setup(seen):
            problem = _crashed(seen.error, seen, "", context.subject)
            early = f" That was too early: only the last line should raise {wanted}."
            return replace(problem, message=problem.message + early) if wanted else problem
        if wanted in seen.error.kinds:
            return None
        if "SystemExit" in seen.error.kinds and not wanted and _may_exit(case, context.check):
            return None
        return _crashed(seen.error, seen, wanted, context.subject)


def _may_exit(case: Case, check: Check) -> bool:
    """Say whether the run has no value to return, so that ending the program is an ending."""
    if status_wanted(case):
        return True
    returns = Returns.of(check)
    return case.result is None and not (returns and returns.compared) and not Sample.of(check)


def _crashed(error: Raised, seen: Observation, wanted: str, subject: Subject) -> Problem:
    function, survey = subject.function, subject.survey
    who, location = function.label, _innermost(error.stack, survey)
    if error.kind in ("SystemExit", "MemoryError"):
        return stopped("exit" if error.kind == "SystemExit" else "memory", who, location)
    if error.kind == "TypeError" and not error.stack and "argument" in error.message:
        found = survey.find(function.name)
        message = f"{who} has the wrong parameters: it must be {function.signature}."
        if function.kind == "class":
            message = f"{who} cannot be made or used with these arguments. {INITIALISER}"
        location = found and survey.location(found[0], found[1].line)
        return Problem("has the wrong parameters", f"{message} {error.message}.", location=location)
    instead = f" instead of {wanted}" if wanted else ""
    # How deep the recursion got, and so Python's wording, depends on the platform.
    detail = f": {error.message}" if error.message and error.kind != "RecursionError" else ""
    who = culprit(function, location, survey)
    message = (
        f"{who} crashed with {error.kind}{instead}{detail}. {crash_advice(error, seen, location)}"
    )
    return Problem(f"crashes with {error.kind}", message.strip(), location=location)


def _asked_too_much(who: str, case: Case, location: Location | None) -> Problem:
    if input_ends(case):
        message = f"{who} went on reading after the input had ended. {AT_THE_END}"
        return Problem("reads past the end of the input", message, location=location)
    if case.endless:
        reason = f"it never stopped asking, though every answer came from {list(case.answers)}"
    elif case.answers:
        reason = f"it should have finished after {count(len(case.answers), 'answer')}"
    else:
        reason = "it should not ask anything here"
    message = f"{who} asked for more input than the script has: {reason}."
    return Problem("asks for too much input", message, location=location)


def stopped(reason: str, who: str, location: Location | None = None) -> Problem:
    """Explain why a run had to be stopped."""
    cause, account = STOPS[reason]
    undecided = reason in ("stalled", "bulk")
    return Problem(cause, f"{who} {account}", location=location, undecided=undecided)


def _innermost(stack: tuple[Place, ...], survey: Survey) -> Location | None:
    return next(filter(None, (survey.location(place.file, place.line) for place in stack)), None)


def _stuck_at(seen: Observation, survey: Survey) -> Location | None:
    """Find the head of the loop, which is the same whichever of its lines was running."""
    if seen.stop not in ("time", "draws", "output", "steps"):
        return _innermost(seen.stack, survey)
    for kind in ("while", "for"):
        for place in seen.stack:
            heads = [
                loop.first
                for outline in survey.outlines
                if outline.file == place.file
                for part in outline.parts.values()
                for loop in part.loops
                if loop.kind == kind and loop.first <= place.line <= loop.last
            ]
            if heads:
                return survey.location(place.file, min(heads))
    return None
