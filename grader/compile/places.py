"""Where the answers lie. Cheap to import, since the sandbox cannot start without it."""

import os
import sys
from pathlib import Path

from grader.spec.course import find_course


def private_paths(spec: Path | None = None) -> tuple[str, ...]:
    """Return what student code must not read, wherever it lies."""
    course = find_course(spec)
    return str(course.specs.parent), str(course.root / "reference"), str(cache_folder())


def cache_folder() -> Path:
    """Return the folder in which compiled keys are kept."""
    if chosen := os.environ.get("FAIRGRADE_CACHE"):
        return Path(chosen)
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(base or os.path.expanduser("~/.cache")) / "fairgrade"
