"""A variable that the file must set. Its checks are worked out once the whole file has run."""

from collections.abc import Mapping
from typing import Any

from grader.engine.demands.demand import CheckDraft, Context, Demand, ReferenceFault, Tried
from grader.engine.demands.same_value import KINDS
from grader.engine.intake.survey import Survey
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation, Place
from grader.engine.model.plain import Plain, from_plain
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.report import Location
from grader.engine.model.tables import Array, Table
from grader.engine.model.values import Opaque, show
from grader.engine.text.wording import line_of

STOPS = {"time": "never finishes", "input": "asks for input that this check does not give"}


@record
class Trouble:
    """A statement that failed, and that the variable may depend on."""

    place: Place
    stop: str = ""  # why it was stopped or left out, unless it crashed
    kind: str = ""
    message: str = ""

    @property
    def account(self) -> str:
        """What it does, as words that can follow "Line 3"."""
        crash = f"crashes with {self.kind}: {self.message}".removesuffix(": ")
        return STOPS.get(self.stop, crash)


@record
class Variable(Demand):
    """The variable must exist. A failed statement costs only the variables that depend on it."""

    key = "variable"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls() if draft.keys["kind"] == "variable" and draft.cases else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"worksheet": function.name}

    def expect(self, reference: Tried, context: Context) -> None:
        # A later statement, for another variable, may well fail without that one's `files`.
        trouble, survey = _trouble(reference.seen), context.subject.survey
        if trouble and (reference.seen.error or trouble.place.line <= _last_set(context)):
            where = _location(trouble, survey)
            line = f"at {line_of(where)} " if where else ""
            raise ReferenceFault(
                f"{line}{trouble.account}; fix that, or give it `input` or `files`"
            )

    def can_fail(self) -> bool:
        return False

    def explain(self, check: Check) -> str:
        return "be set when the file has run"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        name, survey = context.subject.function.name, context.subject.survey
        error = seen.error
        if (
            not error
            or error.kind != "NameError"
            or error.stack
            or f"'{name}'" not in error.message
        ):
            return None
        if (trouble := _trouble(seen)) and (where := _location(trouble, survey)):
            message = f"{name} is never set, because {line_of(where)} {trouble.account}."
            cause = f"crashes with {trouble.kind}" if trouble.kind else trouble.account
            return Problem(cause, message, location=where)
        message = f"{name} does not exist once the file has run. Is the line that sets it reached?"
        return Problem("is never set", message, location=where_set(name, survey))


def wrong_variable(
    case: Case, seen: Observation, context: Context, expected: Any, difference: str
) -> tuple[str, Location | None]:
    """Return a message on a wrong value, and the line to look at.

    `difference` is a sentence that says where a large value differs.
    """
    name, survey, actual = context.subject.function.name, context.subject.survey, seen.value
    who = name if case.call == name else f"`{case.call}`"
    wanted, found = KINDS.get(type(expected)), KINDS.get(type(actual))
    if actual is None:
        message = f"{who} is None, which is what print() and methods such as sort() give back."
    elif isinstance(actual, Opaque) and actual.kind.endswith(("function", "method")):
        message = f"{who} is a function, not its result. Put brackets after it to call it."
    elif wanted and wanted != found:
        wanted = "an array" if isinstance(expected, Array) else wanted
        given = found if isinstance(actual, Table) else show(actual)[:100]
        message = f"{who} is {given}, but it should be {wanted}."
    elif difference:
        message = f"{who} has the wrong value. {difference}"
    else:
        message = f"{who} is {show(actual)} instead of {show(expected)}."
    if (trouble := _trouble(seen)) and (where := _location(trouble, survey)):
        return f"{message} That may be because {line_of(where)} {trouble.account}.", where
    return message, where_set(name, survey)


def where_set(name: str, survey: Survey) -> Location | None:
    """Return the last statement that sets the variable."""
    outlines = (o for o in survey.outlines if name in o.parts[""].variables)
    return next((survey.location(o.file, o.parts[""].variables[name]) for o in outlines), None)


def _last_set(context: Context) -> int:
    where = where_set(context.subject.function.name, context.subject.survey)
    return where.line if where else 0


def _trouble(seen: Observation) -> Trouble | None:
    reading = seen.readings.get("worksheet")
    return None if reading is None else from_plain(Trouble, reading)


def _location(trouble: Trouble, survey: Survey) -> Location | None:
    return survey.location(trouble.place.file, trouble.place.line)
