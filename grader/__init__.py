"""Fairgrade: an autograder for first programming courses in Python. See docs/api.md."""

import importlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import grade
    from grader.engine.errors import GraderError
    from grader.engine.model.report import (
        Bar,
        CheckResult,
        Event,
        Evidence,
        ExerciseResult,
        Fix,
        Location,
        Note,
        Report,
    )

__all__ = [
    "Bar",
    "CheckResult",
    "Event",
    "Evidence",
    "ExerciseResult",
    "Fix",
    "GraderError",
    "Location",
    "Note",
    "Report",
    "grade",
]

_HOMES = {"grade": "grader.api", "GraderError": "grader.engine.errors"}


def __getattr__(name: str) -> object:
    """Names load on first use, because pytest imports this package in every project."""
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES.get(name, "grader.engine.model.report")), name)
