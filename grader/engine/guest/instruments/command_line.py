"""Puts the arguments in its settings on the command line."""

import sys

from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace


class CommandLine(Instrument):
    """Sets `sys.argv`, in place, since a module may have imported the list by name."""

    reaches_top_level = True

    def begin(self, settings: list[str]) -> None:
        self._words = [self.program["modules"][self.program["main"]], *settings]
        sys.argv[:] = self._words

    def before_run(self, scope: Namespace) -> None:
        sys.argv[:] = self._words

    def end(self) -> None:
        sys.argv[:] = [""]


INSTRUMENT = CommandLine
