"""An assignment as it was read: its models, each beside the document that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.spec.document import Document
from grader.spec.models import AssignmentSpec, ExerciseSpec, parse_target


@dataclass(frozen=True)
class LoadedExercise:
    id: str
    spec: ExerciseSpec
    document: Document

    @property
    def title(self) -> str:
        return self.spec.title or self.id


@dataclass(frozen=True)
class Assignment:
    id: str
    spec: AssignmentSpec
    document: Document
    exercises: tuple[LoadedExercise, ...]
    folder: Path

    def files_of(self, exercise: LoadedExercise) -> tuple[str, ...]:
        """Where the exercise's code may be, in order. A program is the file that it names."""
        programs = [s for s in exercise.spec.functions if parse_target(s).kind == "program"]
        return tuple(programs or exercise.spec.file or [self.spec.file])


def shares(total: Fraction, given: Sequence[Fraction | None]) -> list[Fraction]:
    """Parts with no points of their own share what the others leave."""
    left = total - sum(points for points in given if points is not None)
    return [left / given.count(None) if points is None else points for points in given]
