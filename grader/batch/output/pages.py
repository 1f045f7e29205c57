"""Each student's four files: the report for them and the report for staff, as HTML and JSON."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from posixpath import basename
from urllib.parse import quote

from grader.batch.download.handin import Person
from grader.batch.gradebook.final import GRADER_FAILED, FinalGrade, Student, final_grade, remarks
from grader.batch.run.scorecard import Scorecard, blank_report, full_marks
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key
from grader.engine.model.report import Note, Report
from grader.engine.text.wording import points
from grader.intake.fingerprint import hash_of
from grader.render.staff_notes import Comment, RubricMark, StaffNotes

FOLDERS = ("feedback", "staff")
MAX_NAME_BYTES = 80
SHARED = "Your team gets one grade, for the work that your partner handed in."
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
            name += "~" + hash_of(student)[:10]
        names[student] = name
    return names


def page_paths(page: str) -> list[str]:
    """Return the paths of a student's four files in the output folder."""
    return [f"{folder}/{page}.{kind}" for folder in FOLDERS for kind in ("html", "json")]


def feedback_path(page: str) -> str:
    """Return the path of the web page that is for the student."""
    return f"feedback/{page}.html"


def report_path(page: str) -> str:
    """Return the path of the report that is exactly what `grader check --format json` gives."""
    return f"staff/{page}.json"


def render_pages(
    key: Key, student: Student, report: Report, scorecard: Scorecard, submission: Submission
) -> dict[str, str]:
    """Return the text of each of a graded student's files, by its path."""
    from grader.render.json import report_json

    grade = final_grade(student, scorecard)
    notes = _as_notes(staff_notes(key, grade))
    for_student = replace(report, notes=(*notes, *report.notes)).for_students()
    return {
        **_web_pages(key, grade, report, submission),
        f"feedback/{student.page}.json": report_json(
            for_student, final_status=grade.status, final_score=grade.score
        ),
        report_path(student.page): report_json(report),
    }


def ungraded_pages(key: Key, grade: FinalGrade) -> dict[str, str]:
    """Return the two web pages of a student who has no report, by their paths."""
    return _web_pages(key, grade, no_report(key), Submission({}))


def no_report(key: Key) -> Report:
    """Return what stands in for the report on work that could not be graded."""
    return replace(blank_report(key), exercises=(), seed=None)


def staff_notes(key: Key, grade: FinalGrade) -> StaffNotes:
    """Return all that a student is told beside their report."""
    final = "Excused" if grade.status == "excused" else ""
    if grade.score is not None and (grade.score != grade.automatic or key.rubric):
        final = f"{points(grade.score)} / {points(full_marks(blank_report(key)))}"
    decided = grade.student.decided
    said = [SHARED] if decided.partner else []
    comments = (*map(Comment, (*said, *remarks(grade.overrides))), *decided.comments)
    return StaffNotes(final, _why_not_final(grade), comments, _rubric(grade), grade.changed_scores)


def heading(person: Person) -> str:
    """Return whose page it is."""
    return f"{person.name} ({person.id})" if person.name else person.id


def listed_sources(key: Key, submission: Submission) -> dict[str, str]:
    """Return the text of the student's own Python files, or else of what stood in for them."""
    handed_out = {*key.provided, *(f"{name}.py" for name in key.testers)}
    own = [name for name in submission.files if basename(name) not in handed_out]
    return {name: submission.code(name) for name in list(filter(submission.is_code, own)) or own}


def may_see_code(grade: FinalGrade) -> bool:
    """Whether feedback lists the code. It does not while it may be in doubt whose code that is."""
    is_in_doubt = grade.student.doubts and not grade.student.decided.accepted
    return not (grade.status == "needs_review" and is_in_doubt)


def _rubric(grade: FinalGrade) -> tuple[RubricMark, ...]:
    """Return the marks as overrides leave them. Unmarked items go once nothing waits for them."""
    marks = [
        replace(mark, score=grade.by_exercise.get(item, mark.score))
        for item, mark in grade.student.decided.rubric.items()
    ]
    return tuple(m for m in marks if m.score is not None or grade.status == "needs_review")


def _why_not_final(grade: FinalGrade) -> str:
    """Tell the student why their score is not final; "" if it is.

    The staff's own reasons may quote a hidden check or another student, so they stay out.
    """
    if grade.status == "not_graded":
        reason = "" if grade.problem.startswith(GRADER_FAILED) else grade.problem
        return f"This work could not be graded, which is not a 0. {reason} Ask the staff about it."
    if grade.status != "needs_review":
        return ""
    if grade.awaits_marks:
        return "This score is not final: the staff have yet to mark part of it by hand."
    return "This score is not final: the staff have yet to look at this work."


def _web_pages(
    key: Key, grade: FinalGrade, report: Report, submission: Submission
) -> dict[str, str]:
    from grader.render.html import Link, report_page
    from grader.render.listing import homes_of

    student = grade.student
    staff, sources = staff_notes(key, grade), listed_sources(key, submission)
    page = partial(report_page, student=heading(student.person), homes=homes_of(key, submission))
    links = [
        Link("Previous student", f"{quote(student.previous_page)}.html", "prev"),
        Link("The class", "../index.html", "index"),
        Link("Next student", f"{quote(student.next_page)}.html", "next"),
    ]
    notes = [note for note in (*student.doubts, *student.notes) if note not in grade.reason]
    return {
        feedback_path(student.page): page(
            report.for_students(), staff=staff, sources=sources if may_see_code(grade) else {}
        ),
        f"staff/{student.page}.html": page(
            _noted(report, notes),
            staff=replace(staff, held=grade.reason),
            sources=sources,
            links=links,
        ),
    }


def _as_notes(staff: StaffNotes) -> list[Note]:
    """Put what the staff say in the form that the JSON report has for it."""
    notes = [Note(comment.text, comment.location) for comment in staff.comments]
    for mark in staff.rubric:
        if mark.score is not None:
            given = f"{mark.title}: {points(mark.score)} / {points(mark.max_score)}."
            notes.append(Note(f"{given} {mark.comment}".strip()))
    return [*notes, Note(staff.held)] if staff.held else notes


def _noted(report: Report, messages: Sequence[str]) -> Report:
    return replace(report, notes=(*map(Note, filter(None, messages)), *report.notes))
