"""Each student's four files: the report for them and the report for staff, as HTML and JSON."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.batch.gradebook.final import FinalGrade, Student, final_grade, remarks
from grader.batch.run.scorecard import Scorecard
from grader.engine.intake.submission import Submission
from grader.engine.model.report import Note, Report
from grader.engine.text.wording import points
from grader.render.staff_notes import StaffNotes

FOLDERS = ("feedback", "staff")
MAX_NAME_BYTES = 80
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def page_names(students: Sequence[str]) -> dict[str, str]:
    """Give each id a file name that is safe and distinct everywhere: itself, where it can be."""
    uses = Counter(student.casefold() for student in students)
    names = {}
    for student in students:
        name = re.sub(r"[^\w .@-]|^[ .@-]|[ .]$", "_", student)
        name = name.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        name = f"_{name}" if _DEVICE.fullmatch(name) else name
        if name != student or uses[student.casefold()] > 1:
            name += "~" + hashlib.sha256(ascii(student).encode()).hexdigest()[:10]
        names[student] = name
    return names


def page_paths(page: str) -> list[str]:
    """Return the paths of a student's four files in the output folder."""
    return [f"{folder}/{page}.{kind}" for folder in FOLDERS for kind in ("html", "json")]


def report_path(page: str) -> str:
    """Return the path of the report that is exactly what `grader check --format json` gives."""
    return f"staff/{page}.json"


def render_pages(
    student: Student, report: Report, scorecard: Scorecard, submission: Submission
) -> dict[str, str]:
    """Return the text of each of a student's files, by its path."""
    from grader.render.html import report_page
    from grader.render.json import report_json

    person = student.person
    who = f"{person.name} ({person.id})" if person.name else person.id
    grade = final_grade(student, scorecard)
    decisions, final = _decisions(grade), _final(grade, scorecard)
    for_student = _noted(report.for_students(), decisions)
    for_staff = _noted(report, [*student.doubts, *decisions, *student.notes])
    sources = {name: submission.code(name) for name in _readable(submission)}
    texts = [
        report_page(for_student, student=who, staff=StaffNotes(final)),
        report_json(for_student, final_status=grade.status, final_score=grade.score),
        report_page(for_staff, student=who, staff=StaffNotes(final), sources=sources),
        report_json(report),
    ]
    return dict(zip(page_paths(student.page), texts, strict=True))


def _final(grade: FinalGrade, scorecard: Scorecard) -> str:
    if grade.score is None or grade.score == grade.automatic:
        return "Excused" if grade.status == "excused" else ""
    return f"{points(grade.score)} / {points(scorecard.max_score)}"


def _decisions(grade: FinalGrade) -> list[str]:
    lines = remarks(grade.student.overrides)
    if grade.status == "needs_review" and grade.automatic is not None:
        lines.append("This score is not final: the staff need to look at the files handed in.")
    return lines


def _noted(report: Report, messages: Sequence[str]) -> Report:
    return replace(report, notes=(*map(Note, messages), *report.notes))


def _readable(submission: Submission) -> dict[str, bytes]:
    """The Python files; or, where none is named so, whatever was graded in their place."""
    files = submission.files
    return {name: data for name, data in files.items() if submission.is_code(name)} or files
