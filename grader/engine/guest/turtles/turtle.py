"""The Turtle class. Its names and parameters are those of Python's own."""

import cmath
import math
from collections import deque
from copy import copy
from typing import Any

from grader.engine.guest.turtles.looks import USUAL, Looks, ignored
from grader.engine.guest.turtles.paper import PAPER
from grader.engine.guest.turtles.screen import Screen
from grader.engine.guest.turtles.track import Track
from grader.engine.guest.turtles.vector import Vec2D


class Turtle(Looks):
    """Moves and draws. No method calls another, since a student's subclass may replace any."""

    def __init__(
        self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True
    ) -> None:
        self._track = Track()
        self._looks = USUAL | {"shape": shape, "shown": visible}
        self.screen = Screen()
        PAPER.turtles.append(self)

    def forward(self, distance: float) -> None:
        """Move ahead."""
        self._act().advance(distance)

    def back(self, distance: float) -> None:
        """Move backwards."""
        self._act().advance(-distance)

    def left(self, angle: float) -> None:
        """Turn anticlockwise."""
        track = self._act()
        track.angle = (track.angle + track.degrees(angle)) % 360

    def right(self, angle: float) -> None:
        """Turn clockwise."""
        Turtle.left(self, -angle)

    def goto(self, x: Any, y: Any = None) -> None:
        """Move to a point, given as two numbers or as a pair."""
        self._act().move(_point(x, y))

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        """Move without drawing."""
        now = self._track.place
        self._act().place = _point(now.real if x is None else x, now.imag if y is None else y)

    def setx(self, x: float) -> None:
        """Move sideways."""
        Turtle.goto(self, x, self._track.place.imag)

    def sety(self, y: float) -> None:
        """Move up or down."""
        Turtle.goto(self, self._track.place.real, y)

    def setheading(self, to_angle: float) -> None:
        """Face this way."""
        self._act().angle = self._track.angle_of(to_angle) % 360

    def home(self) -> None:
        """Move to the origin, and face as at the start."""
        Turtle.goto(self, 0, 0)
        Turtle.setheading(self, 0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """Draw a circle, an arc or a regular polygon."""
        self._act().arc(radius, 360 if extent is None else self._track.degrees(extent), steps)

    def position(self) -> Vec2D:
        """Return where it is."""
        place = self._track.place  # rounded, so that a turtle that comes back is where it was
        return Vec2D(round(place.real, 10) + 0.0, round(place.imag, 10) + 0.0)

    def xcor(self) -> float:
        """Return its x."""
        return Turtle.position(self)[0]

    def ycor(self) -> float:
        """Return its y."""
        return Turtle.position(self)[1]

    def heading(self) -> float:
        """Return the way that it faces."""
        return self._track.heading_of(self._track.angle)

    def towards(self, x: Any, y: Any = None) -> float:
        """Return the heading to a point or a turtle."""
        return self._track.heading_of(math.degrees(cmath.phase(_point(x, y) - self._track.place)))

    def distance(self, x: Any, y: Any = None) -> float:
        """Return the distance to a point or a turtle."""
        return round(abs(_point(x, y) - self._track.place), 10)

    def degrees(self, fullcircle: float = 360.0) -> None:
        """Measure angles so that a circle has this many units."""
        self._track.full_circle = fullcircle

    def radians(self) -> None:
        """Measure angles in radians."""
        self._track.full_circle = math.tau

    def penup(self) -> None:
        """Stop drawing."""
        if self._track.is_down:
            self._act().is_down = False

    def pendown(self) -> None:
        """Start drawing."""
        if not self._track.is_down:
            self._act().is_down = True

    def isdown(self) -> bool:
        """Say whether it draws."""
        return self._track.is_down

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> dict[str, Any] | None:
        """Change several settings at once, or return them all."""
        if not (given := (pen or {}) | pendict):
            return self._looks | {"pendown": self._track.is_down}
        self._act().is_down = bool(given.pop("pendown", self._track.is_down))
        self._looks.update(given)
        return None

    def clear(self) -> None:
        """Erase its lines."""
        self._track.erase()

    def reset(self) -> None:
        """Erase its lines, and start again."""
        self._track.reset()
        self._looks = dict(USUAL)

    def undo(self) -> None:
        """Take back the last action."""
        self._track.undo()

    def undobufferentries(self) -> int:
        """Return how many actions can be taken back."""
        return len(self._track.history)

    def setundobuffer(self, size: int | None) -> None:
        """Let so many actions be taken back from now on."""
        self._track.history = deque(maxlen=max(size or 0, 0))

    def clone(self) -> "Turtle":
        """Return another turtle in the same state, which has drawn nothing."""
        twin = copy(self)
        twin._track, twin._looks = copy(self._track), dict(self._looks)
        twin._track.lines, twin._track.history = [], deque(maxlen=self._track.history.maxlen)
        PAPER.turtles.append(twin)
        return twin

    def getturtle(self) -> "Turtle":
        """Return itself."""
        return self

    def getscreen(self) -> object:
        """Return the screen."""
        return Screen()

    def _act(self) -> Track:
        self._track.remember()
        return self._track

    fd, bk, backward, lt, rt = forward, back, back, left, right
    setpos, setposition, seth, pos = goto, goto, setheading, position
    pu, up, pd, down, getpen = penup, penup, pendown, pendown, getturtle
    begin_poly = end_poly = get_poly = ignored


class RawTurtle(Turtle):
    """A turtle that is told its screen."""

    def __init__(self, canvas: object = None, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)


def _point(x: Any, y: Any) -> complex:
    if isinstance(x, Turtle):
        return x._track.place
    if y is None:
        x, y = x
    if isinstance(x, str) or isinstance(y, str):
        raise TypeError("a position must be two numbers, not 'str'")
    return complex(x, y)
