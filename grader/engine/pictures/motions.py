"""Ways to move, turn and mirror one drawing that might lay it on another."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from grader.engine.model.record import record
from grader.engine.pictures.lines import Line, box_of, length

MOST_CORNERS = 400
LONGEST_TRIED = 3
LIKE_LINES_TRIED = 16


@record
class Motion:
    """A mirroring or none, then a turn about the origin, then a shift."""

    turn: complex = 1
    shift: complex = 0
    mirrors: bool = False

    def of(self, point: complex) -> complex:
        """Return where the point goes."""
        return (point.conjugate() if self.mirrors else point) * self.turn + self.shift

    def of_lines(self, lines: Sequence[Line]) -> list[Line]:
        """Return where the lines go."""
        return [(self.of(start), self.of(end)) for start, end in lines]

    def reverse(self) -> "Motion":
        """Return the motion that undoes this one."""
        turn = self.turn if self.mirrors else self.turn.conjugate()
        return Motion(turn, -Motion(turn, 0, self.mirrors).of(self.shift), self.mirrors)

    def then(self, angle: float, centre: complex, shift: complex) -> "Motion":
        """Return this motion, followed by a turn about `centre` and a shift."""
        turn = cmath.rect(1, angle)
        return Motion(self.turn * turn, (self.shift - centre) * turn + centre + shift, self.mirrors)


def spans(lines: Sequence[Line]) -> list[Line]:
    """Return the pairs of the drawing's outermost points, the farthest apart first."""
    points = sorted({point for line in lines for point in line}, key=lambda p: (p.real, p.imag))
    corners = _half_hull(points) + _half_hull(points[::-1])
    if len(corners) > MOST_CORNERS:  # of a smooth outline, keep those where it bends most
        sides = [b - a for a, b in pairwise([corners[-1], *corners, corners[0]])]
        bends = dict(zip(corners, (cmath.phase(b / a) for a, b in pairwise(sides)), strict=True))
        sharpest = sorted(corners, key=bends.__getitem__)[-MOST_CORNERS // 2 :]
        corners = list(dict.fromkeys(sharpest + corners[:: 2 * len(corners) // MOST_CORNERS]))
    return sorted(combinations(corners, 2), key=length, reverse=True)


def quarter_turns(lines: Sequence[Line], onto: Sequence[Line]) -> Iterator[Motion]:
    """Yield the motions that keep upright lines level or upright, and join the middles."""
    middle, target = sum(box_of(lines)) / 2, sum(box_of(onto)) / 2
    for turn in (1, -1, 1j, -1j):
        for mirrors in (False, True):
            yield Motion(turn, target - Motion(turn, 0, mirrors).of(middle), mirrors)


def by_long_lines(lines: Sequence[Line], onto: Sequence[Line]) -> Iterator[Motion]:
    """Yield the motions that lay one of the longest lines on one of about its length."""
    for line in sorted(lines, key=length)[-LONGEST_TRIED:]:
        alike = sorted(onto, key=lambda other: abs(length(other) - length(line)))
        for other in alike[:LIKE_LINES_TRIED]:
            yield from laying(line, other)


def laying(line: Line, onto: Line) -> Iterator[Motion]:
    """Yield the four motions that lay a line along another, middle on middle."""
    for mirrors in (False, True):
        start, end = map(Motion(mirrors=mirrors).of, line)
        along = (onto[1] - onto[0]) / (end - start)
        for turn in (along / abs(along), -along / abs(along)):
            yield Motion(turn, (sum(onto) - (start + end) * turn) / 2, mirrors)


def _half_hull(points: Sequence[complex]) -> list[complex]:
    kept: list[complex] = []
    for point in points:
        while len(kept) > 1 and ((point - kept[-1]) / (kept[-1] - kept[-2])).imag <= 0:
            kept.pop()
        kept.append(point)
    return kept[:-1]
