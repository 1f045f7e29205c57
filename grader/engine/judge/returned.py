"""The returned value, against the reference's."""

import math
from typing import Any

from grader.engine.judge.tokens import lines_of, tokens
from grader.engine.model.key import Check
from grader.engine.model.problem import Problem
from grader.engine.model.requests import Observation
from grader.engine.model.values import Opaque, outcome_name, show

KINDS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list or tuple",
    tuple: "a list or tuple",
    dict: "a dictionary",
    set: "a set",
    frozenset: "a set",
    type(None): "None",
}


def same(expected: Any, actual: Any, tolerance: float = 1e-9, any_order: bool = False) -> bool:
    """A list equals a tuple and 3.0 equals 3, but 1 is not True and "3" is not 3."""
    if KINDS.get(type(expected)) != KINDS.get(type(actual)):
        return False
    if isinstance(expected, list | tuple):
        if len(expected) != len(actual):
            return False
        if any_order:
            return _paired_off(sorted(expected, key=_rank), sorted(actual, key=_rank), tolerance)
        return all(same(a, b, tolerance) for a, b in zip(expected, actual, strict=True))
    if isinstance(expected, dict):
        pairs = ([*expected.items()], [*actual.items()])
        return same(*pairs, tolerance=tolerance, any_order=True)
    if isinstance(expected, set | frozenset):
        return same([*expected], [*actual], tolerance, any_order=True)
    if isinstance(expected, float) or isinstance(actual, float):
        try:
            close = math.isclose(expected, actual, rel_tol=1e-9, abs_tol=tolerance)
            return close or (math.isnan(expected) and math.isnan(actual))
        except OverflowError:
            return False
    return bool(expected == actual)


def _paired_off(expected: list[Any], actual: list[Any], tolerance: float) -> bool:
    """Sorting lines most items up. Only those that a tolerance has moved need a search."""
    unpaired = actual[::-1]
    for wanted in expected:
        places = range(len(unpaired) - 1, -1, -1)
        place = next((n for n in places if same(wanted, unpaired[n], tolerance)), None)
        if place is None:
            return False
        del unpaired[place]
    return True


def _rank(value: Any) -> tuple[float, str, list[Any]]:
    if isinstance(value, list | tuple):
        return 0, "", list(map(_rank, value))
    if isinstance(value, dict | set | frozenset):
        return 0, "", sorted(map(_rank, value.items() if isinstance(value, dict) else value))
    number = value if type(value) in (int, float) and abs(value) < 1e300 else 0
    return number, outcome_name(value), []


def judge_returned(check: Check, expected: Any, seen: Observation, who: str) -> Problem | None:
    actual = seen.value
    if same(expected, actual, check.tolerance, check.any_order):
        return None
    cause, message = diagnose(expected, seen, who) or (
        "returns the wrong value",
        f"{who} returned {show(actual)} instead of {show(expected)}.",
    )
    if len(message) > 200:
        message = f"{who} returned the wrong value."
    return Problem(cause, message, show(expected), show(actual))


def diagnose(example: Any, seen: Observation, who: str) -> tuple[str, str] | None:
    """The usual slips, which show in the kind of value that came back."""
    actual = seen.value
    if actual is None and example is not None:
        lines = lines_of(seen.output)
        if lines and not seen.asked and _reads_as(example, lines[-1]):
            advice = "print() only shows a value; `return` hands it back to the caller"
            return "prints instead of returning", f"{who} printed but returned None. {advice}."
        advice = "Every way through the function must end at a `return` with a value"
        return "returns nothing", f"{who} returned nothing (None). {advice}."
    if isinstance(actual, Opaque) and actual.kind in ("function", "method"):
        message = f"{who} returned a function, not its result. Put brackets after it to call it."
        return "returns a function", message
    wanted, found = KINDS.get(type(example)), KINDS.get(type(actual))
    if wanted and wanted != found:
        message = f"{who} returned {show(actual)}, but it should return {wanted}"
        if found == "text" and seen.asked:
            return "returns text", f"{message}. input() gives text: convert it, as with int()."
        if found == "text":
            return "returns text", f"{message}, not text."
        return "returns the wrong kind of value", f"{message}."
    return None


def _reads_as(example: Any, line: str) -> bool:
    """Whether the line shows a value of the example's kind."""
    if isinstance(example, bool | str):
        words = ("true", "false") if isinstance(example, bool) else (example.casefold(),)
        return any(word in line.casefold() for word in words)
    return any(not isinstance(token.value, str) for token in tokens(line))
