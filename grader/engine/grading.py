"""From a key and a submission to a report."""

import threading
from collections.abc import Callable, Collection, Mapping
from functools import partial

from grader.engine.driver.bench import Bench
from grader.engine.driver.marking import Marks, mark, mark_all
from grader.engine.errors import GraderError
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import Survey, Unreadable, survey
from grader.engine.judge.cases import Subject
from grader.engine.judge.loading import is_attempted, judge_presence, load_troubles
from grader.engine.judge.statistics import FALSE_ALARM
from grader.engine.model import requests
from grader.engine.model.key import Key
from grader.engine.model.problem import Problem
from grader.engine.model.report import Note, Report
from grader.engine.run.plan import Task, TaskId, plan, required_names, select
from grader.engine.run.scoring import ExerciseTotal, score
from grader.engine.sandbox.launcher import Sandbox

MOST_NOTES = 20


def grade_submission(
    key: Key, submission: Submission, sandbox: Sandbox, only: Collection[str] = (), jobs: int = 1
) -> Report:
    """`jobs` functions are checked at a time. The report is the same for any number."""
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
    marks = _in_order(plan(key, chosen, surveys), partial(_mark, key, doubts, sandbox), jobs)
    marked = [
        ExerciseTotal(
            e, tuple(result for f in e.functions for result in marks[e.id, f.name].results)
        )
        for e in chosen
    ]
    return score(key, marked, list(dict.fromkeys(notes))[:MOST_NOTES], sandbox.protections)


def false_alarm_share(key: Key) -> float:
    """The chance of failing correct work, divided among the checks that involve chance."""
    checks = (c for e in key.exercises for f in e.functions for c in f.checks)
    return FALSE_ALARM / max(1, sum(bool(c.sample or c.estimate or c.chance) for c in checks))


def _mark(
    key: Key, doubts: Mapping[str, str], sandbox: Sandbox, task: Task, helpers: list[Marks]
) -> Marks:
    function, file = task.function, task.survey
    required = required_names(key)
    doubt = next((doubts[name] for name in task.exercise.files if name in doubts), "")
    if doubt and not file:
        return mark_all(function, "needs_review", Problem("cannot be found", doubt))
    if not file or not is_attempted(function, file, required):
        message = f"{function.label} is not written yet."
        return mark_all(function, "not_attempted", Problem("is not written", message))
    if problem := judge_presence(function, file, required) or _unforgiven(key, file):
        return mark_all(function, "failed", problem)
    seed = f"{key.seed}/{task.exercise.id}/{function.name}"
    bench = Bench(partial(requests.run, sandbox), file.program, function, seed)
    try:
        return mark(bench, Subject(key, function, file, false_alarm_share(key)), helpers)
    except GraderError:
        raise
    except Exception as error:  # the grader's own fault must never become the student's 0
        message = f"The grader failed while checking {function.label} ({type(error).__name__})."
        return mark_all(function, "needs_review", Problem("the grader failed", message))


def _unforgiven(key: Key, file: Survey) -> Problem | None:
    for note, fatal in () if key.forgive else load_troubles(file):
        if fatal:
            message = f"The file cannot be imported. {note.message}"
            return Problem("cannot be imported", message, location=note.location)
    return None


def _budget(task: Task) -> float:
    return sum(check.seconds or 0 for check in task.function.checks)


def _in_order(
    tasks: dict[TaskId, Task], work: Callable[[Task, list[Marks]], Marks], jobs: int
) -> dict[TaskId, Marks]:
    """Each thread takes the first task whose helpers are marked."""
    marks: dict[TaskId, Marks] = {}
    # Long simulations start first, or the other threads would finish and wait for them.
    waiting = dict(sorted(tasks.items(), key=lambda item: -_budget(item[1])))
    errors: list[BaseException] = []
    changed = threading.Condition()

    def take() -> TaskId | None:
        with changed:
            while waiting and not errors:
                for name, task in waiting.items():
                    if all(helper in marks for helper in task.helpers):
                        del waiting[name]
                        return name
                changed.wait(0.2)  # an endless wait would not hear Ctrl-C on Windows
        return None

    def serve() -> None:
        while name := take():
            try:
                marks[name] = work(tasks[name], [marks[h] for h in tasks[name].helpers])
            except BaseException as error:
                errors.append(error)
            with changed:
                changed.notify_all()

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(jobs - 1)]
    for thread in threads:
        thread.start()
    serve()
    for thread in threads:
        while thread.is_alive() and not errors:
            thread.join(0.2)
    if errors:
        raise errors[0]
    return marks
