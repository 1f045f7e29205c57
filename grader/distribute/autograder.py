"""What runs on Gradescope, with only the engine and the standard library.

This process keeps results.json valid at every moment. The grading is done in child processes,
which it can give up on.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.engine.grading import diagnosed, grade_submission
from grader.engine.intake.packages import MissingPackage
from grader.engine.intake.submission import Submission, read_submission
from grader.engine.model.key import Exercise, Key
from grader.engine.model.plain import from_plain, to_plain
from grader.engine.model.problem import Problem
from grader.engine.model.report import Note, Report
from grader.engine.run.results import uniform_result
from grader.engine.run.scoring import ExerciseTotal, score
from grader.engine.sandbox.launcher import FULL_PROTECTION, Sandbox
from grader.engine.text.terminal import show_report, write_out
from grader.render.gradescope import failure_gradescope, report_gradescope

KEY_FILE = "key.json"
NOBODY = 65534
FIRST_TRY_SHARE = 0.2  # of the time; nearly every submission needs far less
UNFINISHED = "The grader ran out of time before it had checked everything."


@dataclass(frozen=True)
class _Work:
    key: Key
    submission: Submission
    root: Path


def main(root: Path, seconds: float) -> None:
    """Grade within `seconds`, and write results.json.

    `root` holds source/, submission/ and results/. Only staff see standard output.
    """
    results = root / "results" / "results.json"
    try:
        key = from_plain(Key, json.loads((root / "source" / KEY_FILE).read_bytes()))
        work = _Work(key, read_submission(root / "submission"), root)
    except (GraderError, OSError, ValueError) as error:
        write_atomically(results, failure_gradescope(str(error)))
        return
    report = _grade(work, seconds, lambda r: write_atomically(results, report_gradescope(r)))
    show_report(report)
    missing = [name for name in FULL_PROTECTION if name not in report.protections]
    if report.protections and missing:
        write_out(f"\nThis machine does not enforce these protections: {', '.join(missing)}.\n")


def _grade(work: _Work, seconds: float, publish: Callable[[Report], None]) -> Report:
    """Grade everything at once or, failing that, an exercise at a time, publishing as it goes."""
    deadline = time.monotonic() + seconds
    exercises = work.key.exercises
    attempts: dict[str, Report | str] = {exercise.id: UNFINISHED for exercise in exercises}
    publish(_joined(work.key, attempts))
    report = _attempt(work, (), seconds * FIRST_TRY_SHARE)
    if isinstance(report, Report):
        publish(report)  # the grade stands, even if there is no time left to explain it
        explained = _attempt(work, (), (deadline - time.monotonic()) / 2, report)
        report = explained if isinstance(explained, Report) else report
        publish(report)
        return report
    for exercise in exercises:
        left = deadline - time.monotonic()
        if left > 0:  # half is held back, so that one slow exercise cannot starve the rest
            allowed = left if exercise is exercises[-1] else left / 2
            attempts[exercise.id] = _attempt(work, [exercise.id], allowed)
            publish(_joined(work.key, attempts))
    return _joined(work.key, attempts)


def _joined(key: Key, attempts: dict[str, Report | str]) -> Report:
    reports = [attempt for attempt in attempts.values() if isinstance(attempt, Report)]
    notes = [note for report in reports for note in report.notes]
    notes += [Note(attempt) for attempt in attempts.values() if isinstance(attempt, str)]
    totals = [_total(exercise, attempts[exercise.id]) for exercise in key.exercises]
    return score(key, totals, list(dict.fromkeys(notes)), reports[0].protections if reports else ())


def _total(exercise: Exercise, attempt: Report | str) -> ExerciseTotal:
    if isinstance(attempt, Report):
        return ExerciseTotal(exercise, attempt.exercises[0].checks)
    problem = Problem("was not graded", attempt)
    held = [uniform_result(function, "needs_review", problem) for function in exercise.functions]
    return ExerciseTotal(exercise, tuple(result for each in held for result in each.results))


def _attempt(
    work: _Work, only: Collection[str], seconds: float, graded: Report | None = None
) -> Report | str:
    """Grade in a child process. Return the report, or why there is none."""
    # A sandbox ends its guests when its process is killed.
    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(
        target=_child, args=(work, only, graded, theirs)
    )
    with theirs:
        child.start()
    try:
        if not ours.poll(seconds):
            return UNFINISHED
        answer = json.loads(ours.recv_bytes())
        return answer if isinstance(answer, str) else from_plain(Report, answer)
    except (EOFError, OSError):
        return "The grader was stopped before it had checked everything."
    finally:
        child.kill()
        child.join()
        ours.close()


def _child(work: _Work, only: Collection[str], graded: Report | None, pipe: Connection) -> None:
    """Grade the work or, if it is `graded`, explain its failures."""
    try:
        _give_up_root()
        with Sandbox(private=(str(work.root),)) as sandbox:
            if graded:
                answer = to_plain(diagnosed(graded, work.key, work.submission, sandbox))
            else:
                answer = to_plain(grade_submission(work.key, work.submission, sandbox, only))
    except MissingPackage as error:
        answer = f"The staff have to mend the autograder: {error}"
    except Exception as error:
        print(f"The grader failed: {error!r}", file=sys.stderr)  # may quote a hidden case
        answer = f"The grader failed ({type(error).__name__})."
    pipe.send_bytes(json.dumps(answer).encode())


def _give_up_root() -> None:
    """Become nobody, so that file modes guard the key and results even without Landlock."""
    if os.geteuid() != 0:
        return
    with suppress(OSError, subprocess.CalledProcessError):  # Python may be for root's use only
        command = [sys.executable, "-I", "-c", f"open({json.__file__!r})"]
        subprocess.run(
            command, user=NOBODY, group=NOBODY, extra_groups=[], capture_output=True, check=True
        )
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
