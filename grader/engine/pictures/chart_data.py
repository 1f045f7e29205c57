"""Compares the data of two charts."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from grader.engine.model.record import record
from grader.engine.pictures.chart import Chart, Point, Series

NOUNS = {"line": "point", "scatter": "dot", "pie": "slice"}
PIE_ERROR = 1e-3  # in per cent: matplotlib works out a pie with few digits


@record
class Mismatch:
    """How two charts differ, and the points of each that show it."""

    cause: str
    sentence: str
    expected: frozenset[Point] = frozenset()
    actual: frozenset[Point] = frozenset()


def same_words(one: str, other: str) -> bool:
    """Say whether two texts are alike but for spacing and letter case."""
    return "".join(one.casefold().split()) == "".join(other.casefold().split())


def data_mismatch(expected: Chart, actual: Chart, tolerance: float) -> Mismatch | None:
    """Return the first difference in kind or values. Series may come in any order."""
    if expected.kinds != actual.kinds:
        sentence = f"The chart has {actual.kinds}, but it should have {expected.kinds}."
        marked = (_points(chart.series) for chart in (expected, actual))
        return Mismatch("draws the wrong kind of chart", sentence, *marked)
    # Names count only where both legends have the same ones: then they must not be swapped.
    names = [sorted(s.name.casefold() for s in chart.series) for chart in (expected, actual)]
    by_name = names[0] == names[1]
    missing, extra = [], list(actual.series)
    for wanted in expected.series:
        twins = (s for s in _rivals(wanted, extra, by_name) if not _differing(wanted, s, tolerance))
        if twin := next(twins, None):
            extra.remove(twin)
        else:
            missing.append(wanted)
    if not missing and not extra:
        return None
    if len(missing) != len(extra) or not (rivals := _rivals(missing[0], extra, by_name)):
        counts = f"{len(actual.series)} series of values, but it should have {len(expected.series)}"
        sentence = f"The chart has {counts}." if len(missing) != len(extra) else "A series differs."
        return Mismatch("plots the wrong series", sentence, _points(missing), _points(extra))
    got = min(rivals, key=lambda rival: len(_differing(missing[0], rival, tolerance)))
    pairs = _differing(missing[0], got, tolerance)
    wrong = (frozenset(filter(None, side)) for side in zip(*pairs, strict=True))
    return Mismatch("plots the wrong values", _sentence(missing[0], got, pairs), *wrong)


Pair = tuple[Point | None, Point | None]


def _points(series: Sequence[Series]) -> frozenset[Point]:
    return frozenset(point for each in series for point in each.points)


def _rivals(wanted: Series, series: Sequence[Series], by_name: bool) -> list[Series]:
    alike = (each for each in series if each.kind == wanted.kind)
    return [each for each in alike if not by_name or same_words(each.name, wanted.name)]


def _differing(wanted: Series, got: Series, tolerance: float) -> list[Pair]:
    """Pair the points off in each order that shows the same, and return the fewest that differ."""
    expected, orders = wanted.points, [got.points]
    if wanted.kind == "pie":
        tolerance = max(tolerance, PIE_ERROR)
    if wanted.kind in ("pie", "scatter"):
        by_name = all(point.name for point in (*expected, *got.points))
        expected, orders = _sorted(expected, by_name), [_sorted(got.points, by_name)]
    elif wanted.kind == "line" or wanted.kind.endswith("barh"):
        orders.append(got.points[::-1])
    is_named = any(point.name for point in got.points) and wanted.kind != "pie"
    found = (
        [(a, b) for a, b in zip_longest(expected, order) if not _same(a, b, is_named, tolerance)]
        for order in orders
    )
    return min(found, key=len)


def _sorted(points: Sequence[Point], by_name: bool) -> tuple[Point, ...]:
    return tuple(
        sorted(points, key=lambda p: (p.name.casefold() if by_name else f"{p.x:.6e}", p.y))
    )


def _same(wanted: Point | None, got: Point | None, is_named: bool, tolerance: float) -> bool:
    if not wanted or not got or not _close(wanted.y, got.y, tolerance):
        return False
    numbers = _number(wanted), _number(got)
    if numbers[0] is not None and numbers[1] is not None:
        # A bar may stand beside its place, to make room for another.
        slack = 0 if wanted.name or got.name else wanted.width * 0.501
        return _close(numbers[0], numbers[1], max(tolerance, slack))
    if wanted.name and got.name:
        return same_words(wanted.name, got.name)
    # A name that is not asked for does no harm, and an axis need not name every place.
    return (is_named or not wanted.name) and _close(wanted.x, got.x, tolerance)


def _number(point: Point) -> float | None:
    try:
        return float(point.name or point.x)
    except ValueError:
        return None


def _close(one: float, other: float, tolerance: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=tolerance)


def _sentence(wanted: Series, got: Series, pairs: Sequence[Pair]) -> str:
    noun = NOUNS.get(wanted.kind, "bar")
    whose = f"The series {got.name!r}" if got.name else "The chart"
    if len(wanted.points) != len(got.points):
        has = f"{len(got.points):,} {noun}{'' if len(got.points) == 1 else 's'}"
        return f"{whose} has {has}, but it should have {len(wanted.points):,}."
    right, wrong = (_worded(point, wanted.kind) for point in pairs[0] if point)
    others = f" In all, {len(pairs):,} {noun}s differ." if len(pairs) > 1 else ""
    return f"{whose} has a {noun} {wrong} where there should be one {right}.{others}"


def _worded(point: Point, kind: str) -> str:
    if kind == "pie":
        return f"of {point.y:.5g}%" + (f" for {point.name!r}" if point.name else " with no label")
    place = repr(point.name) if point.name else f"{point.x:.10g}"
    return f"at ({place}, {point.y:.10g})" if kind in NOUNS else f"of {point.y:.10g} at {place}"
