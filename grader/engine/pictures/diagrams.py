"""Pictures of charts: their data and their words, with none of their styling."""

import cmath
import math
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from grader.engine.model.picture import HEIGHT, WIDTH, Picture, Stroke, Text
from grader.engine.pictures.chart import Chart, Point, Series

LEFT, RIGHT, TOP, BOTTOM = 62, WIDTH - 28, 30, HEIGHT - 42
RADIUS = 72
MOST_SHOWN = 400  # points of a series
MOST_SERIES = 12
MOST_NAMES = 12
LETTER_WIDTH = 6.5
Parts = tuple[list[Stroke], list[Text]]
Item = TypeVar("Item")


def diagram(chart: Chart, wrong: Collection[Point] = (), parts: Collection[str] = ()) -> Picture:
    """Picture the chart, with the `wrong` points and the texts named in `parts` marked."""
    series = chart.series[:MOST_SERIES]
    pies = [each for each in series if each.kind == "pie"]
    strokes, texts = _pie(pies[0], wrong) if pies else _on_axes(series, wrong)
    for part, x, y in (
        ("title", WIDTH / 2, 18),
        ("x_label", (LEFT + RIGHT) / 2, HEIGHT - 8),
        ("y_label", 14, (TOP + BOTTOM) / 2),
    ):
        if words := getattr(chart, part) or ("(missing)" if part in parts else ""):
            is_y = part == "y_label"
            words = _cut(words, 30 if is_y else 44)
            texts.append(Text(x, y, words, "upright" if is_y else "middle", part in parts))
    return Picture(tuple(strokes), tuple(texts))


class _Scale:
    """Takes values to places on the page."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        self.ends = sorted({min(values), max(values)})
        self._start, self._room = start, end - start

    def __call__(self, value: float) -> float:
        low, high = self.ends[0] / 2, self.ends[-1] / 2  # halved, so that nothing overflows
        share = (value / 2 - low) / (high - low) if high > low else 0.5
        return round(self._start + self._room * (0.03 + 0.94 * share), 1)


def _on_axes(series: Sequence[Series], wrong: Collection[Point]) -> Parts:
    strokes = [Stroke("axis", (LEFT, TOP, LEFT, BOTTOM, RIGHT, BOTTOM))]
    if not (points := [point for each in series for point in each.points]):
        return strokes, []
    lies = series[0].kind.endswith("barh")
    across, up = (LEFT, RIGHT), (BOTTOM, TOP)
    edges = [p.x + side * p.width / 2 for p in points for side in (-1, 1)]
    values = [p.base + p.y for p in points] + [p.base for p in points if p.width]
    place = _Scale(edges, *(up if lies else across))
    value = _Scale(values, *(across if lies else up))

    def flat(pairs: Iterable[tuple[float, float]]) -> tuple[float, ...]:
        placed = ((place(x), value(y)) for x, y in pairs)
        return tuple(number for pair in placed for number in (pair[::-1] if lies else pair))

    for each in series:
        shown = _thinned(each.points, MOST_SHOWN)
        marked = _thinned([point for point in each.points if point in wrong], MOST_SHOWN)
        if "bar" in each.kind:
            strokes += [Stroke("area", flat(_corners(p))) for p in shown if p not in wrong]
            strokes += [Stroke("area", flat(_corners(p)), True) for p in marked]
            continue
        line = flat((point.x, point.y) for point in shown)
        strokes.append(Stroke("line" if each.kind == "line" else "dots", line))
        if marked:
            strokes.append(Stroke("dots", flat((point.x, point.y) for point in marked), True))
    names: dict[str, list[float]] = {}
    for point in sorted(points, key=lambda point: point.x):
        names.setdefault(point.place, []).append(point.x)
    longest = min(max(map(len, names)), 10) + 1
    room = MOST_NAMES if lies else int((RIGHT - LEFT) / LETTER_WIDTH / longest)
    places = [
        (place(xs[0] / 2 + xs[-1] / 2), name) for name, xs in _thinned([*names.items()], room)
    ]
    amounts = [(value(end), f"{end:.4g}") for end in value.ends]
    below, beside = (amounts, places) if lies else (places, amounts)
    texts = [Text(x, BOTTOM + 14, _cut(words, 10)) for x, words in below]
    return strokes, texts + [Text(LEFT - 4, y + 4, _cut(words, 7), "end") for y, words in beside]


def _corners(bar: Point) -> list[tuple[float, float]]:
    left, right, top = bar.x - bar.width / 2, bar.x + bar.width / 2, bar.base + bar.y
    return [(left, bar.base), (left, top), (right, top), (right, bar.base)]


def _pie(series: Series, wrong: Collection[Point]) -> Parts:
    centre, start = complex(WIDTH / 2, HEIGHT / 2 + 6), 0.0
    strokes, texts = [], []
    for point in series.points[:MOST_SHOWN]:
        sweep = -math.tau * min(abs(point.y), 100) / 100
        steps = int(abs(sweep) * 10) + 1
        rim = [centre + cmath.rect(RADIUS, start + sweep * n / steps) for n in range(steps + 1)]
        numbers = tuple(round(n, 1) for at in (centre, *rim) for n in (at.real, at.imag))
        strokes.append(Stroke("area", numbers, point in wrong))
        way = cmath.rect(1, start + sweep / 2)
        x, y = centre.real + way.real * (RADIUS + 38), centre.imag + way.imag * (RADIUS + 12) + 4
        texts.append(Text(round(x, 1), round(y, 1), _cut(point.name, 11), marked=point in wrong))
        start += sweep
    return sorted(strokes, key=lambda stroke: stroke.marked), texts[: 2 * MOST_NAMES]


def _thinned(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: math.ceil(len(items) / most) or 1]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}\N{HORIZONTAL ELLIPSIS}"
