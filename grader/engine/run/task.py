"""Grades one function: whether it is there to be graded, and then its checks."""

from collections.abc import Mapping
from functools import partial
from hashlib import sha256

from grader.engine.chance.statistics import FALSE_ALARM
from grader.engine.demands.demand import Subject
from grader.engine.demands.order import rests_on_chance
from grader.engine.errors import GraderError
from grader.engine.intake.survey import Survey
from grader.engine.intake.troubles import (
    is_attempted,
    judge_presence,
    load_troubles,
    pause_note,
    unfinished_set_up,
)
from grader.engine.model.key import Function, Key
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.model.report import OUT_OF_BUDGET
from grader.engine.run.budget import Budget, OutOfBudget
from grader.engine.run.follow_through import grade_function
from grader.engine.run.plan import Task, required_names
from grader.engine.run.results import FunctionResult, held, uniform_result
from grader.engine.run.second_run import confirmed
from grader.engine.run.session import Session
from grader.engine.run.sharing import SharedGuests

LAST_LOOK_SECONDS = 3.0  # for each function, once the submission's budget is spent


def alpha_for(key: Key) -> float:
    """Divide the chance of failing correct work among the checks that involve chance."""
    checks = (c for e in key.exercises for f in e.functions for c in f.checks)
    return FALSE_ALARM / max(1, sum(map(rests_on_chance, checks)))


def function_seed(key: Key, exercise: str, function: Function) -> str:
    """Return the seed of one function's draws. It is hashed, so it says nothing of another's."""
    return sha256(f"{key.draw_seed}/{exercise}/{function.name}".encode()).hexdigest()


def grade_task(
    key: Key,
    doubts: Mapping[str, str],
    shared: SharedGuests,
    alpha: float,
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
        shared.sandbox,
        file.program,
        function,
        seed,
        budget=budget or Budget(LAST_LOOK_SECONDS, 0),
        hurried=not budget,
        shared=shared if file.may_share else None,
    )
    try:
        return _run_checks(session, Subject(key, function, file, alpha), helpers)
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
