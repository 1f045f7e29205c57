"""The instructor's own Python: expressions about a run, and whole judges."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, partial
from types import CodeType, SimpleNamespace
from typing import Any

from grader.engine.judge.effects import unwritten
from grader.engine.judge.facts import stages
from grader.engine.judge.returned import diagnose
from grader.engine.judge.tokens import numbers_in
from grader.engine.model.key import Case, Check
from grader.engine.model.problem import Problem
from grader.engine.model.requests import Observation
from grader.engine.model.values import decode, outcome_name, show

NOT_MEASURABLE = "something else"
OUTPUT_NAMES = ("output", "numbers", "stages")
# What an expression may use, beside the parameters.
NAMES = ("result", "output", "numbers", "stages", "asked", "math", "re")


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, "<spec>", "eval")


def reads_output(expressions: Iterable[str]) -> bool:
    return any(name in text for text in expressions for name in OUTPUT_NAMES)


def evaluate(expression: str, case: Case, seen: Observation) -> Any:
    """A parameter hides a name of ours, as in mean(numbers), unless it is called `result`."""
    scope: dict[str, Any] = {"asked": seen.asked, "math": math, "re": re}
    if reads_output([expression]):
        scope |= {"output": seen.output, "numbers": numbers_in(seen.output), "stages": stages(seen)}
    scope |= {name: decode(value) for name, value in case.variables.items()}
    return eval(_compiled(expression), scope | {"result": seen.value})


def measure(expression: str, case: Case, seen: Observation) -> str:
    try:
        return outcome_name(evaluate(expression, case, seen))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return NOT_MEASURABLE  # the value has the wrong shape


def tally(expression: str, case: Case, runs: Iterable[Observation]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seen in runs:
        counts[measure(expression, case, seen)] += seen.times
    return counts


def judge_always(check: Check, case: Case, seen: Observation, who: str) -> Problem | None:
    for demand, expression in check.always.items():
        if measure(f"bool(({expression}\n))", case, seen) != "True":
            returned = f" It returned {show(seen.value)}." if "result" in expression else ""
            return Problem(f"does not {demand}", f"{who} must {demand}.{returned}")
    return None


def judge_custom(
    check: Check, judges: Mapping[str, str], case: Case, seen: Observation
) -> Problem | None:
    """Only True earns the points. Text says what is wrong; anything else is the judge's fault."""
    if not check.judge:
        return None
    file, _, name = check.judge.partition(":")
    for missing in (missing for missing, text in seen.files.items() if text is None):
        return unwritten(missing, "Your code")
    expected = decode(case.expected.value)
    run = SimpleNamespace(
        result=seen.value,
        expected=expected,
        arguments={name: decode(value) for name, value in case.variables.items()},
        input=list(case.answers),
        output=seen.output,
        numbers=numbers_in(seen.output),
        files=seen.files,
    )
    try:
        verdict = judge_module(file, judges[file])[name](run)
    except (Exception, SystemExit) as error:
        # A judge need not foresee the commonest slip of all.
        if seen.value is None and (slip := diagnose(expected, seen, "Your code")):
            return Problem(*slip)
        verdict = error
    if verdict is True:
        return None
    if verdict is False or isinstance(verdict, str):
        return Problem("the result is not right", verdict or "The result is not right.")
    message = f"The exercise's judge, {check.judge}, gave no verdict but {show(verdict)}."
    return Problem("the judge failed", message, undecided=True)


@cache
def judge_module(file: str, source: str) -> dict[str, Any]:
    """What a judge prints goes to standard error, as standard output may be a JSON report."""
    namespace: dict[str, Any] = {"__name__": "judges", "print": partial(print, file=sys.stderr)}
    exec(compile(source, file, "exec"), namespace)
    return namespace
