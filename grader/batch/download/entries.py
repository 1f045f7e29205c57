"""Lists a folder or a zip file in the same way. Nothing is ever unpacked onto the disk."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Literal

from grader.decoding import decode
from grader.engine.errors import GraderError
from grader.engine.intake.submission import VENV_FILE, is_clutter

MAX_FOLDER_DEPTH = 32
MAX_PATH_LENGTH = 1024
ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, NotImplementedError),
    *(EOFError, OSError, OverflowError, ValueError),  # what damaged sizes and offsets lead to
)
_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1


@dataclass(frozen=True)
class Entry:
    """A file or folder that is listed but not yet read.

    An `unreadable` entry is left out. A `refused` one costs its owner the automatic grade.
    """

    path: str  # with forward slashes
    kind: Literal["file", "folder", "unreadable", "refused"]
    size: int = 0
    opener: Callable[[], IO[bytes]] | None = None
    problem: str = ""  # completes a sentence that starts with the entry's name

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the file. Raises GraderError if it cannot be read."""
        if self.opener is None:
            raise GraderError(f"{self.path} {self.problem or 'is not a file'}")
        try:
            with self.opener() as stream:
                yield stream
        except ZIP_ERRORS as error:
            cause = getattr(error, "strerror", None) or error
            raise GraderError(f"{self.path} cannot be read: {cause}") from None

    def read(self, limit: int) -> bytes:
        """Return at most `limit` bytes of the file."""
        with self.open() as stream:
            return stream.read(min(self.size, limit))


@contextmanager
def open_source(source: Path, output: Path) -> Iterator[list[Entry]]:
    """List a folder or a zip. The `output` folder is passed over, should it lie inside."""
    if source.is_dir():
        entries = _walk(str(source.resolve()), "", str(output.resolve()))
        yield sorted(entries, key=lambda entry: entry.path)
        return
    if not source.exists():
        raise GraderError(f"{source} does not exist")
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, NotImplementedError, OverflowError, ValueError):
        raise GraderError(
            f"{source} is neither a folder nor a whole zip file. If it is another kind of "
            "archive, unpack it first; if it was cut short, download it again"
        ) from None
    with archive:
        yield zip_entries(archive)


def zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    """List a zip file without its clutter, in order of path."""
    members = [(_member_path(member), member) for member in archive.infolist()]
    paths = [path for path, _ in members]
    venvs = {path.rpartition("/")[0] for path in paths if _is_venv_file(path)}
    entries = []
    for path, member in members:
        parts = path.split("/")
        if ".." in parts or re.match(r"/|[A-Za-z]:/", path):
            entries.append(Entry(path, "refused", problem="points outside its archive"))
        elif (kept := _before_clutter(parts, venvs)) == path and path:
            entries.append(_member_entry(archive, member, path))
        elif kept:  # a student whose folder holds only clutter must still be listed
            entries.append(Entry(kept, "folder"))
    return sorted(entries, key=lambda entry: entry.path)


def _is_venv_file(path: str) -> bool:
    return path.rpartition("/")[2] == VENV_FILE


def _before_clutter(parts: list[str], venvs: set[str]) -> str:
    for index, name in enumerate(parts[: MAX_FOLDER_DEPTH + 1]):
        if is_clutter(name, "/".join(parts[:index]) in venvs):
            return "/".join(parts[:index])
    return "/".join(parts)


def _member_path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        # macOS and many servers write UTF-8 without saying so, and Windows its own code page.
        name = _file_name(name.encode("cp437"), "cp437")
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    root = "/" if name.startswith("/") else ""
    return root + "/".join(part for part in name.split("/") if part not in ("", "."))


def _member_entry(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> Entry:
    if path.count("/") > MAX_FOLDER_DEPTH:
        return Entry(path, "refused", problem=f"is more than {MAX_FOLDER_DEPTH} folders deep")
    if len(path) > MAX_PATH_LENGTH:
        return Entry(path, "refused", problem=f"has a name over {MAX_PATH_LENGTH} characters long")
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(path, "refused", problem="is a link")
    if member.filename.endswith(("/", "\\")):
        return Entry(path, "folder")
    if member.flag_bits & _ENCRYPTED_FLAG:
        return Entry(path, "refused", problem="needs a password")
    # `zipfile` can stop at a size limit only with these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(path, "refused", problem="is packed by an unusual method (not Deflate)")
    return Entry(path, "file", member.file_size, partial(archive.open, member))


def _walk(folder: str, prefix: str, output: str) -> Iterator[Entry]:
    try:
        with os.scandir(folder) as listing:
            children = {child.name: child for child in listing}
    except OSError as error:
        if not prefix:
            raise
        yield Entry(prefix[:-1], "refused", problem=f"cannot be read: {error.strerror}")
        return
    if prefix:
        yield Entry(prefix[:-1], "folder")
    for name, child in children.items():
        path = prefix + _file_name(os.fsencode(name), "cp1252")
        if child.path == output or is_clutter(name, VENV_FILE in children):
            continue
        if not child.is_dir(follow_symlinks=False):
            yield _disk_entry(child, folder, path)
        elif path.count("/") < MAX_FOLDER_DEPTH:
            yield from _walk(child.path, path + "/", output)
        else:
            yield Entry(path, "refused", problem=f"is more than {MAX_FOLDER_DEPTH} folders deep")


def _file_name(raw: bytes, code_page: str) -> str:
    name = raw.decode("ascii") if raw.isascii() else decode(raw, ("utf-8", code_page)).text
    return unicodedata.normalize("NFC", name)


def _disk_entry(child: os.DirEntry[str], folder: str, path: str) -> Entry:
    if child.is_symlink():
        # At the top of the class, a link's neighbours are other students.
        home = os.path.realpath(folder)
        if "/" not in path or not Path(os.path.realpath(child.path)).is_relative_to(home):
            return Entry(path, "unreadable", problem="is a link to something outside its folder")
    if not os.path.isfile(child.path):
        return Entry(path, "unreadable", problem="is not an ordinary file")
    return Entry(path, "file", child.stat().st_size, lambda: open(child.path, "rb"))
