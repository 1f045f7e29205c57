"""The report as one self-contained web page, with the student's code beside it if given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.engine.model.report import Report
from grader.engine.text import wording
from grader.engine.text.findings import outline
from grader.render.listing import Homes, code_view
from grader.render.pages import environment
from grader.render.staff_notes import StaffNotes

_NO_NOTES = StaffNotes()


@dataclass(frozen=True)
class Link:
    """A way from a page for staff to another page."""

    text: str
    address: str
    relation: str  # "prev", "index" or "next"


def report_page(
    report: Report,
    *,
    student: str = "",
    staff: StaffNotes = _NO_NOTES,
    sources: Mapping[str, str] | None = None,
    homes: Homes | None = None,
    links: Sequence[Link] = (),
) -> str:
    """Return the page, in ASCII so that any encoding carries it.

    `sources` maps file names to their text. A report without exercises stands for work that
    could not be graded: its page has no score.
    """
    plan = outline(report)
    waiting = bool(plan.reviews or report.pending) and not staff.final
    template = environment("grader.render").get_template("report.html")
    page = template.render(
        report=report,
        plan=plan,
        student=student,
        staff=staff,
        held=staff.held or (wording.review_notice(report) if waiting else ""),
        code=code_view(sources or {}, report, staff.comments, homes=homes),
        links=links,
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()
