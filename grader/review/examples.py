"""Finds the evidence for one student's part in a mistake."""

from dataclasses import dataclass

from grader.engine.text.findings import Finding
from grader.review.classroom import Classroom
from grader.review.excerpts import Excerpt, excerpt_of
from grader.review.mistakes import Mistake, fixes_of


@dataclass(frozen=True)
class Example:
    """A failure, and the function that it is in."""

    student: str
    finding: Finding
    excerpt: Excerpt | None


def example_of(classroom: Classroom, mistake: Mistake, student: str) -> Example:
    """Return the student's first failure in the mistake's function, preferring a visible one."""
    fault, report = mistake.faults[student], classroom.reports[student]
    exercise = next(each for each in report.exercises if each.id == fault.exercise)
    failed = [c for c in exercise.checks if c.function == fault.function and c.status == "failed"]
    first, *rest = sorted(failed, key=lambda check: check.hidden)
    fixes = fixes_of(report, fault.exercise, fault.function)
    finding, code = Finding(exercise, first, tuple(rest), fixes), classroom.code(student)
    return Example(student, finding, excerpt_of(code, finding))
