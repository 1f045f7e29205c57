"""A chart as a guest describes it."""

from grader.engine.model.plain import Plain, ShapeError, from_plain
from grader.engine.model.record import record

KINDS = {
    "bar": "upright bars",
    "barh": "bars on their sides",
    "stacked bar": "stacked upright bars",
    "stacked barh": "stacked bars on their sides",
    "line": "a line",
    "scatter": "separate dots",
    "pie": "a pie",
}


@record
class Point:
    """A point, a bar or a slice. A bar's value is `y`, whichever way it lies."""

    x: float
    y: float  # of a slice, its percentage
    name: str  # what the axis calls x, where that is not the plain number
    base: float
    width: float

    @property
    def place(self) -> str:
        """What a reader would call its x."""
        return self.name or f"{self.x:g}"


@record
class Series:
    """One line, one set of bars, one pie, or all of a chart's dots."""

    kind: str
    name: str  # in the legend
    points: tuple[Point, ...]


@record
class Chart:
    """One pair of axes with something on it."""

    titles: tuple[str, ...]  # its own first, then its figure's
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    is_too_large: bool = False

    @property
    def title(self) -> str:
        """The title that is nearest to it."""
        return self.titles[0] if self.titles else ""

    @property
    def kinds(self) -> str:
        """What it is drawn with, in words."""
        kinds = sorted({KINDS[series.kind] for series in self.series})
        return " and ".join(kinds) or "no bars, lines, dots or pie"


def read_charts(reading: Plain) -> list[Chart]:
    """Return the different charts in an instrument's reading. Raises `ShapeError`."""
    charts = from_plain(tuple[Chart, ...], reading)
    for series in (series for chart in charts for series in chart.series):
        numbers = (n for p in series.points for n in (p.x, p.y, p.base, p.width))
        if (
            series.kind not in KINDS
            or not series.points
            or not all(abs(n) < 1e309 for n in numbers)
        ):
            raise ShapeError("this is not a chart")
    return list(dict.fromkeys(charts))
