"""The answer key for a course: from the cache, or compiled and put there."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.compile.places import cache_folder
from grader.engine.atomic import write_atomically
from grader.engine.model.key import Key
from grader.engine.model.plain import from_plain, to_plain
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
    with suppress(OSError):  # without a cache, grading is only slower
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(cached, json.dumps(to_plain(key), separators=(",", ":")))
    return key


def _digest(course: Course, seed: int | None) -> str:
    """Hash everything that goes into a key, or into a verdict made with it."""
    digest = hashlib.sha256(f"{course.specs.name} {seed} {sys.version_info[:2]}".encode())
    parts = [course.specs, course.reference, *(PACKAGE / n for n in ("spec", "compile", "engine"))]
    for folder in map(str, parts):
        for path in _files(folder):
            with open(path, "rb", buffering=0) as file:
                data = file.read()
            digest.update(os.fsencode(f"{path[len(folder) :]} {len(data)} ") + data)
    return digest.hexdigest()[:32]


def _files(folder: str) -> Iterator[str]:
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__" and name[0] != ".")
        yield from (os.path.join(root, name) for name in sorted(names) if name[0] != ".")
