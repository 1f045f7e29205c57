"""Feedback as a Python file: the report in comments, then the code with the staff's comments."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.engine.model.report import Report
from grader.engine.text import wording
from grader.engine.text.report import report_text
from grader.engine.text.style import WIDTH
from grader.engine.text.visible import one_line, visible
from grader.render.listing import MAX_LISTED_LINES, source_lines
from grader.render.staff_notes import StaffNotes


def commented_code(
    report: Report, *, student: str, staff: StaffNotes, sources: Mapping[str, str]
) -> str:
    """Return what `report_page` shows, for an LMS that names feedback after the student's file."""
    parts = [_as_comment("\n".join(_summary(report, student, staff)))]
    for name, text in sources.items():
        remarks = defaultdict(list)
        for comment in staff.comments:
            if comment.file == name:
                remarks[comment.line].append(comment.text)
        parts.append("\n" + _as_comment(f"===== Your {one_line(name)} ====="))
        lines = source_lines(text)
        for number, line in enumerate(lines[:MAX_LISTED_LINES], 1):
            parts.append(visible(line))
            parts += [_as_comment(f"^^^ {remark}") for remark in remarks.get(number, ())]
        if (left_out := len(lines) - MAX_LISTED_LINES) > 0:
            parts.append(_as_comment(f"{wording.amount(left_out, 'more line')} not shown."))
    return "\n".join(parts) + "\n"


def _summary(report: Report, student: str, staff: StaffNotes) -> Iterator[str]:
    score = staff.final or (wording.total(report) if report.exercises else "Not graded")
    yield f"{one_line(report.title or report.assignment)}: feedback for {one_line(student)}"
    yield f"Score: {score}" + (" (not final)" if staff.held or _waits(report, staff) else "")
    yield from _wrapped(staff.held)
    if staff.rubric:
        yield "\nMarked by the staff:"
    for mark in staff.rubric:
        earned = "not marked yet" if mark.score is None else wording.points(mark.score)
        yield f"  {one_line(mark.title)}: {earned} / {wording.points(mark.max_score)}"
        yield from _wrapped(mark.comment, "    ")
    if staff.comments:
        yield "\nComments:"
    for comment in staff.comments:
        place = f"{comment.file}, line {comment.line}: " if comment.file else ""
        yield from _wrapped(place + comment.text, "  ")
    if report.exercises:
        yield "\n" + report_text(replace(report, title="The automatic checks"))
    else:
        yield from (line for note in report.notes for line in _wrapped(note.message))


def _wrapped(text: str, margin: str = "") -> Iterator[str]:
    """Wrap what the staff wrote. Unlike a report's prose, it is never cut short."""
    for paragraph in text.splitlines():
        yield from textwrap.wrap(paragraph, WIDTH, initial_indent=margin, subsequent_indent=margin)


def _waits(report: Report, staff: StaffNotes) -> bool:
    return bool(report.pending) and not staff.final


def _as_comment(text: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in visible(text).rstrip().split("\n"))
