"""The instructor's own Python: expressions about a run, and whole judges."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from types import CodeType, SimpleNamespace
from typing import Any

from grader.engine.judge.problem import Problem
from grader.engine.judge.tokens import numbers_in
from grader.engine.key import Case, Check
from grader.engine.requests import Observation
from grader.engine.values import decode, outcome_name, show

NOT_MEASURABLE = "something else"


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, "<spec>", "eval")


def reads_output(expressions: Iterable[str]) -> bool:
    return any("output" in text or "numbers" in text for text in expressions)


def evaluate(expression: str, case: Case, seen: Observation) -> Any:
    scope = {name: decode(value) for name, value in case.variables.items()}
    scope |= {"result": seen.value, "asked": seen.asked}
    if reads_output([expression]):
        scope |= {"output": seen.output, "numbers": numbers_in(seen.output)}
    return eval(_compiled(expression), scope)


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
        if measure(f"bool({expression})", case, seen) != "True":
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
    run = SimpleNamespace(
        result=seen.value,
        expected=decode(case.expected.value),
        arguments={name: decode(value) for name, value in case.variables.items()},
        input=list(case.answers),
        output=seen.output,
        numbers=numbers_in(seen.output),
        files=seen.files,
    )
    try:
        verdict = _module(file, judges[file])[name](run)
    except Exception as error:
        verdict = error
    if verdict is True:
        return None
    if verdict is False or isinstance(verdict, str):
        return Problem("the result is not right", verdict or "The result is not right.")
    message = f"The exercise's judge, {check.judge}, gave no verdict but {show(verdict)}."
    return Problem("the judge failed", message, undecided=True)


@cache
def _module(file: str, source: str) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "judges"}
    exec(compile(source, file, "exec"), namespace)
    return namespace
