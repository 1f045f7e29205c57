"""Lists zip and tar files as if they were folders. Nothing is ever unpacked onto the disk."""

import importlib
import io
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, cast

from grader.decoding import decode
from grader.engine.errors import GraderError
from grader.engine.intake.entries import MAX_DEPTH, TOO_DEEP, VENV_FILE, Entry, is_clutter
from grader.engine.intake.submission import Files
from grader.engine.text.visible import shortened
from grader.intake.names import is_archive

# For all of one student's archives together.
MAX_PACKED_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_ENTRIES = 20_000
MAX_NESTING = 3
MAX_PATH_LENGTH = 1024

_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, NotImplementedError),
    *(EOFError, OSError, OverflowError, ValueError),  # what damaged sizes and offsets lead to
    RecursionError,  # and a chain of tar headers
)
_COMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_DIRECTORY_RECORD = b"PK\x01\x02"
_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1


@dataclass
class _Allowance:
    packed: int = MAX_PACKED_BYTES
    unpacked: int = MAX_UNPACKED_BYTES
    entries: int = MAX_ENTRIES

    def spend(self, packed: int = 0, unpacked: int = 0, entries: int = 0) -> None:
        if packed > self.packed:
            raise _Unusable(f"is over the limit of {MAX_PACKED_BYTES >> 20} MB")
        if unpacked > self.unpacked:
            raise _Unusable(f"unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if entries > self.entries:
            raise _Unusable(f"is over the limit of {MAX_ENTRIES:,} files")
        self.packed -= packed
        self.unpacked -= unpacked
        self.entries -= entries


class _Unusable(Exception):
    """An archive that is left out whole. The message completes a sentence about it."""


def unpack(files: Files) -> Files:
    """Replace each archive by a folder of the same name, or by an entry that says why not."""
    return _unpack(files, _Allowance(), 0)


def zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    """List a zip file, in order of path."""
    return _vetted([_zip_entry(archive, member) for member in archive.infolist()])


def file_name(raw: bytes, code_page: str) -> str:
    """Return a name that is in UTF-8 or in the code page as text, with composed accents."""
    name = raw.decode("ascii") if raw.isascii() else decode(raw, ("utf-8", code_page)).text
    return unicodedata.normalize("NFC", name)


def _unpack(files: Files, left: _Allowance, depth: int) -> Files:
    unpacked = []
    for name, entry in files:
        if entry.kind != "file" or not is_archive(name):
            unpacked.append((name, entry))
            continue
        try:
            members = [(f"{name}/{each.path}", each) for each in _members(entry, left, depth)]
            unpacked += _unpack(members, left, depth + 1)
        except _Unusable as reason:
            unpacked.append((name, Entry(entry.path, "unreadable", problem=str(reason))))
    return unpacked


def _members(entry: Entry, left: _Allowance, depth: int) -> list[Entry]:
    if depth == MAX_NESTING:
        raise _Unusable(f"is nested more than {MAX_NESTING} deep")
    left.spend(packed=entry.size)
    try:
        data = entry.read(MAX_PACKED_BYTES)
        if zipfile.is_zipfile(io.BytesIO(data)):
            left.spend(entries=data.count(_DIRECTORY_RECORD))  # before each becomes an object
            members = zip_entries(zipfile.ZipFile(io.BytesIO(data)))
        else:
            members = _tar_entries(data, left)
    except (GraderError, *_DAMAGE):
        raise _Unusable("is damaged, or is not an archive") from None
    left.spend(unpacked=sum(member.size for member in members))
    for member in members:
        if member.kind == "refused":
            raise _Unusable(f"holds {shortened(member.path, 120)}, which {member.problem}")
    return members


def _tar_entries(data: bytes, left: _Allowance) -> list[Entry]:
    data = _expanded(data, left)
    archive = tarfile.TarFile(fileobj=io.BytesIO(data), encoding="utf-8", errors="replace")
    entries = []
    for member in archive:
        left.spend(entries=1)
        path = _tidy(member.name)
        if member.isfile():
            opener = partial(_open_tar_member, archive, member)
            entries.append(Entry(path, "file", member.size, opener, errors=_DAMAGE))
        elif member.isdir():
            entries.append(Entry(path, "folder"))
        else:
            entries.append(Entry(path, "refused", problem="is a link or a device"))
    return _vetted(entries)


def _expanded(data: bytes, left: _Allowance) -> bytes:
    """Undo a tar file's compression within the limit; `tarfile` would read a header of any size."""
    module = next((name for start, name in _COMPRESSORS.items() if data.startswith(start)), None)
    if module is None:
        return data
    try:
        with importlib.import_module(module).open(io.BytesIO(data)) as stream:
            expanded: bytes = stream.read(left.packed + 1)
    except Exception as error:  # each module has its own, and some Pythons lack one
        raise tarfile.ReadError from error
    left.spend(packed=len(expanded))
    return expanded


def _open_tar_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    return cast(IO[bytes], archive.extractfile(member))


def _zip_entry(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Entry:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:  # macOS and many servers write UTF-8 without saying so
        name = file_name(name.encode("cp437", "replace"), "cp437")
    path = _tidy(name)
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(path, "refused", problem="is a link")
    if name.endswith(("/", "\\")):
        return Entry(path, "folder")
    if member.flag_bits & _ENCRYPTED_FLAG:
        return Entry(path, "refused", problem="needs a password")
    # `zipfile` can stop at a size limit only with these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(path, "refused", problem="is packed by an unusual method (not Deflate)")
    return Entry(path, "file", member.file_size, partial(archive.open, member), errors=_DAMAGE)


def _tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    root = "/" if name.startswith("/") else ""
    return root + "/".join(part for part in name.split("/") if part not in ("", "."))


def _vetted(entries: Sequence[Entry]) -> list[Entry]:
    """Refuse members whose paths are unsafe, and list clutter by its top alone."""
    places = [entry.path.rpartition("/") for entry in entries]
    venvs = {folder for folder, _, name in places if name == VENV_FILE}
    vetted, clutter = [], set()
    for entry in entries:
        parts = entry.path.split("/")
        if ".." in parts or re.match(r"/|[A-Za-z]:/", entry.path):
            vetted.append(_refused(entry, "points outside its archive"))
        elif top := _top_of_clutter(parts, venvs):
            clutter.add(top)
        elif len(parts) > MAX_DEPTH + 1:
            vetted.append(_refused(entry, TOO_DEEP))
        elif len(entry.path) > MAX_PATH_LENGTH:
            vetted.append(_refused(entry, f"has a name over {MAX_PATH_LENGTH} characters long"))
        elif entry.path:
            vetted.append(entry)
    vetted += [Entry(path, "clutter") for path in clutter]
    return sorted(vetted, key=lambda entry: entry.path)


def _refused(entry: Entry, problem: str) -> Entry:
    return replace(entry, kind="refused", opener=None, problem=problem)


def _top_of_clutter(parts: list[str], venvs: set[str]) -> str:
    for index, name in enumerate(parts[: MAX_DEPTH + 1]):
        if is_clutter(name, "/".join(parts[:index]) in venvs):
            return "/".join(parts[: index + 1])
    return ""
