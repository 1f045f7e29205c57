"""The class on one self-contained page. The table is drawn by the browser, a part at a time."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from grader.batch.figures import commonest_failures, histogram, pass_rates
from grader.batch.marks import Mark, remarks
from grader.batch.summary import Summary
from grader.engine.text.visible import visible
from grader.engine.text.wording import amount
from grader.render.pages import environment


def dashboard_page(summary: Summary, titles: Mapping[str, str]) -> str:
    """`titles` has each exercise's title, by its id."""
    marks = summary.marks
    failures = commonest_failures(marks)
    template = environment("grader.batch").get_template("dashboard.html")
    return template.render(
        summary=summary,
        bins=histogram(summary.scores, summary.max_score),
        rates=pass_rates(marks, titles),
        failures=failures,
        has_names=any(mark.case.person.name for mark in marks),
        has_times=any(mark.case.person.submitted for mark in marks),
        has_overrides=any(mark.case.overrides for mark in marks),
        data={
            "students": [_row(mark, titles) for mark in marks],
            "failures": [failure.students for failure in failures],
        },
        amount=amount,
    )


def _row(mark: Mark, titles: Mapping[str, str]) -> dict[str, Any]:
    case, person = mark.case, mark.case.person
    parts = mark.outcome.parts if mark.outcome else ()
    return {
        "student": visible(person.student),
        "name": visible(person.name),
        "status": mark.status,
        "score": mark.score,
        "automatic": mark.automatic,
        "late": person.late,
        "submitted": visible(person.submitted),
        "notes": visible(" ".join([mark.notes, *remarks(case.overrides)]).strip()),
        "page": quote(case.page) if mark.outcome else "",
        "scores": [mark.by_exercise.get(name) for name in titles],
        "verdicts": "".join(_verdict(part.status, part.counted) for part in parts),
    }


def _verdict(status: str, counted: bool) -> str:
    """One letter each keeps a page of thousands small. A u is unstarted or not counted."""
    return {"passed": "p", "failed": "f", "needs_review": "r"}.get(status, "u") if counted else "u"
