"""Scales a distribution for drawing, in text or on a page."""

from collections.abc import Sequence

from grader.engine.model.record import record
from grader.engine.model.report import Bar

MAX_ROWS = 16


@record
class Row:
    """One outcome's counts, as text and as the lengths of its bars."""

    label: str
    observed: str
    expected: str
    observed_length: float  # from 0 to 1
    expected_length: float


@record
class Chart:
    """The rows to draw, and the number of outcomes that there was no room for."""

    rows: tuple[Row, ...]
    left_out: int


def chart(bars: Sequence[Bar]) -> Chart:
    """Scale the bars. If there are too many, keep those furthest from what was expected."""
    furthest = sorted(range(len(bars)), key=lambda i: -abs(bars[i].observed - bars[i].expected))
    kept = [bars[index] for index in sorted(furthest[:MAX_ROWS])]
    longest = max((max(bar.observed, bar.expected) for bar in kept), default=0) or 1
    rows = tuple(
        Row(
            bar.label,
            f"{bar.observed:,}",
            f"{bar.expected:,.0f}" if bar.expected >= 10 else f"{bar.expected:.2g}",
            bar.observed / longest,
            bar.expected / longest,
        )
        for bar in kept
    )
    return Chart(rows, len(bars) - len(kept))
