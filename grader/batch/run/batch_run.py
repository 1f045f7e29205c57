"""Takes each student from their stored work to their grade, grading only what the store lacks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain

from grader.batch.gradebook.final import FinalGrade, Student, final_grade
from grader.batch.output.folder import PageWriter
from grader.batch.output.pages import render_pages, report_path, ungraded_pages
from grader.batch.run.executor import Executor, results
from grader.batch.run.receiving import LOST_FILES
from grader.batch.run.release import release_digest
from grader.batch.run.scorecard import Scorecard
from grader.batch.run.store import Store
from grader.batch.run.work import Work
from grader.batch.run.worker import Job, Mishap
from grader.engine.model.key import Key
from grader.intake.fingerprint import hash_of


@dataclass
class BatchRun:
    """One pass over a class, which leaves each student's final grade in `grades`."""

    key: Key
    store: Store
    pages: PageWriter
    advance: Callable[[], None]
    retry: bool = False  # whether to wait again for submissions that ran out of time
    fixes: bool = True  # whether they are searched for
    keep_pending: bool = False  # whether results with pending points stand, like any others
    grades: dict[str, FinalGrade] = field(default_factory=dict)
    reused: int = 0

    def run(self, roll: Sequence[tuple[Student, Work]], start: Callable[[], Executor]) -> None:
        """Grade the students. Workers are started only if the store lacks a result."""
        jobs = self._jobs(roll)
        first = next(jobs, None)
        if first is None:
            return
        with closing(start()) as executor:
            for job, answer in results(executor, chain([first], jobs)):
                student = job.student
                if isinstance(answer, Mishap):
                    self._record(student, None, answer.reason)
                    continue
                report = answer.pages[report_path(student.page)]
                self.store.save(student.person.id, job.fingerprint, answer.scorecard, report)
                self.pages.write(student.page, _pages_digest(job), answer.pages)
                self._record(student, answer.scorecard)

    def _jobs(self, roll: Sequence[tuple[Student, Work]]) -> Iterator[Job]:
        for student, work in roll:
            submission = None if work.problem else self.store.files(work.manifest)
            if submission is None:
                self._record(student, None, work.problem or LOST_FILES)
                continue
            job = Job(student, submission, _fingerprint(self.key, work))
            # A result with fixes serves a run without them, but not the other way round.
            quick = replace(job, fingerprint=f"{job.fingerprint} without fixes")
            if not (self._reuse(job) or (not self.fixes and self._reuse(quick))):
                yield job if self.fixes else quick

    def _reuse(self, job: Job) -> bool:
        """Use the stored result, if there is one that a second try would not improve on."""
        student = job.student
        scorecard = self.store.scorecard(student.person.id, job.fingerprint)
        report = self.store.report(student.person.id) if scorecard else None
        if scorecard is None or report is None:
            return False
        # Pending points may be a busy machine's doing, but a whole budget is long to wait again.
        if (
            scorecard.pending
            and not self.keep_pending
            and (self.retry or not scorecard.out_of_time)
        ):
            return False
        if not self.pages.is_current(student.page, digest := _pages_digest(job)):
            texts = render_pages(self.key, student, report, scorecard, job.submission)
            self.pages.write(student.page, digest, texts)
        self.reused += 1
        self._record(student, scorecard)
        return True

    def _record(self, student: Student, scorecard: Scorecard | None, problem: str = "") -> None:
        grade = self.grades[student.person.id] = final_grade(student, scorecard, problem)
        if scorecard is None:
            self.pages.remove(student.page)  # they would describe an earlier submission
            self.pages.write(student.page, "", ungraded_pages(self.key, grade))
        self.advance()


def _fingerprint(key: Key, work: Work) -> str:
    return hash_of((key.digest, release_digest(), work.manifest))


def _pages_digest(job: Job) -> str:
    return hash_of((job.fingerprint, job.student))
