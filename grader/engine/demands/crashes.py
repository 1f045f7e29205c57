"""Words for a crash: whose it is, and what usually causes it."""

import re
import sys

from grader.engine.intake.survey import Survey
from grader.engine.model.key import Function
from grader.engine.model.observations import Observation, Raised
from grader.engine.model.report import Location

CONVERT = "input() always gives text: convert it with int() or float() before using it as a number."
MIXES_TEXT = r"TypeError: .*(?:'str'|can't multiply sequence|string formatting)"
# The first pattern that fits the error gives the advice.
ADVICE = (
    (r"RecursionError", "It calls itself without end: it needs a case that stops."),
    (r"UnboundLocalError: .*'(\w+)'", "`{}` is used before this function has given it a value."),
    (r"NameError: name '(\w+)'", "Is `{}` spelled right, and defined or imported before this?"),
    (
        r"TypeError: .*'(?:function|method|builtin_function_or_method)'",
        "A function's name needs round brackets after it, or it is not called.",
    ),
    (
        r"(?:Type|Attribute)Error: .*NoneType",
        "A value is None here. That is what a function gives if it does not `return` anything,"
        " and so do .sort() and .append().",
    ),
    (r"TypeError: '\w+' object is not callable", "Does a variable have a function's name?"),
    (r"TypeError: can only concatenate str", 'To join a number to text, use str() or an f"...".'),
    (r"TypeError: 'str' object does not support item", "Text cannot be changed: build a new one."),
    (r"ValueError: (?:invalid literal|could not convert)", "Check the text before converting it."),
    (r"EOFError", "input() raises that when the input ends. Catch it with `except EOFError`."),
    (r"IndexError", "Positions run from 0 to one less than the length, so what is empty has none."),
)


def culprit(function: Function, location: Location | None, survey: Survey) -> str:
    """Return what a message calls the code at `location`, which may be in a helper."""
    if function.kind != "function" or not location:
        return function.label
    lines = survey.texts[location.file].split("\n")[: location.line]
    margin = next((line for line in reversed(lines) if re.match(r"\w", line)), "")
    found = re.match(r"def +(\w+)", margin)
    own = {function.name, *(each.written for each in survey.renamed if each.meant == function.name)}
    if not found or found[1] in own:
        return function.label
    return f"{function.label} uses {found[1]}(), which"


def crash_advice(error: Raised, seen: Observation, location: Location | None) -> str:
    """Return the usual cause of the error, or "" if it has none."""
    text = f"{error.kind}: {error.message}"
    if seen.asked and re.match(MIXES_TEXT, text):
        return CONVERT
    unknown = re.match(r"NameError: name '(\w+)'", text)
    if (
        unknown
        and unknown[1] in sys.stdlib_module_names
        and location
        and f"{unknown[1]}." in location.source
    ):
        return f"Add the line `import {unknown[1]}` at the top of the file."
    for pattern, advice in ADVICE:
        if match := re.match(pattern, text):
            return advice.format(*match.groups())
    return ""
