"""From a key and a submission to a report."""

from collections.abc import Collection, Mapping
from functools import partial
from hashlib import sha256

from grader.engine.chance.statistics import FALSE_ALARM
from grader.engine.demands.demand import Subject
from grader.engine.demands.order import DEMANDS
from grader.engine.errors import GraderError
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import Survey, Unreadable, survey
from grader.engine.intake.troubles import is_attempted, judge_presence, load_troubles
from grader.engine.model.key import Key
from grader.engine.model.problem import Problem
from grader.engine.model.report import Note, Report
from grader.engine.run.follow_through import grade_function
from grader.engine.run.plan import Task, plan, required_names, select
from grader.engine.run.results import FunctionResult, uniform_result
from grader.engine.run.scheduling import run_tasks
from grader.engine.run.scoring import ExerciseTotal, score
from grader.engine.run.session import Session
from grader.engine.sandbox.launcher import Sandbox

MOST_NOTES = 20


def grade_submission(
    key: Key, submission: Submission, sandbox: Sandbox, only: Collection[str] = (), jobs: int = 1
) -> Report:
    """Grade the exercises named in `only`, or all of them.

    `jobs` functions are checked at a time. The report is the same for any number.
    """
    chosen = select(key, only)
    located = locate(key, submission)
    notes = [Note(message) for message in located.notes]
    doubts = located.doubts
    try:
        surveys = survey(key, located, sandbox)
    except Unreadable as error:
        surveys, doubts = {}, dict.fromkeys(key.files, str(error))
        notes.append(Note(str(error)))
    notes += [note for file in surveys.values() for note, _ in load_troubles(file)]
    results = run_tasks(
        plan(key, chosen, surveys), partial(_grade_task, key, doubts, sandbox), jobs
    )
    graded = [
        ExerciseTotal(
            e, tuple(result for f in e.functions for result in results[e.id, f.name].results)
        )
        for e in chosen
    ]
    return score(key, graded, list(dict.fromkeys(notes))[:MOST_NOTES], sandbox.protections)


def alpha_for(key: Key) -> float:
    """Divide the chance of failing correct work among the checks that involve chance."""
    checks = (c for e in key.exercises for f in e.functions for c in f.checks)
    statistical = {kind.key for kind in DEMANDS if kind.rests_on_chance}
    sharing = sum(bool(check.chance or statistical & check.demands.keys()) for check in checks)
    return FALSE_ALARM / max(1, sharing)


def _grade_task(
    key: Key, doubts: Mapping[str, str], sandbox: Sandbox, task: Task, helpers: list[FunctionResult]
) -> FunctionResult:
    function, file = task.function, task.survey
    required = required_names(key)
    doubt = next((doubts[name] for name in task.exercise.files if name in doubts), "")
    if doubt and not file:
        return uniform_result(function, "needs_review", Problem("cannot be found", doubt))
    if not file or not is_attempted(function, file, required):
        message = f"{function.label} is not written yet."
        return uniform_result(function, "not_attempted", Problem("is not written", message))
    if problem := judge_presence(function, file, required) or _unforgiven(key, file):
        return uniform_result(function, "failed", problem)
    # Hashed, so that what one function is sent says nothing of another's draws.
    seed = sha256(f"{key.draw_seed}/{task.exercise.id}/{function.name}".encode()).hexdigest()
    session = Session(sandbox, file.program, function, seed)
    try:
        return grade_function(session, Subject(key, function, file, alpha_for(key)), helpers)
    except GraderError:
        raise
    except Exception as error:  # the grader's own fault must never become the student's 0
        message = f"The grader failed while checking {function.label} ({type(error).__name__})."
        return uniform_result(function, "needs_review", Problem("the grader failed", message))


def _unforgiven(key: Key, file: Survey) -> Problem | None:
    if key.forgive:
        return None
    for note, fatal in load_troubles(file):
        if fatal:
            message = f"The file cannot be imported. {note.message}"
            return Problem("cannot be imported", message, location=note.location)
    return None
