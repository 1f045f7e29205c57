"""The instructor's Python expressions about a run."""

import ast
import builtins
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from types import CodeType
from typing import Any

from grader.engine.demands.shows.stages import stages
from grader.engine.model.key import Case
from grader.engine.model.observations import Observation
from grader.engine.model.values import decode, outcome_name
from grader.engine.text.suggestion import suggestion
from grader.engine.text.tokens import numbers_in

NOT_MEASURABLE = "something else"
OUTPUT_NAMES = ("output", "numbers", "stages")
# What an expression may use, beside the parameters.
NAMES = ("result", "output", "numbers", "stages", "asked", "math", "re")


def uses_output(expressions: Iterable[str]) -> bool:
    """Say whether any of the expressions may look at what was printed."""
    return any(name in text for text in expressions for name in OUTPUT_NAMES)


def measure(expression: str, case: Case, seen: Observation) -> str:
    """Work out the expression for a run, and name its value."""
    scope: dict[str, Any] = {"asked": seen.asked, "math": math, "re": re}
    if uses_output([expression]):
        scope["output"] = seen.output
        scope["numbers"] = numbers_in(seen.output) if "numbers" in expression else []
        scope["stages"] = stages(seen) if "stages" in expression else []
    # A parameter hides a name of ours, as in mean(numbers), unless it is called `result`.
    scope |= {name: decode(value) for name, value in case.variables.items()}
    try:
        return outcome_name(eval(_compiled(expression), scope | {"result": seen.value}))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return NOT_MEASURABLE  # the value has the wrong shape


def tally(expression: str, case: Case, runs: Iterable[Observation]) -> Counter[str]:
    """Count how often the expression has each value."""
    counts: Counter[str] = Counter()
    for seen in runs:
        counts[measure(expression, case, seen)] += seen.times
    return counts


def require_known_names(key: str, expressions: Iterable[str], cases: Sequence[Case]) -> None:
    """Refuse an expression that uses a name which has no value in one of the cases.

    Running it is not enough: `and` and `or` can hide a typo until a student's run.
    """
    for code in expressions:
        nodes = list(ast.walk(ast.parse(code, mode="eval")))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        free = [
            node.id for node in names if node.id not in bound and not hasattr(builtins, node.id)
        ]
        for case in cases:
            known = [*NAMES, *case.variables]
            if unknown := [name for name in free if name not in known]:
                near = suggestion(unknown[0], [*known, *dir(builtins)], f"use {', '.join(known)}")
                raise ValueError(f"`{key}` uses `{unknown[0]}`, which has no value here{near}")


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, "<spec>", "eval")
