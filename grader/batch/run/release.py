"""Tells one copy of the grader from another, which a version number alone does not."""

import hashlib
import sys
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
_SOURCES = frozenset({".py", ".html", ".css", ".js"})


@cache
def release_digest() -> str:
    """Return a hash of the code that grades and draws pages. It is the same on every system."""
    digest = hashlib.sha256(str(sys.version_info[:2]).encode())
    paths = (
        path
        for part in ("engine", "intake", "render", "similarity", "batch")
        for path in (_PACKAGE / part).rglob("*")
    )
    for path in sorted((path for path in paths if path.suffix in _SOURCES), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
