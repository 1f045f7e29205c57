"""Holds a verdict that changes from one run to the next."""

import re
from collections.abc import Callable
from functools import lru_cache

from grader.engine.intake.survey import Survey
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.run.results import FunctionResult, held

# What a guest cannot make repeat: the turns that threads get, addresses and process numbers.
UNREPEATABLE = re.compile(
    r"^[^#\n]*(?:\b(?:threading|_thread|concurrent\.futures|getpid)\b|\bid\(|= *id\b|\bobject\(\))",
    re.MULTILINE,
)


@lru_cache(maxsize=8)  # it is asked for each function
def _is_unrepeatable(text: str) -> bool:
    return bool(UNREPEATABLE.search(text))


def confirmed(grade: Callable[[], FunctionResult], survey: Survey) -> FunctionResult:
    """Grade a function; twice if its file uses something that the grader cannot make repeat."""
    first = grade()
    texts = (survey.texts[outline.file] for outline in survey.outlines)
    if first.timed_out or not any(map(_is_unrepeatable, texts)):
        return first
    message = (
        f"{first.function.label} passed in one run and failed in another that was just the same."
        " Does it depend on threads, or on id()?"
    )
    problem = Problem("changes from run to run", message)
    pairs = zip(first.results, grade().results, strict=True)
    results = tuple(one if one.status == two.status else held(one, problem) for one, two in pairs)
    return replace(first, results=results)
