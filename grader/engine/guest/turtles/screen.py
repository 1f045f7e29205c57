"""The screen. No window opens, so nothing waits and no event ever comes."""

from collections.abc import Callable
from typing import Any

from grader.engine.guest.turtles.looks import ignored
from grader.engine.guest.turtles.paper import PAPER, TurtleGraphicsError

SHAPES = ("arrow", "blank", "circle", "classic", "square", "triangle", "turtle")
WIDTH, HEIGHT = 960, 810


def _setting(name: str, usual: object) -> Callable[..., Any]:
    """Make a method that sets a value if it is given one, and else returns it."""

    def method(self: "TurtleScreen", *values: Any, **named: Any) -> Any:
        if not (given := (*values, *named.values())):
            return self._settings.get(name, usual)
        self._settings[name] = given[0] if len(given) == 1 else given
        return None

    return method


class TurtleScreen:
    """Its names and parameters are those of Python's own."""

    def __init__(self) -> None:
        self._settings: dict[str, Any] = {}
        self.cv = self._root = _Widget()  # programs reach for these to raise the window
        self._size = [WIDTH, HEIGHT]

    bgcolor, bgpic = _setting("bgcolor", "white"), _setting("bgpic", "nopic")
    colormode, screensize = _setting("colormode", 1.0), _setting("screensize", (400, 300))
    tracer, delay = _setting("tracer", 1), _setting("delay", 10)
    title = update = listen = register_shape = addshape = setworldcoordinates = save = ignored
    onkey = onkeypress = onkeyrelease = onclick = onscreenclick = ontimer = ignored
    mainloop = done = exitonclick = bye = ignored

    def setup(
        self, width: Any = 0.5, height: Any = 0.75, startx: Any = None, starty: Any = None
    ) -> None:
        """Set the window's size. A share of the display leaves the usual one."""
        for axis, length in enumerate((width, height)):
            if length and length > 1:
                self._size[axis] = int(length)

    def window_width(self) -> int:
        """Return the window's width."""
        return self._size[0]

    def window_height(self) -> int:
        """Return the window's height."""
        return self._size[1]

    def mode(self, mode: str | None = None) -> str | None:
        """Set how headings are measured, which resets every turtle; or return it."""
        if mode is None:
            return PAPER.mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        PAPER.mode = mode.lower()
        self.resetscreen()
        return None

    def clearscreen(self) -> None:
        """Erase every line, and give the module's functions a new turtle."""
        for turtle in PAPER.turtles:
            turtle._track.erase()
        PAPER.default_turtle = None

    def resetscreen(self) -> None:
        """Erase every line, and send every turtle home."""
        for turtle in PAPER.turtles:
            turtle._track.reset()

    def turtles(self) -> list[Any]:
        """Return the turtles."""
        return list(PAPER.turtles)

    def getshapes(self) -> list[str]:
        """Return the names of the usual shapes."""
        return list(SHAPES)

    def getcanvas(self) -> object:
        """Return something that takes any call which is meant for Tk."""
        return _Widget()

    def textinput(self, title: str, prompt: str) -> str:
        """Take the next answer, as `input` does."""
        return input(f"{prompt} ")

    def numinput(
        self, title: str, prompt: str, default: Any = None, minval: Any = None, maxval: Any = None
    ) -> float:
        """Take answers until one is a number in range, as the dialog does."""
        while True:
            answer = input(f"{prompt} ")
            try:
                number = float(answer.strip() or default)
            except (TypeError, ValueError):
                continue
            if (minval is None or number >= minval) and (maxval is None or number <= maxval):
                return number

    clear, reset = clearscreen, resetscreen


class _Widget:
    def __getattr__(self, name: str) -> "_Widget":
        return self

    def __call__(self, *arguments: object, **named: object) -> "_Widget":
        return self


def Screen() -> TurtleScreen:
    """Return the one screen."""
    screen: TurtleScreen = PAPER.screen or TurtleScreen()
    PAPER.screen = screen
    return screen
