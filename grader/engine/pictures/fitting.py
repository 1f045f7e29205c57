"""Finds the motion that best lays one drawing on another.

Motions are scored at a few points of each drawing. Only a full comparison can accept one.
"""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, takewhile

from grader.engine.pictures.lines import Effort, Ink, Line, box_of, length, uncovered
from grader.engine.pictures.motions import Motion, by_long_lines, laying, quarter_turns, spans

PROBES = 40
SIGHT = 0.04  # of the drawing's width: how far off a line still draws a probe towards it
MOST_CELLS = 32
MOST_SPANS = 300
REFINED = 8  # how many of the best motions
ROUNDS = 12
GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples fall in step with no symmetry


class Fitting:
    """The search for a motion that takes `expected` onto `drawn`. Neither may be empty."""

    def __init__(
        self, expected: Sequence[Line], drawn: Sequence[Line], reach: float, effort: Effort
    ) -> None:
        self._drawings, self._reach, self._effort = (expected, drawn), reach, effort
        self._widest, self._spans = spans(expected)[0], spans(drawn)
        self.scale = length(self._spans[0]) / length(self._widest)
        # Laid middle on middle, a drawing could otherwise be too large by twice the reach.
        self.may_fit = abs(self.scale - 1) * length(self._widest) <= reach
        self._sight = max(SIGHT * length(self._widest), 2 * reach)
        cells = min(math.isqrt(min(len(expected), len(drawn))) + 1, MOST_CELLS)
        self._inks = [
            Ink(each, self._sight, box_of(each), cells, effort) for each in self._drawings
        ]
        self._probes = [_probes(each) for each in self._drawings]

    def best(self) -> tuple[Motion, bool]:
        """Return the best motion, and whether the drawings are the same under it."""
        leaders: list[tuple[float, Motion]] = []
        for motion in self._motions():
            too_much = leaders[-1][0] if len(leaders) == REFINED else math.inf
            cost, is_near = self._cost(motion, too_much)
            if is_near and self._fits(motion):
                return motion, True
            leaders = sorted([*leaders, (cost, motion)], key=lambda each: each[0])[:REFINED]
        for _, leader in leaders if self.may_fit else ():
            motion = self._refined(leader)
            if self._cost(motion, 0)[1] and self._fits(motion):
                return motion, True
        return leaders[0][1], False

    def _motions(self) -> Iterator[Motion]:
        yield from chain(quarter_turns(*self._drawings), by_long_lines(*self._drawings))
        if self.may_fit:
            least = length(self._widest) - 2 * self._reach
            for span in takewhile(lambda span: length(span) >= least, self._spans[:MOST_SPANS]):
                yield from laying(self._widest, span)

    def _cost(self, motion: Motion, too_much: float) -> tuple[float, bool]:
        """Return the sum of the probes' distances from the other drawing, and if it may fit."""
        total, is_near = 0.0, self.may_fit
        for probes, ink, way in zip(
            self._probes, self._inks[::-1], (motion, motion.reverse()), strict=True
        ):
            for probe in probes:
                distance, _ = ink.nearest(way.of(probe))
                total, is_near = total + distance, is_near and distance <= self._reach
                if total > too_much and not is_near:
                    return math.inf, False
        return total, is_near

    def _fits(self, motion: Motion) -> bool:
        """Compare in full. A place that differs becomes a probe, so it rules out like motions."""
        for side, way in enumerate((motion, motion.reverse())):
            lines, others = self._drawings[side], self._drawings[1 - side]
            if gaps := uncovered(way.of_lines(lines), others, self._reach, self._effort):
                self._probes[side].insert(0, way.reverse().of(sum(max(gaps, key=length)) / 2))
                return False
        return True

    def _refined(self, motion: Motion) -> Motion:
        """Nudge the motion, by least squares, until the probes lie on the drawn lines."""
        radius = length(self._widest) / 2
        for _ in range(ROUNDS):
            centre = motion.of(sum(self._widest) / 2)
            rows = []
            for point in map(motion.of, self._probes[0]):
                distance, way = self._inks[1].nearest(point)
                if way:
                    way /= distance
                    lever = ((point - centre).conjugate() * way).imag / radius
                    rows.append((way.real, way.imag, lever, distance))
            across, up, turn = _least_squares(rows)
            motion = motion.then(turn / radius, centre, complex(across, up))
        return motion


def _probes(lines: Sequence[Line]) -> list[complex]:
    """Return points that are spread along the lines, in a scattered order."""
    ends = list(accumulate(map(length, lines)))
    points = []
    for number in range(1, PROBES + 1):
        along = number * GOLDEN % 1 * ends[-1]
        index = bisect(ends, along)
        start, end = lines[index]
        points.append(end + (start - end) * (ends[index] - along) / length(lines[index]))
    return points


def _least_squares(rows: Sequence[tuple[float, float, float, float]]) -> list[float]:
    """Solve for three unknowns. Damping leaves alone what is free, such as a circle's turn."""
    system = [
        [sum(row[i] * row[j] for row in rows) + (0.05 if i == j else 0) for j in range(4)]
        for i in range(3)
    ]
    for i in range(3):
        pivot = [value / system[i][i] for value in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [row[3] for row in system]
