"""Translates a check's status for test runners: pytest, and whatever reads JUnit XML."""

from typing import Literal

from grader.engine.model.report import CheckResult, ExerciseResult
from grader.engine.text.wording import explanation

RunnerStatus = Literal["passed", "error", "skipped", "failure"]


def runner_status(exercise: ExerciseResult, check: CheckResult) -> tuple[RunnerStatus, str]:
    """Return a test runner's status and message. A failure that costs nothing is "skipped"."""
    if check.status == "passed":
        return "passed", ""
    message = explanation(check)
    if check.status == "needs_review" and (exercise.counted or exercise.pending):
        return "error", message
    if not exercise.counted:
        return "skipped", f"This choice is not counted. {message}"
    unstarted_extra = exercise.extra_credit and check.status == "not_attempted"
    return "skipped" if unstarted_extra else "failure", message
