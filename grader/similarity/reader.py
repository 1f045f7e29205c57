"""Reads students' source in a process of its own, since contrived text can crash Python's parser,
or keep it busy for hours."""

import multiprocessing
import signal
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from grader.similarity.units import Unit, units_of

MAX_CHARACTERS = 100_000  # of one student's files together
MAX_SECONDS = 10

Files = Mapping[str, str]  # text by file name


def read_units(submissions: Iterable[Files]) -> Iterator[list[Unit]]:
    """Yield the units of each submission in turn: none for one that defeats the parser."""
    reader = None
    try:
        for files in submissions:
            reader = reader or _Reader()
            units = reader.read(_within_limit(files))
            if units is None:
                reader.stop()
                reader = None
            yield units or []
    finally:
        if reader:
            reader.stop()


def _within_limit(files: Files) -> dict[str, str]:
    """Take the shortest files first, so that one huge file does not hide the others."""
    kept, room = {}, MAX_CHARACTERS
    for name in sorted(files, key=lambda name: len(files[name])):
        kept[name] = files[name][:room]
        room -= len(kept[name])
    return kept


class _Reader:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._pipe.recv()  # a slow start must not count against the first student

    def read(self, files: Files) -> list[Unit] | None:
        with suppress(EOFError, OSError):
            self._pipe.send(files)
            if self._pipe.poll(MAX_SECONDS):
                units: list[Unit] = self._pipe.recv()
                return units
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    with suppress(EOFError, OSError, MemoryError):
        pipe.send("ready")
        while True:
            pipe.send(units_of(pipe.recv()))
