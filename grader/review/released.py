"""Reads a folder that release 1.0 graded, whose store has neither the class list nor the code."""

import csv
from html.parser import HTMLParser
from pathlib import Path

from grader.batch.download.handin import Person
from grader.batch.gradebook.final import FinalGrade, Student, final_grade
from grader.batch.gradebook.overrides import Override
from grader.batch.output.folder import DETAILS
from grader.batch.output.pages import page_names
from grader.batch.run.store import Store
from grader.engine.errors import GraderError
from grader.engine.intake.submission import Submission
from grader.intake.fingerprint import code_fingerprint

_COLUMNS = {"name", "status", "score", "automatic_score", "overrides", "late", "submitted", "notes"}


def read_released(folder: Path, store: Store) -> tuple[list[FinalGrade], dict[str, Submission]]:
    """Return the grades from the folder's table, and the code from its pages for the staff."""
    students = list(store.last_run().grades)
    with (folder / DETAILS).open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = list(csv.DictReader(file))
    if len(rows) != len(students) or not all(row.keys() >= _COLUMNS for row in rows):
        raise GraderError(f"{folder / DETAILS} has been changed; run `grader batch` again")
    pages, grades, submissions = page_names(students), [], {}
    by_id = {row.get("student", "").removeprefix("'"): row for row in rows}
    for name in students:
        row = by_id.get(name.removeprefix("'"))
        if row is None:
            raise GraderError(f"{folder / DETAILS} has lost {name}; run `grader batch` again")
        listed = _listed_code(folder / "staff" / f"{pages[name]}.html")
        scorecard = store.last_scorecard(name) if listed.files else None
        is_doubted = row["status"] == "needs_review" and bool(row["automatic_score"])
        student = Student(
            Person(name, row["name"], submitted=row["submitted"], late=bool(row["late"])),
            pages[name],
            overrides=_overrides(row),
            doubts=(row["notes"],) if is_doubted else (),
            code=code_fingerprint(listed),
        )
        grades.append(final_grade(student, scorecard, "" if scorecard else row["notes"]))
        submissions[name] = listed
    return grades, submissions


def _overrides(row: dict[str, str]) -> tuple[Override, ...]:
    """Return one override with the effect that the student's rows of the file had together."""
    if row["status"] == "excused":
        return (Override(excused=True),)
    if not row["overrides"] or not row["score"]:
        return ()
    try:
        score, automatic = float(row["score"]), float(row["automatic_score"] or "nan")
    except ValueError:
        raise GraderError(f"{DETAILS} has been changed; run `grader batch` again") from None
    if not row["automatic_score"] or "From the staff: score set" in row["overrides"]:
        return (Override(score=score),)
    return (Override(bonus=max(0, score - automatic), deduction=max(0, automatic - score)),)


def _listed_code(page: Path) -> Submission:
    listings = _Listings()
    if page.is_file():
        listings.feed(page.read_text("utf-8", "replace"))
    return Submission({name: "\n".join(lines).encode() for name, lines in listings.files.items()})


class _Listings(HTMLParser):
    """Collects the files in a page's `aside`: a heading for each, and a list item for each line."""

    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, list[str]] = {}
        self._in_aside = False
        self._name = self._text = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._in_aside |= tag == "aside"
        self._text = ""

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        if self._in_aside and tag == "h2":
            self._name = self._text
        elif self._in_aside and tag == "li":
            self.files.setdefault(self._name, []).append(self._text)
