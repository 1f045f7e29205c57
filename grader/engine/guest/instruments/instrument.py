"""The protocol of the instruments that demands ask for by name.

Each is a module of that name in this folder, whose `INSTRUMENT` is the class.
"""

from typing import Any, ClassVar

from grader.engine.guest.instruments.console import Console
from grader.engine.guest.loader import Loader, Namespace
from grader.engine.guest.meter import Meter


class Instrument:
    """Rigs or observes one thing. It is made once for a request, before any student code runs."""

    reaches_top_level: ClassVar[bool] = False  # so new settings need the modules loaded afresh
    runs_the_file: ClassVar[bool] = False  # in `set_up`, so the file is not imported beforehand
    loader: Loader  # given by the runner

    def __init__(self, program: dict[str, Any], meter: Meter, console: Console) -> None:
        self.program, self.meter, self.console = program, meter, console

    def begin(self, settings: Any) -> None:
        """Take the settings for the next trial. The student's modules may not be loaded yet."""
        self.settings = settings

    def after_statement(self, namespace: Namespace) -> None:
        """Act on a student's module after each of its top-level statements."""

    def before_run(self, scope: Namespace) -> None:
        """Start a run afresh. `scope` is where the case's own code looks names up."""

    def set_up(self, scope: Namespace) -> None:
        """Run code ahead of the case's own. Its time and its errors are the run's."""

    def read(self) -> Any:
        """Return plain data about the run. Sampled runs merge only if every reading is equal."""

    def end(self) -> None:
        """Undo what `begin` rigged, now that the trial is over."""
