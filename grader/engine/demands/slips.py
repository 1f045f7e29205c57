"""The usual slips, which show in the kind of value that came back."""

from typing import Any

from grader.engine.demands.same_value import KINDS
from grader.engine.guest.values import TOO_LARGE
from grader.engine.model.key import Case, Function
from grader.engine.model.observations import Observation
from grader.engine.model.tables import Array, Table
from grader.engine.model.values import Opaque, show
from grader.engine.text.tokens import lines_of, tokens


def giver(case: Case, function: Function) -> str:
    """Return what messages call the thing that gave the case's result."""
    if function.kind == "variable":
        return case.call
    if case.setup and not case.call.startswith(f"{function.name}("):
        return "The last line"
    return "The call" if function.kind == "class" else function.label


def find_slip(example: Any, seen: Observation, who: str) -> tuple[str, str] | None:
    """Return a cause and a message if the result is not of the same kind as `example`."""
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
    if isinstance(actual, Opaque) and actual.text.startswith(TOO_LARGE):
        message = f"{who} returned {actual.text[1:-1]}, which is far more than the right answer."
        return "returns too much", message
    wanted, found = KINDS.get(type(example)), KINDS.get(type(actual))
    if wanted and wanted != found:
        wanted = "an array" if isinstance(example, Array) else wanted
        given = found if isinstance(actual, Table) else show(actual)
        message = f"{who} returned {given}, but it should return {wanted}"
        if found == "text" and seen.asked:
            return "returns text", f"{message}. input() gives text: convert it, as with int()."
        if found == "text":
            return "returns text", f"{message}, not text."
        return "returns the wrong kind of value", f"{message}."
    return None


def _reads_as(example: Any, line: str) -> bool:
    """Say whether the line shows a value of the example's kind."""
    if isinstance(example, bool | str):
        words = ("true", "false") if isinstance(example, bool) else (example.casefold(),)
        return any(word in line.casefold() for word in words)
    return any(not isinstance(token.value, str) for token in tokens(line))
