"""The class as two CSV files: the scores for programs, and what lies behind them for people."""

from collections.abc import Sequence

from grader.batch.marks import Mark, remarks
from grader.batch.tables import csv_text


def grades_csv(marks: Sequence[Mark], exercises: Sequence[str], max_score: float) -> str:
    header = ["student", "name", "status", "score", "max_score", *exercises]
    rows = (
        [*_identity(mark), mark.score, max_score, *map(mark.by_exercise.get, exercises)]
        for mark in marks
    )
    return csv_text([header, *rows])


def details_csv(marks: Sequence[Mark]) -> str:
    """With the byte order mark that Excel needs to show accents."""
    header = ["student", "name", "status", "score", "automatic_score"]
    header += ["overrides", "late", "submitted", "notes"]
    rows = (
        [
            *_identity(mark),
            mark.score,
            mark.automatic,
            " ".join(remarks(mark.case.overrides)),
            "yes" if mark.case.person.late else "",
            mark.case.person.submitted,
            mark.notes,
        ]
        for mark in marks
    )
    return "\ufeff" + csv_text([header, *rows])


def _identity(mark: Mark) -> list[str | float | None]:
    return [mark.case.person.student, mark.case.person.name, mark.status]
