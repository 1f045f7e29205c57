"""Reads one student's entries into a submission, opening their own zip files on the way."""

import io
import posixpath
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.batch.download.entries import ZIP_ERRORS, Entry, zip_entries
from grader.batch.download.handin import Handin
from grader.engine.errors import GraderError
from grader.engine.intake.submission import (
    LEFT_OUT,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    Submission,
    resembles,
)
from grader.engine.text.visible import shortened

# For all of one student's zip files together.
MAX_ZIP_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_ZIP_ENTRIES = 20_000
MAX_ZIP_NESTING = 3

_DIRECTORY_RECORD = b"PK\x01\x02"
Files = list[tuple[str, Entry]]


@dataclass(frozen=True)
class Collected:
    """One student's files, with the reasons why a person must look at them."""

    submission: Submission
    doubts: tuple[str, ...]


@dataclass
class _Allowance:
    packed: int = MAX_ZIP_BYTES
    unpacked: int = MAX_UNPACKED_BYTES
    entries: int = MAX_ZIP_ENTRIES


def collect(handin: Handin, wanted: Sequence[str]) -> Collected:
    """Read a handin. Raises GraderError, with the reason, if nothing can fairly be graded."""
    files = list(_opened(handin.files, _Allowance(), 0))
    submission, doubts = _read(files, wanted, handin.chosen)
    if not any(_is_code(name, wanted) for name in submission.files):
        raise GraderError(_nothing_to_grade(handin, submission))
    for name in wanted:
        if _fitting(handin.earlier, name) and not _fitting(submission.files, name):
            doubts.append(f"An earlier attempt has {name}, but the latest does not.")
    doubts += _rivals(handin, submission, wanted)
    return Collected(submission, (*handin.doubts, *dict.fromkeys(doubts)))


def _opened(
    files: Iterable[tuple[str, Entry]], left: _Allowance, depth: int
) -> Iterator[tuple[str, Entry]]:
    """The files, with each zip replaced by a folder of the same name."""
    for name, entry in files:
        if entry.kind == "refused":
            raise GraderError(f"{shortened(name, 120)} {entry.problem}")
        if entry.kind == "file" and name.lower().endswith(".zip"):
            if depth == MAX_ZIP_NESTING:
                raise GraderError(f"Zip files are nested more than {MAX_ZIP_NESTING} deep")
            yield from _opened(_members(name, entry, left), left, depth + 1)
        elif entry.kind != "folder":
            yield name, entry


def _members(name: str, entry: Entry, left: _Allowance) -> Files:
    left.packed -= entry.size
    if left.packed < 0:
        raise GraderError(f"{name} is over the limit of {MAX_ZIP_BYTES >> 20} MB")
    data = entry.read(MAX_ZIP_BYTES)
    # Counted before `zipfile` builds an object for each.
    left.entries -= data.count(_DIRECTORY_RECORD)
    if left.entries < 0:
        raise GraderError(f"{name} is over the limit of {MAX_ZIP_ENTRIES:,} files")
    try:
        members = zip_entries(zipfile.ZipFile(io.BytesIO(data)))
    except ZIP_ERRORS:
        raise GraderError(f"{name} is damaged, or is not a zip file") from None
    left.unpacked -= sum(member.size for member in members)
    if left.unpacked < 0:
        raise GraderError(f"{name} unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB")
    return [(f"{name}/{member.path}", member) for member in members]


def _read(files: Files, wanted: Sequence[str], chosen: str) -> tuple[Submission, list[str]]:
    """Within the limits of `grader check`, which drop the least useful files first."""
    contents: dict[str, bytes] = {}
    notes, doubts = [], []
    room = MAX_TOTAL_BYTES
    in_order = sorted(files, key=lambda file: (not _is_code(file[0], wanted), file[0].count("/")))
    for index, (name, entry) in enumerate(in_order):
        is_code = _is_code(name, wanted)
        if index == MAX_FILES:
            notes.append(f"Only the first {MAX_FILES} files were read.")
            doubts += notes[-1:] if is_code else []
            break
        if entry.problem or entry.size > min(room, MAX_FILE_BYTES):
            notes.append(f"{name}{LEFT_OUT}it {entry.problem or 'is too large'}.")
            doubts += notes[-1:] if is_code else []
            continue
        data = entry.read(MAX_FILE_BYTES)
        room -= len(data)
        if contents.setdefault(name, data) != data and is_code:
            doubts.append(f"Two different files were handed in as {name}.")
    chosen = chosen if chosen in contents else ""
    return Submission(dict(sorted(contents.items())), tuple(notes), chosen), doubts


def _is_code(path: str, wanted: Sequence[str]) -> bool:
    return path.lower().endswith((".py", ".py.txt")) or any(_fitting([path], w) for w in wanted)


def _fitting(paths: Iterable[str], wanted: str) -> list[str]:
    return [path for path in paths if resembles(posixpath.basename(path), wanted)]


def _rivals(handin: Handin, submission: Submission, wanted: Sequence[str]) -> Iterator[str]:
    """A loose file is no likelier to be the final one than its namesake in a zip."""
    for name in wanted:
        paths = _fitting(submission.files, name)
        paths = [path for path in paths if posixpath.basename(path) == name] or paths
        paths += [handin.chosen] if submission.chosen and name == wanted[0] else []
        by_container: dict[str, set[bytes]] = defaultdict(set)
        for path in paths:
            container = path if path == handin.chosen else path.lower().rpartition(".zip/")[0]
            by_container[container].add(submission.files[path])
        if by_container and not set.intersection(*by_container.values()):
            yield f"There are different versions of {name}: {_some(paths)}."


def _nothing_to_grade(handin: Handin, submission: Submission) -> str:
    found = f"No Python file among {_some(list(submission.files))}." if submission.files else ""
    reason = " ".join(filter(None, [found, *submission.notes[:3]])) or "No files were handed in."
    return reason + (f" An earlier attempt has {_some(handin.earlier)}." if handin.earlier else "")


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
