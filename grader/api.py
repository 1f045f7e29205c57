"""Grading from Python. `grader check` is a thin layer over this."""

import os
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.compile.places import private_paths
from grader.engine.cores import checks_at_once
from grader.engine.sandbox.launcher import Sandbox

if TYPE_CHECKING:
    from grader.engine.model.key import Case
    from grader.engine.model.report import Report


def grade(
    path: str | os.PathLike[str] = ".",
    *,
    spec: str | os.PathLike[str] | None = None,
    only: Collection[str] = (),
    seed: int | None = None,
    fixes: bool = True,
) -> "Report":
    """Grade the folder, archive or file at `path`, and return the report for staff.

    `spec` is a course folder or an assignment's folder in it; by default, the course around the
    current folder, else the bundled one. `only` limits the report to some exercises, by id.
    `seed` replaces the assignment's grading seed. Without `fixes`, none is searched for.
    Raises `GraderError` on bad input.
    """
    course = None if spec is None else Path(spec)
    with Sandbox(private=(*private_paths(course), os.path.abspath(path))) as sandbox:
        # Imported here, so that they load while the sandbox's interpreter boots.
        from grader.compile.course import load_key
        from grader.engine.grading import diagnosed, grade_submission
        from grader.intake.reading import read_path

        key = load_key(course, seed)
        submission = read_path(Path(path), key.files)
        chosen = [only] if isinstance(only, str) else only
        report = grade_submission(key, submission, sandbox, chosen, checks_at_once())
        shrinker = partial(shrink_with_hypothesis, course, sandbox) if fixes else None
        return diagnosed(report, key, submission, sandbox, fixes=fixes, shrinker=shrinker)


def shrink_with_hypothesis(*arguments: Any) -> "Case | None":
    """Call `diagnose.shrinking.smallest_failing`, importing it only now."""
    from grader.diagnose.shrinking import smallest_failing  # few failures need it

    return smallest_failing(*arguments)
