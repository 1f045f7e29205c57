"""Each student's four files: the report for them and the report for staff, as HTML and JSON."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.batch.marks import Case, Mark, mark_of, remarks
from grader.batch.outcome import Outcome
from grader.engine.intake.decoding import decode_source
from grader.engine.intake.submission import Submission
from grader.engine.model.report import Note, Report
from grader.engine.text.wording import points
from grader.render.staff_notes import StaffNotes

FOLDERS = ("feedback", "staff")
MAX_NAME_BYTES = 80
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def page_names(students: Sequence[str]) -> dict[str, str]:
    """File names that are safe and distinct on every system: the id itself, where it can be."""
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
    return [f"{folder}/{page}.{kind}" for folder in FOLDERS for kind in ("html", "json")]


def report_path(page: str) -> str:
    """The report exactly as `grader check --format json` gives it."""
    return f"staff/{page}.json"


def render_pages(
    case: Case, report: Report, outcome: Outcome, submission: Submission
) -> dict[str, str]:
    from grader.render.html import report_page
    from grader.render.json import report_json

    person = case.person
    student = f"{person.name} ({person.student})" if person.name else person.student
    mark = mark_of(case, outcome)
    decisions, final = _decisions(mark), _final(mark, outcome)
    for_student = _noted(report.for_students(), decisions)
    for_staff = _noted(report, [*case.doubts, *decisions, *case.notes])
    sources = {name: decode_source(data) for name, data in _readable(submission).items()}
    texts = [
        report_page(for_student, student=student, staff=StaffNotes(final)),
        report_json(for_student, final_status=mark.status, final_score=mark.score),
        report_page(for_staff, student=student, staff=StaffNotes(final), sources=sources),
        report_json(report),
    ]
    return dict(zip(page_paths(case.page), texts, strict=True))


def _final(mark: Mark, outcome: Outcome) -> str:
    if mark.score is None or mark.score == mark.automatic:
        return "Excused" if mark.status == "excused" else ""
    return f"{points(mark.score)} / {points(outcome.max_score)}"


def _decisions(mark: Mark) -> list[str]:
    lines = remarks(mark.case.overrides)
    if mark.status == "needs_review" and mark.case.doubts:
        lines.append("This score is not final: the staff need to look at the files handed in.")
    return lines


def _noted(report: Report, messages: Sequence[str]) -> Report:
    return replace(report, notes=(*map(Note, messages), *report.notes))


def _readable(submission: Submission) -> dict[str, bytes]:
    """The Python files; or, where none is named so, whatever was graded in their place."""
    files = submission.files
    return {name: data for name, data in files.items() if ".py" in name.lower()} or files
