"""The status that a program exits with."""

from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Tried,
    must_raise,
)
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record

ERROR = "error"  # any status but 0


@record
class Exits(Demand):
    """The status must be the one in `exits`. Reaching the end is status 0, and a crash is none."""

    key = "exits"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        cases = [case for case in draft.cases if status_wanted(case) is not None]
        if any(must_raise(case) not in ("", "SystemExit") for case in cases):
            raise ValueError("a case `exits` or `raises`, not both; remove one")
        return cls() if cases else None

    def expect(self, reference: Tried, context: Context) -> None:
        wanted, status = status_wanted(reference.case), _status(reference.seen)
        if not _fits(status, wanted):
            disagreement = f"exits with status {status}, but the spec says `exits: {wanted}`"
            raise ReferenceFault(f"{disagreement}; change one")

    def explain(self, check: Check) -> str:
        wanted = (status_wanted(case) for case in check.cases)
        statuses = dict.fromkeys(_phrase(each) for each in wanted if each is not None)
        return f"exit with {' or '.join(statuses)}"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        wanted, status = status_wanted(case), _status(seen)
        if wanted is None or _fits(status, wanted):
            return None
        did = f"exited with status {status}" if seen.error else "ran to its end, which is status 0"
        advice = f"sys.exit({1 if wanted == ERROR else wanted}) does that."
        if seen.error and status == 1 and seen.error.message not in ("1", "True"):
            advice = f"sys.exit() with text always gives 1: print the text first. {advice}"
        message = f"{context.who} {did}. It should exit with {_phrase(wanted)} here. {advice}"
        places = seen.error.stack if seen.error else ()
        locations = (context.subject.survey.location(place.file, place.line) for place in places)
        location = next(filter(None, locations), None)
        return Problem("exits with the wrong status", message, location=location)


def status_wanted(case: Case) -> int | str | None:
    """Return the case's `exits`, if it has one."""
    wanted: int | str | None = case.options.get("exits")
    return wanted


def _status(seen: Observation) -> int:
    return seen.error.status if seen.error else 0


def _fits(status: int, wanted: int | str | None) -> bool:
    return status != 0 if wanted == ERROR else wanted in (None, status)


def _phrase(wanted: int | str) -> str:
    return "a status other than 0" if wanted == ERROR else f"status {wanted}"
