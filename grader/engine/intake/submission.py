"""A student's files, read into memory. Student code never gets the folder itself."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from itertools import count, islice
from pathlib import Path

from grader.engine.errors import GraderError
from grader.engine.intake.decoding import code_of, decode_source
from grader.engine.intake.entries import Entry, disk_entry, walk
from grader.engine.intake.names import is_code_name, resembles
from grader.engine.intake.notebook import is_notebook
from grader.engine.model.record import field, record, replace

MAX_FILE_BYTES = 2 * 2**20
MAX_TOTAL_BYTES = 8 * 2**20
MAX_FILES = 200
MAX_LISTED = 20_000
LEFT_OUT = " was left out: "

Files = list[tuple[str, Entry]]  # each under the name that it has in the submission


@record
class Submission:
    """The files that one student handed in."""

    files: dict[str, bytes]  # by relative path, with forward slashes
    notes: tuple[str, ...] = ()  # what was left out, and why
    chosen: str = ""  # the file that the user pointed at, if they did
    encodings: dict[str, str] = field(default_factory=dict)  # of files that Python cannot read

    def text(self, name: str) -> str:
        """Return a file's text, with plain newlines."""
        return decode_source(self.files[name], self.encodings.get(name, ""))

    def code(self, name: str) -> str:
        """Return the Python in a file: its text, or a notebook's code cells."""
        return code_of(self.text(name))

    def is_code(self, name: str, wanted: Collection[str] = ()) -> bool:
        """Whether a file is named like code or like a `wanted` file, or is a notebook."""
        if is_code_name(name, wanted):
            return True
        return b"{" in self.files[name][:100] and is_notebook(self.text(name))


def read_submission(
    path: Path, named: Collection[str] = (), unpack: Callable[[Files], Files] = list
) -> Submission:
    """Read a folder, or a file with the siblings that it imports or that are `named`.

    `unpack` may replace archives by what is in them.
    """
    try:
        if path.is_dir():
            entries, chosen = list(islice(walk(path), MAX_LISTED)), ""
        elif path.is_file():
            path = path.resolve()
            entries, chosen = _with_siblings(path, named), path.name
        else:
            raise GraderError(f"{path} does not exist")
    except OSError as error:
        raise GraderError(f"cannot read {error.filename}: {error.strerror}") from None
    submission = gather(unpack([(entry.path, entry) for entry in entries]), named, chosen)
    if not submission.files and not submission.notes:
        raise GraderError(f"{path} holds no files to grade")
    return submission


def gather(files: Files, wanted: Collection[str] = (), chosen: str = "") -> Submission:
    """Read files within the limits, which drop the least useful first.

    Of two different code files with one name, the second gets a number.
    """

    def usefulness(file: tuple[str, Entry]) -> tuple[bool, bool, int]:
        name = file[0]
        is_wanted = name == chosen or any(resembles(name.split("/")[-1], w) for w in wanted)
        return not is_wanted, not is_code_name(name), name.count("/")

    contents: dict[str, bytes] = {}
    notes = []
    room = MAX_TOTAL_BYTES
    listed = sorted((f for f in files if f[1].kind not in ("folder", "clutter")), key=usefulness)
    for name, entry in listed[:MAX_FILES]:
        most = room if ".ipynb" in name.lower() else min(room, MAX_FILE_BYTES)  # saved pictures
        if entry.problem or entry.size > most:
            notes.append(f"{name}{LEFT_OUT}it {entry.problem or 'is too large'}.")
            continue
        data = entry.read(most)
        room -= len(data)
        if contents.setdefault(name, data) != data and is_code_name(name, wanted):
            contents[_numbered(name, contents)] = data
    if len(listed) > MAX_FILES:
        notes.append(f"Only the first {MAX_FILES} files were read.")
    submission = Submission(dict(sorted(contents.items())), tuple(notes))
    return replace(submission, chosen=chosen) if chosen in contents else submission


def _numbered(name: str, taken: Collection[str]) -> str:
    stem, suffix = os.path.splitext(name)
    return next(new for n in count(2) if (new := f"{stem} ({n}){suffix}") not in taken)


def _with_siblings(file: Path, named: Collection[str]) -> list[Entry]:
    folder = file.parent
    wanted = [file, *(folder / name for name in named if not resembles(file.name, name))]
    for source in wanted:  # grows as imports are found
        if source.suffix != ".py" and source != file:
            continue
        if source.is_file() and source.stat().st_size <= MAX_TOTAL_BYTES:
            for module in _imported_words(source.read_bytes()):
                siblings = [folder / f"{module}.py", *(folder / module).glob("*.py")]
                wanted += [path for path in siblings if path not in wanted and path.exists()]
    return [
        disk_entry(str(path), path.relative_to(folder).as_posix(), str(folder))
        for path in dict.fromkeys(wanted)
        if path.exists()
    ]


def _imported_words(data: bytes) -> Iterable[str]:
    # Without its zero bytes, an import statement reads the same in every encoding.
    text = decode_source(data.replace(b"\0", b""))
    lines = re.findall(r"\b(?:from|import)[ \t]+([\w., \t]+)", code_of(text))
    return dict.fromkeys(re.findall(r"\w+", " ".join(lines)))
