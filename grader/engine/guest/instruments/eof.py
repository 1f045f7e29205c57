"""Gives the answers as a pipe does: all at once, and with an end."""

import builtins
import sys
from typing import Any

from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace


class Eof(Instrument):
    """Ends the input after the answers, and lets standard input be opened as a file."""

    def begin(self, settings: object) -> None:
        true_open = self._open = builtins.open

        def open_or_read(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
            if type(file) in (int, str) and file in (0, "/dev/stdin"):
                return sys.stdin.buffer if "b" in mode else sys.stdin
            return true_open(file, mode, *others, **options)

        vars(builtins)["open"] = open_or_read

    def before_run(self, scope: Namespace) -> None:
        self.console.pipe()

    def end(self) -> None:
        vars(builtins)["open"] = self._open


INSTRUMENT = Eof
