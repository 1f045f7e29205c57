"""Straight lines, and which parts of some lie on others. A point is a complex number, x + yj."""

import math
from collections.abc import Iterable, Iterator, Sequence

from grader.engine.model.plain import Plain, ShapeError, from_plain

Line = tuple[complex, complex]
Box = tuple[complex, complex]  # its lower left and upper right corners
FARTHEST = 1e13
MOST_WORK = 4_000_000  # pairs of lines and the like: a few seconds
MOST_CELLS = 128  # along each side of a grid


class TooIntricate(Exception):
    """The comparison would take too long."""


class Effort:
    """Counts work, and not time, so that a comparison ends alike on every machine."""

    def __init__(self, most: int = MOST_WORK) -> None:
        self._left = most

    def spend(self, work: int) -> None:
        """Raise `TooIntricate` if that is more than is left."""
        self._left -= work
        if self._left < 0:
            raise TooIntricate


def read_lines(reading: Plain) -> list[Line]:
    """Read four numbers for each line, and join those that go straight on. Raises `ShapeError`."""
    numbers = from_plain(tuple[float, ...], reading)
    if len(numbers) % 4 or not all(abs(number) < FARTHEST for number in numbers):
        raise ShapeError("these are not lines")
    points = list(map(complex, numbers[::2], numbers[1::2]))
    lines: list[Line] = []
    for start, end in zip(points[::2], points[1::2], strict=True):
        if abs(end - start) < 1e-6:
            continue
        if lines and lines[-1][1] == start:
            turn = (end - start) / (start - lines[-1][0])
            if turn.real > 0 and abs(turn.imag) < 1e-4 * turn.real:
                start = lines.pop()[0]
        lines.append((start, end))
    return lines


def length(line: Line) -> float:
    """Return the line's length."""
    return abs(line[1] - line[0])


def box_of(lines: Iterable[Line]) -> Box:
    """Return the smallest upright rectangle around the lines."""
    points = [point for line in lines for point in line] or [0j]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


class Ink:
    """Lines in a grid, so that those within `reach` of a place inside `box` are quickly found."""

    def __init__(
        self, lines: Sequence[Line], reach: float, box: Box, cells: int, effort: Effort
    ) -> None:
        self._reach, self._effort = reach, effort
        margin = complex(2 * reach, 2 * reach)
        self._low, self._size = box[0] - margin, box[1] - box[0] + 2 * margin
        self._cell = max(max(self._size.real, self._size.imag) / cells, 2 * reach)
        self._grid: dict[tuple[int, int], list[Line]] = {}
        for line in lines:
            for cell in self._cells(line, 1.5 * reach):
                self._grid.setdefault(cell, []).append(line)

    def gaps(self, line: Line) -> Iterator[Line]:
        """Yield the parts of the line that are out of reach of this ink."""
        start, end = line
        near = {other for cell in self._cells(line, 0) for other in self._grid.get(cell, ())}
        self._effort.spend(len(near))
        spans = []
        for a, b in near:
            # Seen from the other line, its reach is an upright rectangle.
            size, reach = abs(b - a), self._reach
            turn = size / (b - a)
            seen = (start - a) * turn + complex(reach, reach), (end - start) * turn
            if span := _inside(*seen, complex(size + 2 * reach, 2 * reach)):
                spans.append(span)
        done = 0.0
        for first, last in [*sorted(spans), (1.0, 1.0)]:
            if first > done + 1e-9:
                yield start + (end - start) * done, start + (end - start) * first
            done = max(done, last)

    def nearest(self, point: complex) -> tuple[float, complex]:
        """Return how far the ink is, up to `reach`, and the way from the point to it."""
        at = (point - self._low) / self._cell
        near = self._grid.get((math.floor(at.real), math.floor(at.imag)), ())
        self._effort.spend(len(near) + 1)
        least, best = self._reach, 0j
        for a, b in near:
            way = a + (b - a) * min(max(((point - a) / (b - a)).real, 0), 1) - point
            if abs(way) < least:
                least, best = abs(way), way
        return least, best

    def _cells(self, line: Line, margin: float) -> set[tuple[int, int]]:
        start, way = line[0] - self._low, line[1] - line[0]
        if not (span := _inside(start, way, self._size)):
            return set()
        start, way = (start + way * span[0]) / self._cell, way * (span[1] - span[0]) / self._cell
        pieces = int(abs(way)) + 1
        self._effort.spend(2 * pieces)
        across = abs(way.real) / pieces / 2 + margin / self._cell
        up = abs(way.imag) / pieces / 2 + margin / self._cell
        middles = (start + way * (piece + 0.5) / pieces for piece in range(pieces))
        return {
            (x, y)
            for at in middles
            for x in range(math.floor(at.real - across), math.floor(at.real + across) + 1)
            for y in range(math.floor(at.imag - up), math.floor(at.imag + up) + 1)
        }


def uncovered(
    lines: Sequence[Line], others: Sequence[Line], reach: float, effort: Effort
) -> list[Line]:
    """Return the parts of `lines` that are farther than `reach` from all of the `others`."""
    effort.spend(len(lines) + len(others))
    twins = {_rounded(line, reach) for a, b in others for line in ((a, b), (b, a))}
    if not (rest := [line for line in lines if _rounded(line, reach) not in twins]):
        return []
    cells = min(math.isqrt(min(len(rest), len(others))) + 1, MOST_CELLS)
    ink = Ink(others, reach, box_of(others), cells, effort)
    return [gap for line in rest for gap in ink.gaps(line)]


def _rounded(line: Line, reach: float) -> tuple[int, ...]:
    a, b = line[0] * 2 / reach, line[1] * 2 / reach
    return round(a.real), round(a.imag), round(b.real), round(b.imag)


def _inside(start: complex, way: complex, corner: complex) -> tuple[float, float] | None:
    """Return from and to what share of its `way` a line is between 0 and `corner`."""
    first, last = 0.0, 1.0
    for at, step, most in (
        (start.real, way.real, corner.real),
        (start.imag, way.imag, corner.imag),
    ):
        if step:
            enters, leaves = -at / step, (most - at) / step
            first, last = max(first, min(enters, leaves)), min(last, max(enters, leaves))
        elif not 0 <= at <= most:
            return None
    return (first, last) if first <= last else None
