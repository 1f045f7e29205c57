"""The class on one self-contained page. The table is drawn by the browser, a part at a time."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from grader.batch.gradebook.final import FinalGrade, remarks
from grader.batch.output.figures import commonest_failures, histogram, pass_rates
from grader.batch.output.notice import label
from grader.batch.output.summary import Summary
from grader.engine.text.visible import visible
from grader.engine.text.wording import amount
from grader.render.pages import environment


def dashboard_page(summary: Summary, titles: Mapping[str, str]) -> str:
    """Return the dashboard's HTML. `titles` has each exercise's title, by its id."""
    grades = summary.grades
    labels = {grade.student.person.id: label(grade.student.person) for grade in grades}
    rows = [_row(grade, titles) for grade in grades]
    failures = commonest_failures(grades)
    template = environment("grader.batch.output").get_template("dashboard.html")
    return template.render(
        summary=summary,
        bins=histogram(summary.scores, summary.max_score),
        rates=pass_rates(grades, titles),
        failures=failures,
        pages={label(grade.student.person): quote(grade.student.page) for grade in grades},
        copies=[(labels[p.student_a], labels[p.student_b], p.similarity) for p in summary.copies],
        has_names=any(row["name"] for row in rows),
        has_times=any(grade.student.person.submitted for grade in grades),
        has_overrides=any(grade.overrides for grade in grades),
        data={
            "students": rows,
            "failures": [failure.students for failure in failures],
        },
        amount=amount,
    )


def _row(grade: FinalGrade, titles: Mapping[str, str]) -> dict[str, Any]:
    student, person = grade.student, grade.student.person
    parts = grade.scorecard.parts if grade.scorecard else ()
    return {
        "student": visible(person.id),
        "name": visible(person.name),
        "aliases": visible(" ".join(person.ids.values())),
        "status": grade.status,
        "score": grade.score,
        "automatic": grade.automatic,
        "late": person.late,
        "submitted": visible(person.submitted),
        "notes": visible(" ".join([grade.notes, *remarks(grade.overrides)]).strip()),
        "page": quote(student.page),
        "scores": [grade.by_exercise.get(name) for name in titles],
        "verdicts": "".join(_verdict(part.status, part.counted) for part in parts),
    }


def _verdict(status: str, counted: bool) -> str:
    """Return a verdict as one letter, to keep the page small. A u is unstarted or not counted."""
    return {"passed": "p", "failed": "f", "needs_review": "r"}.get(status, "u") if counted else "u"
