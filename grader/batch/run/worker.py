"""What a worker does with one submission, on this machine or on any other."""

import threading
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.api import shrink_with_hypothesis
from grader.batch.gradebook.final import GRADER_FAILED, Student
from grader.batch.output.pages import render_pages
from grader.batch.run.scorecard import Scorecard, scorecard_of
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key
from grader.engine.sandbox.errors import SandboxClosed
from grader.engine.sandbox.launcher import Sandbox


@dataclass(frozen=True)
class Job:
    """One submission to grade. The fingerprint names everything that its result depends on."""

    student: Student
    submission: Submission
    fingerprint: str


@dataclass(frozen=True)
class Graded:
    """What a worker sends back: the scores and the finished pages."""

    scorecard: Scorecard
    pages: dict[str, str]  # by their path in the output folder


@dataclass(frozen=True)
class Mishap:
    """The grader failed on this submission. That is no verdict, and it is never stored."""

    reason: str


@dataclass(frozen=True)
class Setup:
    """What every worker is given once: the key, and the paths that student code must not read."""

    key: Key
    private: tuple[str, ...]
    fixes: bool = True  # whether to search for them
    spec: Path | None = None  # the assignment's folder, for shrinking with the reference


class Worker:
    """Grades submissions, with one sandbox for each thread that calls it."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._lock = threading.Lock()
        self._closed = False
        self._sandboxes: dict[int, Sandbox] = {}

    def grade(self, job: Job) -> Graded | Mishap:
        """Grade one job. Raises only if no submission at all could be graded here."""
        from grader.engine.grading import diagnosed, grade_submission  # the parent needs neither
        from grader.engine.intake.packages import load_packages

        for _ in range(2):  # the fault may be the sandbox's, so once more in a new one
            sandbox = self._sandbox()
            unprotected = sandbox.missing  # raises if the sandbox cannot start
            load_packages(self._setup.key.packages, sandbox)
            fixes, spec = self._setup.fixes, self._setup.spec
            shrinker = partial(shrink_with_hypothesis, spec, sandbox) if fixes and spec else None
            try:
                report = grade_submission(self._setup.key, job.submission, sandbox)
                report = diagnosed(
                    report, self._setup.key, job.submission, sandbox, fixes=fixes, shrinker=shrinker
                )
                scorecard = scorecard_of(self._setup.key, job.submission, report, unprotected)
                return Graded(
                    scorecard,
                    render_pages(self._setup.key, job.student, report, scorecard, job.submission),
                )
            except Exception as error:
                reason = f"{GRADER_FAILED} ({type(error).__name__}: {error})."
                with self._lock:
                    self._sandboxes.pop(threading.get_ident()).close()
        return Mishap(reason)

    def close(self) -> None:
        """End every sandbox, and refuse further jobs."""
        with self._lock:
            self._closed = True
            for sandbox in self._sandboxes.values():
                sandbox.close()

    def _sandbox(self) -> Sandbox:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise SandboxClosed
            if thread not in self._sandboxes:
                self._sandboxes[thread] = Sandbox(private=self._setup.private)
            return self._sandboxes[thread]
