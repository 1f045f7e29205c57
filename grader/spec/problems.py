"""Problems in a course folder, each with its place."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.engine.errors import GraderError


@dataclass(frozen=True, order=True)
class SpecProblem:
    """One thing that is wrong with a course, at a line of one of its files."""

    file: str
    line: int
    message: str
    advice: bool = False  # worth knowing, but grades are right without acting on it

    def __str__(self) -> str:
        label = "advice: " if self.advice else ""
        return f"{self.file}:{self.line}: {label}{self.message}"


class SpecError(GraderError):
    """A course has problems. The message gives the first, and counts the others."""

    def __init__(self, problems: Iterable[SpecProblem]) -> None:
        self.problems = sorted(set(problems))
        others = len(self.problems) - 1
        more = f" (and {others} more; `grader validate` lists them)" if others else ""
        super().__init__(f"{self.problems[0]}{more}")


def short_path(path: Path) -> str:
    """Return the path for a message: relative to the current folder if it is inside it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
