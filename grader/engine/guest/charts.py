"""What a matplotlib Axes shows, as a plain `Chart`. Nothing is rendered to find it out."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

Plain = dict[str, Any]
Point = tuple[float, float, str, float, float]  # x, y, x's name, and a bar's base and width
MOST_POINTS = 20_000
LONGEST_TEXT = 200
NO_LINE = ("None", "none", "", " ")


class TooMany(Exception):
    """The chart has more than MOST_POINTS."""


def chart_of(axes: Any) -> Plain:
    """Describe the axes."""
    figure = axes.figure
    titles = [axes.get_title(side) for side in ("center", "left", "right")]
    chart = {
        "titles": [text[:LONGEST_TEXT] for text in (*titles, figure.get_suptitle()) if text],
        "x_label": (axes.get_xlabel() or figure.get_supxlabel())[:LONGEST_TEXT],
        "y_label": (axes.get_ylabel() or figure.get_supylabel())[:LONGEST_TEXT],
    }
    try:
        series = [*_bars(axes), *_lines_and_dots(axes), *_pie(axes)]
        _require_few(sum(len(each["points"]) for each in series))
    except TooMany:
        return chart | {"series": [], "is_too_large": True}
    # What is plotted twice shows once.
    different = {repr((each["kind"], each["points"])): each for each in series if each["points"]}
    return chart | {"series": list(different.values())}


def _require_few(points: int) -> None:
    if points > MOST_POINTS:
        raise TooMany


def _series(kind: str, label: object, points: Sequence[Point]) -> Plain:
    name = "" if str(label).startswith("_") else str(label or "")[:LONGEST_TEXT]
    fields = ("x", "y", "name", "base", "width")
    shown = [point for point in points if math.isfinite(point[0] + point[1] + point[3] + point[4])]
    return {
        "kind": kind,
        "name": name,
        "points": [dict(zip(fields, p, strict=True)) for p in shown],
    }


def _bars(axes: Any) -> Iterator[Plain]:
    """Yield a series for each set of bars; but one for all, if no two bars share a place."""
    for kind, way, axis in (("bar", "vertical", axes.xaxis), ("barh", "horizontal", axes.yaxis)):
        groups = [c for c in axes.containers if getattr(c, "orientation", None) == way]
        _require_few(sum(map(len, groups)))
        names = _Names(axis)
        sets = [_bar_points(group, way, names) for group in groups]
        every = sorted(point for points in sets for point in points)
        places = [{point[2] or point[0] for point in points} for points in sets]
        if len(set().union(*places)) == sum(map(len, places)):
            yield _series(kind, "", every)
            continue
        kind = f"stacked {kind}" if any(point[3] for point in every) else kind
        for group, points in zip(groups, sets, strict=True):
            yield _series(kind, group.get_label(), points)


def _bar_points(group: Any, way: str, names: "_Names") -> list[Point]:
    boxes = [(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in group]
    if way == "horizontal":
        boxes = [(y, x, height, width) for x, y, width, height in boxes]
    bars = sorted((float(x + w / 2), float(h), float(y), float(abs(w))) for x, y, w, h in boxes)
    named = zip(bars, names.of([bar[0] for bar in bars], exactly=False), strict=True)
    return [(x, y, name, base, width) for (x, y, base, width), name in named]


def _lines_and_dots(axes: Any) -> Iterator[Plain]:
    """Yield each line, then all of the dots but those that only mark a line's points."""
    names = _Names(axes.xaxis)
    dots: list[Point] = []
    on_lines: set[Point] = set()
    for line in axes.lines:
        if line.get_transform() is not axes.transData:  # a rule across the chart
            continue
        points = _points(line.get_xydata(), names)
        if line.get_linestyle() not in NO_LINE and line.get_linewidth() and len(points) > 1:
            on_lines.update(points)
            yield _series("line", line.get_label(), points)
        elif str(line.get_marker()) not in (*NO_LINE, "_", "|"):  # those are an error bar's caps
            dots += points
    for collection in axes.collections:
        if isinstance(collection, import_module("matplotlib.collections").PathCollection):
            dots += _points(collection.get_offsets(), names)
    yield _series("scatter", "", sorted(set(dots) - on_lines))


def _points(pairs: Any, names: "_Names") -> list[Point]:
    _require_few(len(pairs))
    shown = [(x, y) for x, y in pairs.tolist() if None not in (x, y) and math.isfinite(x + y)]
    named = zip(shown, names.of([x for x, _ in shown], exactly=True), strict=True)
    return [(x, y, name, 0, 0) for (x, y), name in named]


def _pie(axes: Any) -> Iterator[Plain]:
    wedges = [p for p in axes.patches if isinstance(p, import_module("matplotlib.patches").Wedge)]
    names = [str(wedge.get_label())[:LONGEST_TEXT] for wedge in wedges]
    legend = axes.get_legend()
    if not any(names) and legend and len(legend.get_texts()) == len(wedges):
        names = [text.get_text()[:LONGEST_TEXT] for text in legend.get_texts()]
    percents = [float(wedge.theta2 - wedge.theta1) / 3.6 for wedge in wedges]
    yield _series("pie", "", [(0, y, name, 0, 0) for y, name in zip(percents, names, strict=True)])


class _Names:
    """What an axis calls its places: a category, a date, or a label that a tick was given."""

    def __init__(self, axis: Any) -> None:
        self._axis, self._formatter = axis, axis.get_major_formatter()

    def of(self, places: list[float], *, exactly: bool) -> list[str]:
        """Name each place, or give "". Unless `exactly`, they are sorted and may be off a tick."""
        ticker, dates = import_module("matplotlib.ticker"), import_module("matplotlib.dates")
        formatter, locator = self._formatter, self._axis.get_major_locator()
        if not places:
            return []
        if isinstance(formatter, import_module("matplotlib.category").StrCategoryFormatter):
            names = formatter.format_ticks(places)
        elif frequency := getattr(self._axis.axes, "freq", None):  # pandas counts in periods
            period = import_module("pandas").Period
            names = [period(ordinal=int(x), freq=frequency).start_time for x in places]
        elif isinstance(locator, dates.DateLocator) or isinstance(formatter, dates.DateFormatter):
            names = [f"{dates.num2date(x):%Y-%m-%d %H:%M:%S}" for x in places]
        elif isinstance(formatter, ticker.FixedFormatter) or (
            isinstance(formatter, ticker.FuncFormatter) and isinstance(locator, ticker.FixedLocator)
        ):
            ticks = [float(tick) for tick in locator()]
            labels = dict(zip(ticks, formatter.format_ticks(ticks), strict=True))
            labels = labels if exactly else _moved_to_nearest(labels, places)
            names = [labels.get(x, "") for x in places]
        else:
            return [""] * len(places)
        return [str(name).removesuffix(" 00:00:00")[:LONGEST_TEXT] for name in names]


def _moved_to_nearest(labels: dict[float, str], places: list[float]) -> dict[float, str]:
    """Give each label to the nearest place, if that is no nearer to another label."""
    ticks = sorted(labels)
    pairs = ((tick, _nearest(tick, places)) for tick in ticks)
    return {
        place: labels[tick]
        for tick, place in pairs
        if abs(place - tick) <= abs(place - _nearest(place, ticks))
    }


def _nearest(value: float, ordered: list[float]) -> float:
    at = bisect(ordered, value)
    return min(ordered[max(at - 1, 0) : at + 1], key=lambda other: abs(other - value))
