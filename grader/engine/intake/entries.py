"""Lists the files in a folder without reading them."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from grader.engine.errors import GraderError
from grader.engine.model.record import record

MAX_DEPTH = 32
TOO_DEEP = f"is more than {MAX_DEPTH} folders deep"
VENV_FILE = "pyvenv.cfg"
_VENV_PARTS = frozenset({"bin", "include", "lib", "lib64", "scripts", "share"})
_CLUTTER = frozenset(
    {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
)


@record
class Entry:
    """A file or folder, on disk or in an archive, that is listed but not yet read.

    An `unreadable` entry is left out. A `refused` one puts in doubt whatever it came with.
    `clutter` is not looked into.
    """

    path: str  # with forward slashes
    kind: Literal["file", "folder", "clutter", "unreadable", "refused"]
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None
    problem: str = ""  # completes a sentence that starts with the entry's name
    errors: tuple[type[Exception], ...] = (OSError,)  # what reading it raises if it is damaged

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the file. Raises GraderError if it cannot be read."""
        if self.opener is None:
            raise GraderError(f"{self.path} {self.problem or 'is not a file'}")
        try:
            with self.opener() as stream:
                yield stream
        except self.errors as error:
            cause = getattr(error, "strerror", None) or error
            raise GraderError(f"{self.path} cannot be read: {cause}") from None

    def read(self, limit: int) -> bytes:
        """Return at most `limit` bytes of the file."""
        with self.open() as stream:
            return stream.read(min(self.size, limit))


def is_clutter(name: str, in_venv: bool) -> bool:
    """Whether a file or folder is a tool's own, and no part of anybody's work."""
    # Only a virtual environment's own parts are passed over: students keep their work in one.
    return name.startswith(".") or name in _CLUTTER or (in_venv and name.lower() in _VENV_PARTS)


def walk(root: Path, shared: bool = False) -> Iterator[Entry]:
    """List everything under a folder, shallow things first.

    In a `shared` folder, neighbours may be other students, so a link must stay in its own folder.
    """
    top = os.path.realpath(root)
    waiting = deque([""])
    while waiting:
        inside = waiting.popleft()
        folder = os.path.join(top, inside)
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            if not inside:
                raise
            yield Entry(inside, "refused", problem=f"cannot be read: {error.strerror}")
            continue
        home = (folder if inside else None) if shared else top
        in_venv = VENV_FILE in names
        for name in names:
            path, place = f"{inside}/{name}" if inside else name, os.path.join(folder, name)
            if is_clutter(name, in_venv):
                yield Entry(path, "clutter")
            elif os.path.islink(place) or not os.path.isdir(place):
                yield disk_entry(place, path, home)
            elif path.count("/") < MAX_DEPTH:
                yield Entry(path, "folder")
                waiting.append(path)
            else:
                yield Entry(path, "refused", problem=TOO_DEEP)


def disk_entry(place: str, path: str, home: str | None) -> Entry:
    """Return the entry for the file at `place`. A link is followed only within `home`."""
    real = os.path.realpath(place)
    if real != os.path.normpath(place) and not (home and Path(real).is_relative_to(home)):
        return Entry(path, "unreadable", problem="is a link to something outside the submission")
    if not os.path.isfile(place):
        return Entry(path, "unreadable", problem="is not an ordinary file")
    return Entry(path, "file", os.path.getsize(place), lambda: open(place, "rb"))
