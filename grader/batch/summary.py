"""What a finished batch has to say, and the closing summary that says it in the terminal."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from grader.batch.marks import Mark, Standing
from grader.batch.notice import Notice, label
from grader.batch.output import DASHBOARD, GRADES
from grader.batch.store import LastRun
from grader.engine.text.visible import one_line, shortened
from grader.engine.text.wording import amount, points

MAX_LINES_SHOWN = 20
MAX_LINE_LENGTH = 300


@dataclass(frozen=True)
class Summary:
    title: str
    layout: str
    max_score: float
    marks: tuple[Mark, ...]
    reused: int
    notices: tuple[Notice, ...]
    gradebook: str = ""

    @property
    def scores(self) -> list[float]:
        return [mark.score for mark in self.marks if mark.score is not None]

    @property
    def counts(self) -> str:
        counts = Counter(mark.status for mark in self.marks)
        order = get_args(Standing)
        return ", ".join(f"{counts[each]} {spoken(each)}" for each in order if each in counts)

    @property
    def averages(self) -> str:
        if not (scores := self.scores):
            return ""
        mean, median = round(statistics.fmean(scores), 1), round(statistics.median(scores), 1)
        return f"Mean {points(mean)}, median {points(median)}, out of {points(self.max_score)}."


def spoken(status: str) -> str:
    return status.replace("_", " ")


def grade_text(mark: Mark) -> str:
    return spoken(mark.status) if mark.score is None else points(mark.score)


def attention(marks: Sequence[Mark]) -> list[Notice]:
    def having(status: str) -> tuple[str, ...]:
        return tuple(f"{label(m.case.person)}: {m.reason}" for m in marks if m.status == status)

    lacking = Counter(m.outcome.unprotected for m in marks if m.outcome and m.outcome.unprotected)
    weak = tuple(
        f"{amount(count, 'submission')} ran without protection of {', '.join(names)}"
        for names, count in lacking.items()
    )
    return [
        Notice("The sandbox was weaker than full; see `grader doctor`", weak),
        Notice("Not graded", having("not_graded")),
        Notice("Needs review", having("needs_review")),
    ]


def remembered(marks: Sequence[Mark], assignment: str, overrides: Path | None) -> LastRun:
    """What the next run needs, to say what changed."""
    by_student = {mark.case.person.student: mark for mark in marks}
    return LastRun(
        assignment,
        str(overrides.resolve()) if overrides else "",
        {student: grade_text(mark) for student, mark in by_student.items()},
        {
            student: mark.automatic
            for student, mark in by_student.items()
            if mark.case.overrides and mark.automatic is not None
        },
    )


def changes(marks: Sequence[Mark], last: LastRun) -> Notice:
    before = last.grades
    now = {mark.case.person.student: mark for mark in marks}
    lines = [
        f"{label(mark.case.person)}: {before[student]} -> {grade_text(mark)}"
        for student, mark in now.items()
        if student in before and before[student] != grade_text(mark)
    ]
    for student, mark in now.items():
        old, new = last.automatic.get(student), mark.automatic
        if old is not None and new not in (None, old) and before[student] == grade_text(mark):
            moved = f"the automatic score went from {points(old)} to {points(new or 0)}"
            lines.append(f"{label(mark.case.person)}: {moved}, but the override stands")
    lines += [
        f"{student}: {grade} -> no longer in the download"
        for student, grade in before.items()
        if student not in now
    ]
    return Notice("Changed since the last run", tuple(lines))


def summary_text(summary: Summary, folder: Path) -> str:
    students = amount(len(summary.marks), "student")
    lines = [f"{summary.title}: {students} ({summary.layout}): {summary.counts}."]
    lines += [summary.averages] * bool(summary.averages)
    lines += [f"{amount(summary.reused, 'result')} kept from earlier runs."] * bool(summary.reused)
    for notice in summary.notices:
        lines += ["", f"{notice.title}:"]
        lines += [f"  {shortened(ln, MAX_LINE_LENGTH)}" for ln in notice.lines[:MAX_LINES_SHOWN]]
        if (rest := len(notice.lines) - MAX_LINES_SHOWN) > 0:
            lines.append(f"  and {rest} more, listed in {DASHBOARD}")
    lines += ["", f"Grades:    {folder / GRADES}", f"Dashboard: {folder / DASHBOARD}"]
    lines += [f"Gradebook: {summary.gradebook}"] * bool(summary.gradebook)
    return "".join(f"{one_line(line)}\n" for line in lines)
