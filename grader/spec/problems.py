"""Problems in a course folder, each with its place."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.engine.errors import GraderError


@dataclass(frozen=True, order=True)
class SpecProblem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class SpecError(GraderError):
    """Reads as the first problem. `grader validate` lists them all."""

    def __init__(self, problems: Iterable[SpecProblem]) -> None:
        self.problems = sorted(set(problems))
        others = len(self.problems) - 1
        more = f" (and {others} more; `grader validate` lists them)" if others else ""
        super().__init__(f"{self.problems[0]}{more}")
