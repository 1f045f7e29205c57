"""Records the charts that a run makes with matplotlib, whether or not they are shown or closed."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from importlib import import_module
from typing import Any

from grader.engine.guest.charts import chart_of
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace

MOST_CHARTS = 24


class Plot(Instrument):
    """Records the charts of a run.

    Its settings tell cases apart, so that each has the figures of a top level to itself.
    """

    reaches_top_level = True
    settings = None

    def begin(self, settings: Any) -> None:
        if settings != self.settings:
            self._figures: list[Any] = []
        super().begin(settings)
        self._charts: dict[object, dict[str, Any]] = {}
        self._pyplot = import_module("matplotlib.pyplot")
        self._pyplot.close("all")
        self._undo = ExitStack()
        self._follow(self._pyplot.Figure, "__init__", self._made)
        self._follow(self._pyplot.Figure, "savefig", self._note)
        self._follow(self._pyplot.Figure, "show", self._note)
        self._follow(self._pyplot, "show", self._shown)
        # There is only one backend here, whichever suits the student's own computer.
        self._replace(import_module("matplotlib"), "use", lambda *arguments, **named: None)

    def before_run(self, scope: Namespace) -> None:
        """Wipe what was plotted before. A figure that the top level only set up stays open."""
        for figure in self._figures:
            if used := [axes for axes in figure.axes if axes.has_data()]:
                self._pyplot.close(figure)
            for axes in used:
                axes.clear()
        self._charts = {}

    def read(self) -> list[dict[str, Any]]:
        for figure in () if self.meter.reason else self._figures:
            self._note(figure)
        return list(self._charts.values())

    def end(self) -> None:
        self._undo.close()
        self._pyplot.close("all")

    def _follow(self, owner: Any, name: str, then: Callable[..., None]) -> None:
        original = getattr(owner, name)

        @wraps(original)
        def followed(*arguments: Any, **named: Any) -> Any:
            result = original(*arguments, **named)
            then(*arguments, **named)
            return result

        self._replace(owner, name, followed)

    def _replace(self, owner: Any, name: str, stand_in: Callable[..., Any]) -> None:
        self._undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)

    def _made(self, figure: Any, /, *_: object, **__: object) -> None:
        self._figures.append(figure)

    def _shown(self, *_: object, block: bool | None = None, **__: object) -> None:
        """Close the windows, as the student would have to before the program went on."""
        for figure in self._figures:
            self._note(figure)
        if block or (block is None and not self._pyplot.isinteractive()):
            self._pyplot.close("all")

    def _note(self, figure: Any, /, *_: object, **__: object) -> None:
        """Keep each chart as it now is, by its first mark, since axes can be used again."""
        for axes in figure.axes:
            marks = (*axes.patches[:1], *axes.lines[:1], *axes.collections[:1], *axes.images[:1])
            if marks and axes.get_label() != "<colorbar>":
                known = next((mark for mark in marks if mark in self._charts), None)
                if known or len(self._charts) < MOST_CHARTS:
                    self._charts[known or marks[0]] = chart_of(axes)


INSTRUMENT = Plot
