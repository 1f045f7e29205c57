"""Takes each student from their entries to their grade, grading only what the store lacks."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain

from grader.batch.download.collect import collect
from grader.batch.download.handin import Handin
from grader.batch.gradebook.final import FinalGrade, Student, final_grade
from grader.batch.output.folder import PageWriter
from grader.batch.output.pages import render_pages, report_path
from grader.batch.run.executor import Executor, results
from grader.batch.run.release import release_digest
from grader.batch.run.scorecard import Scorecard
from grader.batch.run.store import Store
from grader.batch.run.worker import Job, Mishap
from grader.engine.errors import GraderError
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key


@dataclass
class BatchRun:
    """One pass over a class, which leaves each student's final grade in `grades`."""

    key: Key
    store: Store
    pages: PageWriter
    advance: Callable[[], None]
    grades: dict[str, FinalGrade] = field(default_factory=dict)
    reused: int = 0

    def run(self, work: Sequence[tuple[Student, Handin]], start: Callable[[], Executor]) -> None:
        """Grade the students. Workers are started only if the store lacks a result."""
        jobs = self._jobs(work)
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

    def _jobs(self, work: Sequence[tuple[Student, Handin]]) -> Iterator[Job]:
        for student, handin in work:
            try:
                collected = collect(handin, self.key.files)
            except GraderError as error:
                self._record(student, None, str(error).removesuffix(".") + ".")
                continue
            submission = collected.submission
            student = replace(student, doubts=collected.doubts)
            job = Job(student, submission, _fingerprint(self.key, submission))
            scorecard = self.store.scorecard(student.person.id, job.fingerprint)
            if scorecard is None or scorecard.pending:  # the cause may have been a busy machine
                yield job
                continue
            if not self.pages.is_current(student.page, digest := _pages_digest(job)):
                report = self.store.report(student.person.id)
                self.pages.write(
                    student.page, digest, render_pages(student, report, scorecard, submission)
                )
            self.reused += 1
            self._record(student, scorecard)

    def _record(self, student: Student, scorecard: Scorecard | None, problem: str = "") -> None:
        if scorecard is None:
            self.pages.remove(student.page)  # they would describe an earlier submission
        self.grades[student.person.id] = final_grade(student, scorecard, problem)
        self.advance()


def _fingerprint(key: Key, submission: Submission) -> str:
    sizes = [(name, len(data)) for name, data in submission.files.items()]
    context = (key.digest, release_digest(), submission.chosen, submission.notes, sizes)
    digest = hashlib.sha256(ascii(context).encode())
    for data in submission.files.values():
        digest.update(data)
    return digest.hexdigest()


def _pages_digest(job: Job) -> str:
    return hashlib.sha256(ascii((job.fingerprint, job.student)).encode()).hexdigest()
