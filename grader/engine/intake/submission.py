"""A student's files, read into memory. Student code never gets the folder itself."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.engine.errors import GraderError
from grader.engine.model.record import record

MAX_FILE_BYTES = 2 * 2**20
MAX_TOTAL_BYTES = 8 * 2**20
MAX_FILES = 200
MAX_DEPTH = 32
LEFT_OUT = " was left out: "
VENV_FILE = "pyvenv.cfg"
_VENV_PARTS = frozenset({"bin", "include", "lib", "lib64", "scripts", "share"})
_CLUTTER = frozenset(
    {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
)


@record
class Submission:
    files: dict[str, bytes]  # by relative path, with forward slashes
    notes: tuple[str, ...] = ()  # what was left out, and why
    chosen: str = ""  # the file that the user pointed at, if they did


def read_submission(path: Path, named: Collection[str] = ()) -> Submission:
    """Read a folder, or a file with the siblings that it imports or that are `named`."""
    try:
        if path.is_dir():
            submission = _read(path, _walk(path, 0))
            if not submission.files and not submission.notes:
                raise GraderError(f"{path} holds no files to grade")
            return submission
        if not path.is_file():
            raise GraderError(f"{path} does not exist")
        path = path.resolve()
        found = _read(path.parent, _with_siblings(path, named))
        return Submission(found.files, found.notes, path.name)
    except OSError as error:
        raise GraderError(f"cannot read {error.filename}: {error.strerror}") from None


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    """Shallow files and Python files come first, so that the limits drop the least useful."""
    listed = sorted(folder.iterdir(), key=lambda p: (".py" not in p.name.lower(), p.name))
    in_venv = folder / VENV_FILE in listed
    entries = [entry for entry in listed if not is_clutter(entry.name, in_venv)]
    folders = [entry for entry in entries if entry.is_dir() and not entry.is_symlink()]
    yield from (entry for entry in entries if entry not in folders)
    for child in folders if depth < MAX_DEPTH else ():
        yield from _walk(child, depth + 1)


def is_clutter(name: str, in_venv: bool) -> bool:
    """Only a virtual environment's own parts are passed over: students keep their work in one."""
    return name.startswith(".") or name in _CLUTTER or (in_venv and name.lower() in _VENV_PARTS)


def _with_siblings(file: Path, named: Collection[str]) -> list[Path]:
    wanted = [file]
    wanted += [file.parent / name for name in named if not resembles(file.name, name)]
    for source in wanted:  # grows as imports are found
        if source.suffix != ".py" and source != file:
            continue
        if not source.is_file() or source.stat().st_size > MAX_FILE_BYTES:
            continue
        text = source.read_bytes().replace(b"\0", b"").decode("latin-1")
        for line in re.findall(r"\b(?:from|import)[ \t]+([\w., \t]+)", text):
            for module in re.findall(r"\w+", line):
                siblings = [file.parent / f"{module}.py", *(file.parent / module).glob("*.py")]
                wanted += [path for path in siblings if path not in wanted and path.exists()]
    return [path for path in dict.fromkeys(wanted) if path.exists()]


def resembles(found: str, wanted: str) -> bool:
    """Whether `found` is `wanted` as a browser, an editor, an LMS or a student renames it."""
    stem, suffix = os.path.splitext(wanted.lower())
    found = found.lower()
    loose_stem = r"[\s_-]*".join(map(re.escape, re.findall(r"[^\W\d_]+|\d+", stem)))
    pattern = rf"(.*[\W_])?{loose_stem}([\W_].*)?{re.escape(suffix)}(\.txt)?|{loose_stem}(\.txt)?"
    return re.fullmatch(pattern, found) is not None


def _read(root: Path, paths: Iterator[Path] | list[Path]) -> Submission:
    files: dict[str, bytes] = {}
    notes = []
    room = MAX_TOTAL_BYTES
    inside = root.resolve()
    for path in paths:
        name = path.relative_to(root).as_posix()
        if len(files) == MAX_FILES:
            notes.append(f"Only the first {MAX_FILES} files were read.")
            break
        if not Path(os.path.realpath(path)).is_relative_to(inside):
            notes.append(f"{name}{LEFT_OUT}it is a link to something outside the submission.")
        elif not path.is_file():
            notes.append(f"{name}{LEFT_OUT}it is not an ordinary file.")
        elif path.stat().st_size > min(room, MAX_FILE_BYTES):
            notes.append(f"{name}{LEFT_OUT}it is too large.")
        else:
            files[name] = path.read_bytes()
            room -= len(files[name])
    return Submission(files, tuple(notes))
