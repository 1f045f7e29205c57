"""The class as two CSV files: the scores for programs, and what lies behind them for people."""

from collections.abc import Sequence

from grader.batch.gradebook.final import FinalGrade, remarks
from grader.batch.gradebook.tables import csv_text


def grades_csv(grades: Sequence[FinalGrade], exercises: Sequence[str], max_score: float) -> str:
    """Return grades.csv: each student's status, score and exercises."""
    header = ["student", "name", "status", "score", "max_score", *exercises]
    rows = (
        [*_identity(grade), grade.score, max_score, *map(grade.by_exercise.get, exercises)]
        for grade in grades
    )
    return csv_text([header, *rows])


def details_csv(grades: Sequence[FinalGrade]) -> str:
    """Return details.csv, with the byte order mark that Excel needs to show accents."""
    header = ["student", "name", "status", "score", "automatic_score"]
    header += ["overrides", "late", "submitted", "notes"]
    rows = (
        [
            *_identity(grade),
            grade.score,
            grade.automatic,
            " ".join(remarks(grade.overrides)),
            "yes" if grade.student.person.late else "",
            grade.student.person.submitted,
            grade.notes,
        ]
        for grade in grades
    )
    return "\ufeff" + csv_text([header, *rows])


def _identity(grade: FinalGrade) -> list[str | float | None]:
    return [grade.student.person.id, grade.student.person.name, grade.status]
