"""From a key and a submission to a report."""

from collections.abc import Collection, Mapping
from contextlib import closing
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING

from grader.engine.chance.statistics import FALSE_ALARM
from grader.engine.demands.demand import Subject
from grader.engine.demands.order import rests_on_chance
from grader.engine.errors import GraderError
from grader.engine.intake.locating import locate
from grader.engine.intake.rehearsal import Unreadable
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import Survey, survey
from grader.engine.intake.troubles import (
    is_attempted,
    judge_presence,
    load_troubles,
    pause_note,
    unfinished_set_up,
)
from grader.engine.model.key import Exercise, Function, Key
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.model.report import OUT_OF_BUDGET, Note, Report
from grader.engine.run.budget import Budget, OutOfBudget, budget_for
from grader.engine.run.follow_through import grade_function
from grader.engine.run.plan import Task, plan, required_names, select
from grader.engine.run.results import FunctionResult, held, uniform_result
from grader.engine.run.scheduling import run_tasks
from grader.engine.run.scoring import ExerciseTotal, score
from grader.engine.run.second_run import confirmed
from grader.engine.run.session import Session
from grader.engine.run.sharing import SharedGuests
from grader.engine.sandbox.errors import SandboxClosed
from grader.engine.sandbox.launcher import Sandbox

if TYPE_CHECKING:
    from grader.engine.diagnosis.shrinking import Shrinker

MOST_NOTES = 20
LAST_LOOK_SECONDS = 3.0  # for each function, once the submission's budget is spent


def grade_submission(
    key: Key, submission: Submission, sandbox: Sandbox, only: Collection[str] = (), jobs: int = 1
) -> Report:
    """Grade the exercises named in `only`, or all of them.

    `jobs` functions are checked at a time. The report is the same for any number.
    """
    with closing(SharedGuests(sandbox)) as shared:
        return _grade(key, submission, sandbox, shared, select(key, only), jobs)


def _grade(
    key: Key,
    submission: Submission,
    sandbox: Sandbox,
    shared: SharedGuests,
    chosen: list[Exercise],
    jobs: int,
) -> Report:
    located = locate(key, submission, chosen)
    notes = [Note(message) for message in located.notes]
    doubts = located.doubts
    try:
        surveys = survey(key, located, sandbox, pool=shared.visible if shared.is_open else None)
    except Unreadable as error:
        surveys, doubts = {}, dict.fromkeys(key.files, str(error))
        notes.append(Note(str(error)))
    notes += [note for file in surveys.values() for note, _ in load_troubles(file)]
    tasks = plan(key, chosen, surveys)
    grade_task = partial(_grade_task, key, doubts, sandbox, shared)
    try:
        results = run_tasks(tasks, partial(grade_task, budget_for(key)), jobs)
    except OutOfBudget:
        # Start again, so that the report does not depend on which functions came first.
        shared.close()
        results = run_tasks(tasks, partial(grade_task, None), jobs)
    notes += [note for name in tasks for note in results[name].notes]
    graded = [
        ExerciseTotal(
            e, tuple(result for f in e.functions for result in results[e.id, f.name].results)
        )
        for e in chosen
    ]
    return score(key, graded, list(dict.fromkeys(notes))[:MOST_NOTES], sandbox.protections)


def diagnosed(
    report: Report,
    key: Key,
    submission: Submission,
    sandbox: Sandbox,
    *,
    fixes: bool = True,
    shrinker: "Shrinker | None" = None,
) -> Report:
    """Return the report with its failures explained, and with fixes if they are wanted."""
    checks = [check for exercise in report.exercises for check in exercise.checks]
    if all(c.status != "failed" for c in checks) or any(c.cause == OUT_OF_BUDGET for c in checks):
        return report
    from grader.engine.diagnosis.diagnosing import diagnose  # only a failure pays for it

    try:
        return diagnose(report, key, submission, sandbox, fixes, shrinker)
    except SandboxClosed:
        raise
    except Exception:  # the grade stands, whatever becomes of explaining it
        return report


def alpha_for(key: Key) -> float:
    """Divide the chance of failing correct work among the checks that involve chance."""
    checks = (c for e in key.exercises for f in e.functions for c in f.checks)
    return FALSE_ALARM / max(1, sum(map(rests_on_chance, checks)))


def function_seed(key: Key, exercise: str, function: Function) -> str:
    """Return the seed of one function's draws. It is hashed, so it says nothing of another's."""
    return sha256(f"{key.draw_seed}/{exercise}/{function.name}".encode()).hexdigest()


def _grade_task(
    key: Key,
    doubts: Mapping[str, str],
    sandbox: Sandbox,
    shared: SharedGuests,
    budget: Budget | None,
    task: Task,
    helpers: list[FunctionResult],
) -> FunctionResult:
    """Grade one function. With no budget left, it is judged only if that is quickly done."""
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
    seed = function_seed(key, task.exercise.id, function)
    session = Session(
        sandbox,
        file.program,
        function,
        seed,
        budget=budget or Budget(LAST_LOOK_SECONDS, 0),
        hurried=not budget,
        shared=shared if file.may_share else None,
    )
    try:
        return _run_checks(session, Subject(key, function, file, alpha_for(key)), helpers)
    except OutOfBudget:
        if budget:
            raise
        return _out_of_budget(function)
    except GraderError:
        raise
    except Exception as error:  # the grader's own fault must never become the student's 0
        message = f"The grader failed while checking {function.label} ({type(error).__name__})."
        return uniform_result(function, "needs_review", Problem("the grader failed", message))


def _run_checks(
    session: Session, subject: Subject, helpers: list[FunctionResult]
) -> FunctionResult:
    file = subject.survey
    result = confirmed(partial(grade_function, session, subject, helpers), file)
    paused = [place for place in file.program.pauses if place in session.paused]
    result = replace(result, notes=tuple(pause_note(place, file) for place in paused[:1]))
    return _held_if_set_up_was_stopped(result, file)


def _out_of_budget(function: Function) -> FunctionResult:
    message = (
        f"{function.label} was not judged: it did not finish at once, and the submission has used"
        " all of its time. Look for loops that never end, and for code that waits."
    )
    return uniform_result(function, "needs_review", Problem(OUT_OF_BUDGET, message))


def _held_if_set_up_was_stopped(result: FunctionResult, file: Survey) -> FunctionResult:
    problem = unfinished_set_up(result.function, file)
    if not problem or result.function.kind == "variable":  # that line is the variable's own work
        return result
    results = (each if each.status == "passed" else held(each, problem) for each in result.results)
    return replace(result, results=tuple(results))


def _unforgiven(key: Key, file: Survey) -> Problem | None:
    if key.forgive:
        return None
    for note, fatal in load_troubles(file):
        if fatal:
            message = f"The file cannot be imported. {note.message}"
            return Problem("cannot be imported", message, location=note.location)
    return None
