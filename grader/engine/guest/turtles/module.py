"""The names that `import turtle` gives."""

from collections.abc import Callable
from typing import Any

from grader.engine.guest.turtles.looks import ignored
from grader.engine.guest.turtles.paper import PAPER, Terminator, TurtleGraphicsError
from grader.engine.guest.turtles.screen import Screen, TurtleScreen
from grader.engine.guest.turtles.turtle import RawTurtle, Turtle
from grader.engine.guest.turtles.vector import Vec2D


class Shape:
    """A shape for a turtle to wear."""

    __init__ = addcomponent = ignored


def contents() -> dict[str, Any]:
    """Return the classes, and a function for each method of the screen and the default turtle."""
    names: dict[str, Any] = {"Screen": Screen, "Pen": Turtle, "RawPen": RawTurtle}
    for kind in (Turtle, RawTurtle, TurtleScreen, Shape, Vec2D, Terminator, TurtleGraphicsError):
        names[kind.__name__] = kind
    # The turtle comes last, as `clear`, `reset` and `onclick` mean its own.
    for kind, owner in ((TurtleScreen, Screen), (Turtle, _default_turtle)):
        names |= {name: _function(name, owner) for name in dir(kind) if not name.startswith("_")}
    return names | {"__all__": list(names), "_Screen": TurtleScreen}


def _default_turtle() -> object:
    PAPER.default_turtle = PAPER.default_turtle or Turtle()
    return PAPER.default_turtle


def _function(name: str, owner: Callable[[], object]) -> Callable[..., Any]:
    def function(*arguments: Any, **named: Any) -> Any:
        return getattr(owner(), name)(*arguments, **named)

    function.__name__ = function.__qualname__ = name
    return function
