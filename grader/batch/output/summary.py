"""What a finished batch has to say, and the closing summary that says it in the terminal."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from grader.batch.gradebook.final import FinalGrade, Standing
from grader.batch.output.folder import DASHBOARD, FEEDBACK, GRADES, SIMILARITY
from grader.batch.output.notice import Notice, label
from grader.batch.run.last_run import LastRun
from grader.engine.text.visible import one_line, shortened
from grader.engine.text.wording import amount, points
from grader.similarity.compare import Pair

MAX_LINES_SHOWN = 20
MAX_LINE_LENGTH = 300


@dataclass(frozen=True)
class Summary:
    """The whole class after a run."""

    title: str
    layout: str
    max_score: float
    grades: tuple[FinalGrade, ...]
    reused: int
    notices: tuple[Notice, ...]
    gradebook: str = ""
    copies: tuple[Pair, ...] = ()  # the likely ones

    @property
    def scores(self) -> list[float]:
        """The final scores."""
        return [grade.score for grade in self.grades if grade.score is not None]

    @property
    def counts(self) -> str:
        """How many students have each status, as a phrase."""
        counts = Counter(grade.status for grade in self.grades)
        order = get_args(Standing)
        phrase = ", ".join(f"{counts[each]} {spoken(each)}" for each in order if each in counts)
        return phrase if counts["needs_review"] == 1 else phrase.replace("needs", "need")

    @property
    def averages(self) -> str:
        """The mean and the median, as a sentence; empty without scores."""
        if not (scores := self.scores):
            return ""
        mean, median = round(statistics.fmean(scores), 1), round(statistics.median(scores), 1)
        return f"Mean {points(mean)}, median {points(median)}, out of {points(self.max_score)}."


def spoken(status: str) -> str:
    """Return a status as words."""
    return status.replace("_", " ")


def grade_text(grade: FinalGrade) -> str:
    """Return the final score, or the status where there is none."""
    return spoken(grade.status) if grade.score is None else points(grade.score)


def attention(grades: Sequence[FinalGrade]) -> list[Notice]:
    """List the students without a score, the zeros, and any weakness of the sandbox."""

    def having(status: str) -> tuple[str, ...]:
        found = (each for each in grades if each.status == status and not each.awaits_marks)
        return tuple(f"{label(each.student.person)}: {each.reason}" for each in found)

    lacking = Counter(
        m.scorecard.unprotected for m in grades if m.scorecard and m.scorecard.unprotected
    )
    weak = tuple(
        f"{amount(count, 'submission')} ran without protection of {', '.join(names)}"
        for names, count in lacking.items()
    )
    unmarked = sum(grade.awaits_marks for grade in grades)
    waiting = (
        (f"{amount(unmarked, 'student')}; mark them with `grader review`",) if unmarked else ()
    )
    zeros = [g for g in grades if g.score == g.automatic == 0 and not g.overrides]
    return [
        Notice("The sandbox was weaker than full; see `grader doctor`", weak),
        Notice("Not graded", having("not_graded")),
        Notice("Needs review", having("needs_review")),
        Notice("No grade until the rubric is marked", waiting),
        Notice("Scored 0", tuple(map(_why_zero, zeros))),
    ]


def _why_zero(grade: FinalGrade) -> str:
    failures = grade.scorecard.failures if grade.scorecard else ()
    why = failures[0].message if failures else "None of the exercises was started."
    return f"{label(grade.student.person)}: {why}"


def changes(grades: Sequence[FinalGrade], last: LastRun) -> Notice:
    """List the grades that differ from the last run's."""
    before = last.grades
    now = {grade.student.person.id: grade for grade in grades}
    lines = [
        f"{label(grade.student.person)}: {before[student]} -> {grade_text(grade)}"
        for student, grade in now.items()
        if student in before and before[student] != grade_text(grade)
    ]
    for student, grade in now.items():
        shown = last.shown.get(student)
        is_new_code = shown and shown.code not in (None, grade.student.code)
        if (
            is_new_code
            and grade.score is not None
            and any(o.deduction for o in grade.student.overrides)
        ):
            lines.append(f"{label(grade.student.person)}: new code, but the deduction stands")
    absent = {student for student, shown in last.shown.items() if shown.code == ""}
    for student in (student for student in before if student not in now):
        where = "listed under this id" if student in absent else "in the download"
        lines.append(f"{student}: {before[student]} -> no longer {where}")
    return Notice("Changed since the last run", tuple(lines))


def summary_text(summary: Summary, folder: Path) -> str:
    """Return the closing summary for the terminal."""
    students = amount(len(summary.grades), "student")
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
    lines.append(f"Feedback:  {folder / FEEDBACK}")
    if summary.copies:
        lines.append(
            f"Similar:   {folder / SIMILARITY} ({amount(len(summary.copies), 'pair')} to look at)"
        )
    lines.append(f"Review:    grader review {folder}")
    return "".join(f"{one_line(line)}\n" for line in lines)
