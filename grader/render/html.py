"""The report as one self-contained web page, with the student's code beside it if given."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from grader.engine.model.report import Location, Report
from grader.engine.text import wording
from grader.engine.text.chart import chart
from grader.engine.text.dialogue import dialogue
from grader.engine.text.difference import first_difference
from grader.engine.text.findings import Outline, outline
from grader.engine.text.visible import shortened
from grader.render.pages import environment

MAX_LISTED_LINES = 3000
MAX_LISTED_LINE_LENGTH = 400


@dataclass(frozen=True)
class Listing:
    """A file as the page shows it."""

    anchor: str
    lines: tuple[str, ...]
    left_out: int
    flagged: frozenset[int]  # the numbers of the lines that the report points at


def report_page(
    report: Report, *, student: str = "", final: str = "", sources: Mapping[str, str] | None = None
) -> str:
    """The page is ASCII, so any encoding carries it.

    `final` is the grade, where staff have changed it. `sources` maps file names to their text.
    """
    plan = outline(report)
    locations = _locations(plan)
    listings = {
        name: _listing(f"file{index}", text, {at.line for at in locations if at.file == name})
        for index, (name, text) in enumerate((sources or {}).items(), 1)
    }
    template = environment("grader.render").get_template("report.html")
    page = template.render(
        report=report,
        plan=plan,
        student=student,
        final=final,
        listings=listings,
        first_failures=_first_failures(plan),
        wording=wording,
        chart=chart,
        dialogue=dialogue,
        first_difference=first_difference,
        shortened=shortened,
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _locations(plan: Outline) -> list[Location]:
    evidence = [found.check.evidence for found in (*plan.reviews, *plan.failures)]
    located = [item.location for item in evidence if item] + [note.location for note in plan.notes]
    return [location for location in located if location]


def _listing(anchor: str, text: str, flagged: set[int]) -> Listing:
    # Not `splitlines`, which also breaks at form feeds and would number lines unlike Python.
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff").rstrip("\r\n"))
    kept = tuple(shortened(line, MAX_LISTED_LINE_LENGTH) for line in lines[:MAX_LISTED_LINES])
    listed = frozenset(number for number in flagged if 1 <= number <= len(kept))
    return Listing(anchor, kept, len(lines) - len(kept), listed)


def _first_failures(plan: Outline) -> dict[str, int]:
    """By exercise id, the number of its first failure, which its row of the table links to."""
    numbers: dict[str, int] = {}
    for number, found in enumerate(plan.failures, 1):
        numbers.setdefault(found.exercise.id, number)
    return numbers
