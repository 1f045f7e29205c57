"""Lays out the files that a case is given, and reads those that it must write."""

import gc
import io
import os
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from grader.engine.guest.instruments.console import MAX_OUTPUT
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace
from grader.engine.guest.meter import Stop


class Files(Instrument):
    """Writes a case's files before a run, and reads back those that the run must write.

    Its settings hold the text of each `given` file, and the names of those to be `written`.
    """

    _last_given: Collection[str] = ()

    def begin(self, settings: Any) -> None:
        super().begin(settings)
        self.before_run({})  # the top level may read them too

    def before_run(self, scope: Namespace) -> None:
        stale = {*self.settings["written"], *self._last_given}
        for name in stale:
            with suppress(OSError):
                os.remove(name)
        lasting = self.program["files"]
        write_files({name: lasting[name] for name in stale if name in lasting})
        write_files(self.settings["given"])
        self._last_given = list(self.settings["given"])

    def read(self) -> dict[str, str | None]:
        if self.settings["written"]:
            _flush_open_files()
        return {name: _read_file(name) for name in self.settings["written"]}


def write_files(files: dict[str, str]) -> None:
    """Write each text under its name in the working folder."""
    for name, text in files.items():
        with suppress(OSError):  # a name that this system cannot hold
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "w", encoding="utf-8", errors="replace") as file:
                file.write(text)


def _flush_open_files() -> None:
    """Flush what the student left open, as Python does when a program ends."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError, Stop):  # closed, or over a limit
                thing.flush()


def _read_file(name: str) -> str | None:
    try:
        with open(name, encoding="utf-8", errors="replace") as file:
            return file.read(MAX_OUTPUT)
    except OSError:
        return None


INSTRUMENT = Files
