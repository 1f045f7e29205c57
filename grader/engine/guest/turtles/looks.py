"""The part of a turtle that draws no line: colours, fills, shapes, text and events."""

from collections.abc import Callable
from typing import Any

from grader.engine.guest.turtles.track import Track

SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}
USUAL = {
    "pencolor": "black",
    "fillcolor": "black",
    "pensize": 1,
    "speed": 3,
    "shown": True,
    "filling": False,
    "shape": "classic",
    "shapesize": (1.0, 1.0, 1),
    "resizemode": "noresize",
    "tiltangle": 0.0,
    "shearfactor": 0.0,
    "shapetransform": (1.0, 0.0, 0.0, 1.0),
}


def ignored(self: object, *arguments: object, **named: object) -> None:
    """Do nothing, as there is no window."""


def _setting(name: str) -> Callable[..., Any]:
    """Make a method that sets a value if it is given one, and else returns it."""

    def method(self: "Looks", *values: Any, **named: Any) -> Any:
        given = [value for value in (*values, *named.values()) if value is not None]
        if not given:
            return self._looks[name]
        return self._change(**{name: given[0] if len(given) == 1 else tuple(given)})

    return method


class Looks:
    """Remembers what it is told, since programs read it back. The methods are turtle's own."""

    _track: Track
    _looks: dict[str, Any]

    def _change(self, **looks: Any) -> None:
        if any(self._looks[name] != value for name, value in looks.items()):
            self._track.remember()
            self._looks.update(looks)

    def _mark(self, *arguments: object, **named: object) -> None:
        self._track.remember()

    pencolor, fillcolor = _setting("pencolor"), _setting("fillcolor")
    pensize = width = _setting("pensize")
    shape, resizemode = _setting("shape"), _setting("resizemode")
    shapesize = turtlesize = _setting("shapesize")
    tiltangle = settiltangle = _setting("tiltangle")
    shearfactor, shapetransform = _setting("shearfactor"), _setting("shapetransform")
    dot = write = tilt = _mark
    clearstamp = clearstamps = onclick = onrelease = ondrag = get_shapepoly = ignored

    def color(self, *colours: Any) -> Any:
        """Set the pen's and the fill's colours, or return them."""
        if not colours:
            return self._looks["pencolor"], self._looks["fillcolor"]
        pen, fill = (colours, colours) if len(colours) == 3 else (colours[0], colours[-1])
        return self._change(pencolor=pen, fillcolor=fill)

    def speed(self, speed: Any = None) -> Any:
        """Set the speed, or return it."""
        if speed is None:
            return self._looks["speed"]
        number = SPEEDS.get(speed, speed)
        return self._change(speed=round(number) if 0.5 < number < 10.5 else 0)

    def stamp(self) -> int:
        """Return a number for the stamp."""
        self._mark()
        return len(self._track.history)

    def begin_fill(self) -> None:
        """Start a filled shape."""
        self._change(filling=True)

    def end_fill(self) -> None:
        """End a filled shape."""
        self._change(filling=False)

    def filling(self) -> Any:
        """Say whether a shape is being filled."""
        return self._looks["filling"]

    def showturtle(self) -> None:
        """Show the turtle."""
        self._change(shown=True)

    def hideturtle(self) -> None:
        """Hide the turtle."""
        self._change(shown=False)

    def isvisible(self) -> Any:
        """Say whether the turtle is shown."""
        return self._looks["shown"]

    st, ht = showturtle, hideturtle
