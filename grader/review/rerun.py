"""Runs the batch again from the desk, on the work that the folder already has."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.batch.output.folder import DETAILS, GRADEBOOK, GRADES
from grader.batch.output.summary import Summary
from grader.batch.pipeline import Batch, run_batch
from grader.engine.errors import GraderError
from grader.review.classroom import Classroom

EXPORTS = "exports"  # the folder for the gradebook exports that are given to the desk


def rerun(folder: Path, classroom: Classroom, export: Path | None, column: str | None) -> Summary:
    """Write every file again with the decisions applied, grading only what those have changed."""
    course, overrides = classroom.course, classroom.last.overrides
    if course is None:
        raise GraderError(classroom.warning)
    if overrides and not Path(overrides).is_file():
        raise GraderError(f"the last batch had --overrides {overrides}, which is not here")
    batch = Batch(
        source=None,
        folder=folder,
        gradebook=export,
        column=column if export else None,
        overrides=Path(overrides) if overrides else None,
        fixes=classroom.last.fixes,
        keep_pending=True,  # a second try could move a grade that the preview did not show
        spec=course.spec,
    )
    return run_batch(batch, course.key, course.private, _no_progress)


def released_files(folder: Path, export: Path | None) -> dict[str, str]:
    """Return the names of the files that go to the LMS or the instructor, each with its purpose."""
    files = {}
    if export:
        files[f"{GRADEBOOK}{export.suffix or '.csv'}"] = "Import this into the LMS's gradebook"
    files["feedback.zip"] = "Upload this as the assignment's feedback, once"
    files[GRADES] = "Every score, by exercise"
    files[DETAILS] = "For Excel: the automatic score beside the final one, and why they differ"
    return {name: purpose for name, purpose in files.items() if (folder / name).is_file()}


@contextmanager
def _no_progress(total: int) -> Iterator[Callable[[], None]]:
    yield lambda: None
