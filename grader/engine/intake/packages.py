"""Gets the assignment's packages ready, before any of a student's code is looked at."""

import sys
from collections.abc import Iterable, Sequence

from grader.engine.errors import GraderError
from grader.engine.model.key import Package
from grader.engine.sandbox.launcher import Sandbox


class MissingPackage(GraderError):
    """Nobody can be graded on this machine. The message may be shown to students."""


def load_packages(packages: Sequence[Package], sandbox: Sandbox) -> None:
    """Load the packages into the sandbox, unless they are there. Raises `MissingPackage`."""
    errors = sandbox.load([name for each in packages for name in (*each.modules, *each.parts)])
    failed = {p.requirement: errors[name] for p in packages for name in p.modules if name in errors}
    if failed:
        raise missing(failed, next(iter(failed.values())))


def missing(requirements: Iterable[str], cause: str = "") -> MissingPackage:
    """Return the error that tells how to install these packages for this very Python."""
    names = list(requirements)
    detail = f" ({cause.strip().splitlines()[0][:200]})" if cause else ""
    command = " ".join(map(_quoted, (sys.executable, "-m", "pip", "install", *names)))
    return MissingPackage(
        f"this assignment needs {', '.join(names)}, which this Python cannot import{detail},"
        f" so nothing was graded; run: {command}"
    )


def _quoted(word: str) -> str:
    """Quote a word in the one way that every system's shell reads."""
    return f'"{word}"' if set(word) & set(" <>*![") else word
