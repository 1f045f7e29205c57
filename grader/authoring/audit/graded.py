"""Searches a graded class for wrong functions that got full marks."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.authoring.audit.deeper import DeepKey, FunctionId
from grader.authoring.audit.workers import in_parallel
from grader.batch.run.last_run import LastRun, read_last_run
from grader.batch.run.store import open_store
from grader.engine.errors import GraderError
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission
from grader.engine.model.report import CheckResult, Report
from grader.engine.sandbox.launcher import Sandbox


@dataclass(frozen=True)
class Suspect:
    """A student with full marks for some of the functions that can be searched."""

    student: str
    submission: Submission
    passed: frozenset[FunctionId]


@dataclass(frozen=True)
class Catch:
    """A deeper check that a function with full marks did not pass."""

    student: str
    exercise: str
    check: CheckResult


def last_run_in(folder: Path) -> LastRun:
    """Return the last batch that finished in `folder`. Raises `GraderError` if there was none."""
    if not (last := read_last_run(folder)).assignment:
        raise GraderError(f"{folder} holds no students' work; run `grader batch` with -o {folder}")
    return last


def suspects_in(folder: Path, functions: Collection[FunctionId]) -> list[Suspect]:
    """Return the students who passed every check of any of these functions."""
    suspects = []
    with open_store(folder) as store:
        for student in store.work():
            report, submission = store.report(student), store.submission(student)
            if report and submission and (passed := _passed(report) & {*functions}):
                suspects.append(Suspect(student, submission, frozenset(passed)))
    return suspects


def search(
    deep: DeepKey, suspects: list[Suspect], private: tuple[str, ...]
) -> Iterator[list[Catch]]:
    """Yield what was caught in each suspect's work: the smallest failure of each function."""
    return in_parallel(partial(_catches, deep), suspects, private)


def by_case(catches: Iterable[Catch]) -> list[list[Catch]]:
    """Group the catches that one case would make, in the order of their exercises' ids."""
    groups: dict[tuple[str, str, str], list[Catch]] = {}
    for catch in catches:
        place = catch.exercise, catch.check.function, _case_text(catch.check)
        groups.setdefault(place, []).append(catch)
    return [groups[place] for place in sorted(groups)]


def _catches(deep: DeepKey, sandbox: Sandbox, suspect: Suspect) -> list[Catch]:
    exercises = {exercise for exercise, _ in suspect.passed}
    catches = []
    # One exercise at a time, as each grading has a budget that was not meant for so many cases.
    for name in sorted(exercises):
        (exercise,) = grade_submission(deep.key, suspect.submission, sandbox, [name]).exercises
        for function in sorted(function for owner, function in suspect.passed if owner == name):
            lost = [c for c in exercise.checks if c.function == function and c.status != "passed"]
            if lost:
                best = min(lost, key=lambda c: (c.status != "failed", len(_case_text(c))))
                catches.append(Catch(suspect.student, name, replace(best, hint="")))
    return catches


def _passed(report: Report) -> set[FunctionId]:
    checks = [(exercise.id, check) for exercise in report.exercises for check in exercise.checks]
    lost = {(owner, check.function) for owner, check in checks if check.status != "passed"}
    return {(owner, check.function) for owner, check in checks} - lost


def _case_text(check: CheckResult) -> str:
    if not (evidence := check.evidence):
        return ""
    answers = [event.text for event in evidence.transcript if event.kind == "answer"]
    return " ".join([evidence.call, evidence.chance, *answers])
