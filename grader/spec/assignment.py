"""An assignment as it was read: its models, each beside the document that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.spec.document import Document
from grader.spec.models import AssignmentSpec, ExerciseSpec, parse_target


@dataclass(frozen=True)
class LoadedExercise:
    """An exercise's validated spec, with the document that gives each key's line."""

    id: str
    spec: ExerciseSpec
    document: Document

    @property
    def title(self) -> str:
        """The spec's title, or else the exercise's id."""
        return self.spec.title or self.id


@dataclass(frozen=True)
class Assignment:
    """An assignment's validated spec and its exercises, in the order that students see."""

    id: str
    spec: AssignmentSpec
    document: Document
    exercises: tuple[LoadedExercise, ...]
    folder: Path

    def files_of(self, exercise: LoadedExercise) -> tuple[str, ...]:
        """Return the files that may hold the exercise's code, the preferred one first."""
        programs = [s for s in exercise.spec.functions if parse_target(s).kind == "program"]
        return tuple(programs or exercise.spec.file or [self.spec.file])


def shares(total: Fraction, given: Sequence[Fraction | None]) -> list[Fraction]:
    """Return each part's points. Those given as None share equally what the others leave."""
    left = total - sum(points for points in given if points is not None)
    return [left / given.count(None) if points is None else points for points in given]
