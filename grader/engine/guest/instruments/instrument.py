"""The protocol of the instruments that demands ask for by name.

Each is a module of that name in this folder, whose `INSTRUMENT` is the class.
"""

from typing import Any

from grader.engine.guest.instruments.console import Console
from grader.engine.guest.loader import Namespace
from grader.engine.guest.meter import Meter


class Instrument:
    """Rigs or observes one thing. It is made once for a request, before any student code runs."""

    def __init__(self, program: dict[str, Any], meter: Meter, console: Console) -> None:
        self.program, self.meter, self.console = program, meter, console

    def begin(self, settings: Any) -> None:
        """Take the settings for the next trial. The student's modules may not be loaded yet."""
        self.settings = settings

    def after_statement(self, namespace: Namespace) -> None:
        """Act on a student's module after each of its top-level statements."""

    def before_run(self, scope: Namespace) -> None:
        """Start a run afresh. `scope` is where the case's own code looks names up."""

    def read(self) -> Any:
        """Return plain data about the run. Sampled runs merge only if every reading is equal."""
