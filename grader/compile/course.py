"""The answer key for a course: from the cache, or compiled and put there."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.compile.places import cache_folder
from grader.engine.atomic import write_atomically
from grader.engine.model.key import Key
from grader.engine.model.plain import from_plain, to_plain
from grader.engine.model.record import replace
from grader.spec.course import PACKAGE, Course, find_course


def load_key(spec: Path | None = None, seed: int | None = None) -> Key:
    """Return the course's key. `seed` replaces the assignment's grading seed."""
    course = find_course(spec)
    digest = _digest(course, seed)
    cached = cache_folder() / f"{digest}.json"
    with suppress(OSError, ValueError):  # not there, or damaged
        return from_plain(Key, json.loads(cached.read_bytes()))
    from grader.compile.compiler import compile_key  # pydantic and Hypothesis are slow to import
    from grader.compile.progress import progress_bar

    with progress_bar("Running the reference (first time only)") as advance:
        key = replace(compile_key(course, seed, advance), digest=digest)
    _store(cached, json.dumps(to_plain(key), separators=(",", ":")))
    return key


def _digest(course: Course, seed: int | None) -> str:
    """Hash everything that goes into a key, or into a verdict made with it."""
    own = _contents_digest([course.specs, course.reference])
    parts = f"{course.specs.name} {seed} {sys.version_info[:2]} {own} {_grader_digest()}"
    return hashlib.sha256(os.fsencode(parts)).hexdigest()[:32]


def _grader_digest() -> str:
    """Hash the grader's source. It is read again only if a file's size or times have changed."""
    folders = [PACKAGE / name for name in ("spec", "compile", "engine")]
    statuses = ((entry.path, entry.stat()) for folder in folders for entry in _files(folder))
    stamps = [(path, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for path, each in statuses]
    note = cache_folder() / f"{hashlib.sha256(ascii(stamps).encode()).hexdigest()[:32]}.source"
    with suppress(OSError, ValueError):
        return note.read_text("ascii")
    digest = _contents_digest(folders)
    _store(note, digest)
    return digest


def _contents_digest(folders: list[Path]) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for entry in _files(folder):
            data = Path(entry).read_bytes()
            digest.update(os.fsencode(f"{entry.path[len(str(folder)) :]} {len(data)} ") + data)
    return digest.hexdigest()


def _files(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    if not os.path.isdir(folder):
        return
    with os.scandir(folder) as listing:
        entries = [
            entry for entry in listing if entry.name[0] != "." and entry.name != "__pycache__"
        ]
    for entry in sorted(entries, key=lambda entry: entry.name):
        if not entry.is_dir():
            yield entry
        elif not entry.is_symlink():
            yield from _files(entry.path)


def _store(path: Path, text: str) -> None:
    with suppress(OSError):  # without a cache, grading is only slower
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, text)
