"""What all turtles share: the lines that they have drawn, and a limit on their steps."""

from collections.abc import Callable
from typing import Any

Line = tuple[complex, complex]
MOST_STEPS = 100_000


class TurtleGraphicsError(Exception):
    """The turtle was asked for something impossible."""


class Terminator(Exception):
    """The window was closed. That never happens here, but programs name it to catch it."""


class Paper:
    """Keeps lines only while an instrument watches, by setting `on_overrun`."""

    def __init__(self) -> None:
        self.on_overrun: Callable[[], None] | None = None
        self.restarts = 0
        self.restart()

    def restart(self) -> None:
        """Become as in a new process."""
        self.restarts += 1
        self.turtles: list[Any] = []
        self.default_turtle: Any = None
        self.screen: Any = None
        self.mode = "standard"
        self.steps = 0

    def step(self) -> bool:
        """Count one straight move, and say whether its line is to be kept."""
        if not self.on_overrun:
            return False
        self.steps += 1
        if self.steps > MOST_STEPS:
            self.on_overrun()
        return True


PAPER = Paper()
