"""Parses source in other processes, since contrived text can crash or hang Python's parser."""

import gc
import multiprocessing
import signal
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from grader.similarity.units import Unit, units_of

MAX_CHARACTERS = 100_000  # of one student's files together
MAX_SECONDS = 10

Files = Mapping[str, str]  # text by file name


def read_units(submissions: Iterable[Files], processes: int = 1) -> Iterator[list[Unit]]:
    """Yield the units of each submission in turn: none for one that defeats the parser."""
    waiting = iter(submissions)
    readers = [_Reader() for _ in range(processes)]
    try:
        while turn := list(zip(readers, waiting, strict=False)):
            for reader, files in turn:
                reader.send(_within_limit(files))
            yield from [reader.receive() for reader, _ in turn]
    finally:
        for reader in readers:
            reader.stop()


def _within_limit(files: Files) -> dict[str, str]:
    """Take the shortest files first, so that one huge file does not hide the others."""
    kept, room = {}, MAX_CHARACTERS
    for name in sorted(files, key=lambda name: len(files[name])):
        kept[name] = files[name][:room]
        room -= len(kept[name])
    return kept


class _Reader:
    """One process, which is replaced when it dies or takes too long."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._pipe.recv()  # a slow start must not count against the first student

    def send(self, files: Files) -> None:
        with suppress(OSError):  # `receive` will find it dead
            self._pipe.send(files)

    def receive(self) -> list[Unit]:
        with suppress(EOFError, OSError):
            if self._pipe.poll(MAX_SECONDS):
                units: list[Unit] = self._pipe.recv()
                return units
        self.stop()
        self._start()
        return []

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    gc.set_threshold(100_000)  # a tree is many objects and no garbage
    with suppress(EOFError, OSError, MemoryError):
        pipe.send("ready")
        while True:
            pipe.send(units_of(pipe.recv()))
