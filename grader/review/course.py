"""The assignment that a folder was graded with, where this machine has it."""

from dataclasses import dataclass
from pathlib import Path

from grader.batch.run.last_run import LastRun
from grader.compile.course import load_key
from grader.compile.places import private_paths
from grader.engine.errors import GraderError
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key
from grader.intake.reading import read_path
from grader.spec.course import find_course


@dataclass(frozen=True)
class CourseAtHand:
    """What is needed to run code, or to grade again."""

    spec: Path
    key: Key
    reference: Submission
    private: tuple[str, ...]  # what student code must not read


def course_at_hand(folder: Path, last: LastRun, spec: Path | None) -> CourseAtHand | None:
    """Load `spec`, or else the one that the last run remembers. None if that is not here."""
    if spec is None and not (last.spec and Path(last.spec).is_dir()):
        return None
    course = find_course(spec or Path(last.spec))
    key = load_key(course.specs)
    if key.id != last.assignment:
        raise GraderError(f"{folder} holds the grades of {last.assignment}, not of {key.id}")
    inputs = [path for path in (str(folder), last.gradebook, last.overrides) if path]
    private = (*private_paths(course.specs), *inputs)
    return CourseAtHand(course.specs, key, read_path(course.reference), private)
