"""One page for the instructor: what to teach again. It names no student."""

from collections import Counter
from dataclasses import dataclass

from flask import Blueprint, Response, request

from grader.engine.model.report import Report
from grader.render.pages import environment
from grader.review.desk import Desk
from grader.review.examples import example_of
from grader.review.excerpts import Excerpt, anonymous, without_name
from grader.review.mistakes import Mistake
from grader.review.web.rendering import BOTH, Page, current_desk, render

MOST_MISTAKES = 8
NEARLY_EVERYONE = 0.6  # of those who attempted the check

blueprint = Blueprint("teaching", __name__)


@dataclass(frozen=True)
class Lesson:
    """A common mistake, with nothing in it that says whose the example is."""

    function: str
    count: int
    summary: str
    advice: str
    excerpt: Excerpt | None


@dataclass(frozen=True)
class HardCheck:
    """A check that most of those who attempted it failed."""

    function: str
    check: str
    failed: int
    attempted: int


@blueprint.route("/teach", methods=BOTH)
def page() -> Page | Response:
    """Show the commonest mistakes and the hardest checks; with `?save`, as a file to send on."""
    desk = current_desk()
    common = [mistake for mistake in desk.mistakes.values() if mistake.is_shared]
    found = (desk.classroom.reports.get(grade.student.person.id) for grade in desk.authors())
    reports = list(filter(None, found))
    values = {
        "lessons": [_lesson(desk, mistake) for mistake in common[:MOST_MISTAKES]],
        "hard": _hard_checks(reports),
        "size": len(reports),
    }
    if "save" not in request.args:
        return render("teach.html", **values)
    template = environment("grader.review").get_template("teach_file.html")
    saved = template.render(title=desk.classroom.title, **values)
    return Response(saved, headers={"Content-Disposition": "attachment; filename=teach-again.html"})


def _hard_checks(reports: list[Report]) -> list[HardCheck]:
    counts = Counter(
        (exercise.id, check.function, check.name, check.status)
        for report in reports
        for exercise in report.exercises
        for check in exercise.checks
    )
    failing = [
        HardCheck(function, name, count, count + counts[exercise, function, name, "passed"])
        for (exercise, function, name, status), count in counts.most_common()
        if status == "failed" and count > 1
    ]
    return [each for each in failing if each.failed >= NEARLY_EVERYONE * each.attempted]


def _lesson(desk: Desk, mistake: Mistake) -> Lesson:
    fault, person = mistake.fault, desk.grades[mistake.example].student.person
    excerpt = example_of(desk.classroom, mistake, mistake.example).excerpt
    return Lesson(
        function=fault.function,
        count=len(mistake.faults),
        summary=without_name(fault.summary, person),
        advice=without_name(fault.advice, person),
        excerpt=anonymous(excerpt, person) if excerpt else None,
    )
