"""Where one turtle is, and where it has been. A point is a complex number, x + yj."""

import cmath
import math
from collections import deque

from grader.engine.guest.turtles.paper import PAPER, Line, TurtleGraphicsError

FARTHEST = 1e12
UNDO_DEPTH = 1000
ARC_ERROR = 0.1  # how far the lines that stand for an arc may stray from it


class Track:
    """A turtle's state. Its `angle` is in degrees, anticlockwise from east, in every mode."""

    def __init__(self) -> None:
        self.full_circle = 360.0  # in the units that the program uses
        self.history: deque[tuple[complex, float, bool, int]] = deque(maxlen=UNDO_DEPTH)
        self.reset()

    def reset(self) -> None:
        """Erase its lines, and start again from home with the pen down."""
        self.place, self.angle, self.is_down = 0j, self.angle_of(0), True
        self.erase()

    def erase(self) -> None:
        """Erase its lines, which cannot be undone."""
        self.lines: list[Line] = []
        self.history.clear()

    def remember(self) -> None:
        """Mark the start of an action, for `undo`."""
        self.history.append((self.place, self.angle, self.is_down, len(self.lines)))

    def undo(self) -> None:
        """Take back the last action."""
        if self.history:
            self.place, self.angle, self.is_down, kept = self.history.pop()
            del self.lines[kept:]

    def degrees(self, turn: float) -> float:
        """Convert a turn from the program's units."""
        return turn * (360.0 / self.full_circle)

    def angle_of(self, heading: float) -> float:
        """Convert a heading as the program gives it."""
        return 90 - self.degrees(heading) if PAPER.mode == "logo" else self.degrees(heading)

    def heading_of(self, angle: float) -> float:
        """Convert an angle to a heading as the program expects it."""
        degrees = round(90 - angle if PAPER.mode == "logo" else angle, 10) % 360.0
        return degrees * self.full_circle / 360.0

    def advance(self, distance: float) -> None:
        """Move straight ahead."""
        self.move(self.place + cmath.rect(distance * 1.0, math.radians(self.angle)))

    def move(self, target: complex) -> None:
        """Move straight to the target."""
        if not abs(target) < FARTHEST:
            raise TurtleGraphicsError("the turtle cannot go that far")
        if PAPER.step() and self.is_down:
            self.lines.append((self.place, target))
        self.place = target

    def arc(self, radius: float, extent: float, steps: int | None) -> None:
        """Go `extent` degrees round a centre on the left: smoothly, or in so many `steps`."""
        sweep = -extent if radius < 0 else extent
        if steps is None:  # finer than a real turtle, so that where a circle starts does not show
            each = math.degrees(math.sqrt(8 * ARC_ERROR / max(abs(radius), 10)))
            steps = math.ceil(abs(sweep) / max(each, 1))
        spoke = cmath.rect(radius, math.radians(self.angle - 90))
        centre = self.place - spoke
        for step in range(1, steps + 1):
            self.move(centre + spoke * cmath.rect(1, math.radians(sweep * step / steps)))
        self.angle = (self.angle + sweep) % 360
