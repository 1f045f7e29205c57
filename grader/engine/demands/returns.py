"""The result, against the reference's."""

import ast
from collections.abc import Sequence
from typing import Any

from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Tried,
    must_raise,
)
from grader.engine.demands.differences import find_difference
from grader.engine.demands.same_value import require_comparable, same
from grader.engine.demands.slips import find_slip, giver
from grader.engine.demands.variable import wrong_variable
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record, replace
from grader.engine.model.tables import Array, Table
from grader.engine.model.values import decode, display, show

ANYTHING = "anything"
WRONG = "returns the wrong value"
LONGEST_MESSAGE = 200


@record
class Returns(Demand):
    """The result must be the reference's. `returns` in a case checks the reference too."""

    key = "returns"
    compared: bool
    tolerance: float = 1e-9
    any_order: bool = False

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        keys = draft.keys
        ignored = {c.options.get("returns") == ANYTHING for c in draft.cases if not must_raise(c)}
        if len(ignored) > 1:
            raise ValueError("`returns: anything` is for a whole check; give these cases their own")
        if any(must_raise(case) and _pinned(case) not in ([], [None]) for case in draft.cases):
            raise ValueError("a case `returns` or `raises`, not both; remove one")
        judged_otherwise = keys["sample"] or keys["estimate"] or keys["judge"]
        compared = not judged_otherwise and True not in ignored
        return cls(compared, keys["tolerance"], keys["any_order"]) if draft.cases else None

    def expect(self, reference: Tried, context: Context) -> None:
        result = reference.runs[-1].value
        for pinned in _pinned(reference.case):
            if not same(pinned, result, self.tolerance, self.any_order):
                disagreement = f"returns {show(result)}, but the spec says {show(pinned)}"
                raise ReferenceFault(f"{disagreement}; change one")
        if self.compared and not _is_canvas(reference.case, context.check):
            require_comparable(result, context.subject.survey.program.required)

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        # None is compared only where it is an answer: the same call returns a value in some other
        # case. What a function with nothing to return does return is nobody's business.
        cases = context.check.cases
        returning = {_callee(each.case) for each in siblings if each.case.result is not None}
        # What is no call at all, such as an attribute, is there only to be compared.
        matters = any(_callee(case) in {*returning, ""} for case in cases if case.call)
        matters = matters and not any(_is_canvas(case, context.check) for case in cases)
        return replace(self, compared=self.compared and (matters or any(map(_pinned, cases))))

    def can_fail(self) -> bool:
        return self.compared

    def explain(self, check: Check) -> str:
        order = ", in any order" if self.any_order else ""
        near = f", to within {self.tolerance:g}" if self.tolerance > 1e-9 else ""
        return f"return what the reference returns{order}{near}" if self.compared else ""

    def explain_case(self, case: Case) -> list[str]:
        is_compared = self.compared and not must_raise(case)
        return [f"returns {show(decode(case.result))}"] if is_compared else []

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        if not self.compared or must_raise(case):
            return None
        expected, actual = decode(case.result), seen.value
        if same(expected, actual, self.tolerance, self.any_order):
            return None
        if context.subject.function.kind == "variable":
            found = find_difference(expected, actual, self.tolerance, self.any_order)
            is_large = _holds_data(expected) or len(show(expected) + show(actual)) > LONGEST_MESSAGE
            sentence = found.sentence if is_large else ""
            message, location = wrong_variable(case, seen, context, expected, sentence)
            return Problem("has the wrong value", message, found.expected, found.actual, location)
        who = giver(case, context.subject.function)
        if slip := find_slip(expected, seen, who):
            cause, message = slip
            if len(message) > LONGEST_MESSAGE:
                message = f"{who} returned the wrong kind of value."
            return Problem(cause, message, display(expected), display(actual))
        message = f"{who} returned {show(actual)} instead of {show(expected)}."
        if len(message) <= LONGEST_MESSAGE and not _holds_data(expected):
            return Problem(WRONG, message, show(expected), show(actual))
        found = find_difference(expected, actual, self.tolerance, self.any_order)
        message = f"{who} returned the wrong value. {found.sentence}"
        return Problem(WRONG, message, found.expected, found.actual)


def _is_canvas(case: Case, check: Check) -> bool:
    """Say whether a check of a picture returns what it drew on or with, such as a figure."""
    if check.demands.keys().isdisjoint({"plot", "turtle"}):
        return False
    try:
        require_comparable(decode(case.result), ())
    except ReferenceFault:
        return True
    return False


def _holds_data(value: Any) -> bool:
    """Say whether it is or holds an array or a table, in which the place is always named."""
    parts = value.values() if type(value) is dict else value if type(value) in (list, tuple) else ()
    return isinstance(value, Array | Table) or any(map(_holds_data, parts))


def _pinned(case: Case) -> list[Any]:
    """Return a list that holds the result which the spec gives, or is empty if it gives none."""
    given = case.options.get("returns")
    return [decode(given["value"])] if isinstance(given, dict) else []


def _callee(case: Case) -> str:
    """Return the function, or the .method, whose result is the case's result."""
    last = ast.parse(case.call or "None", mode="eval").body
    if isinstance(last, ast.Call) and isinstance(last.func, ast.Attribute):
        return f".{last.func.attr}"
    return ast.unparse(last.func) if isinstance(last, ast.Call) else ""
