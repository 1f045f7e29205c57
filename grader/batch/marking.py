"""Takes each student from their entries to their mark, grading only what the store lacks."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain

from grader.batch.collect import collect
from grader.batch.executor import Executor, results
from grader.batch.handin import Handin
from grader.batch.marks import Case, Mark, mark_of
from grader.batch.outcome import Outcome
from grader.batch.output import Shelf
from grader.batch.pages import render_pages, report_path
from grader.batch.release import release_digest
from grader.batch.store import Store
from grader.batch.worker import Job, Mishap
from grader.engine.errors import GraderError
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key


@dataclass
class Marking:
    key: Key
    store: Store
    shelf: Shelf
    advance: Callable[[], None]
    marks: dict[str, Mark] = field(default_factory=dict)
    reused: int = 0

    def run(self, work: Sequence[tuple[Case, Handin]], start: Callable[[], Executor]) -> None:
        """Workers are started only if there is something to grade."""
        jobs = self._jobs(work)
        first = next(jobs, None)
        if first is None:
            return
        with closing(start()) as executor:
            for job, product in results(executor, chain([first], jobs)):
                case = job.case
                if isinstance(product, Mishap):
                    self._record(case, None, product.reason)
                    continue
                report = product.pages[report_path(case.page)]
                self.store.save(case.person.student, job.fingerprint, product.outcome, report)
                self.shelf.write(case.page, _pages_digest(job), product.pages)
                self._record(case, product.outcome)

    def _jobs(self, work: Sequence[tuple[Case, Handin]]) -> Iterator[Job]:
        for case, handin in work:
            try:
                collected = collect(handin, self.key.files)
            except GraderError as error:
                self._record(case, None, str(error).removesuffix(".") + ".")
                continue
            submission = collected.submission
            case = replace(case, doubts=collected.doubts)
            job = Job(case, submission, _fingerprint(self.key, submission))
            outcome = self.store.outcome(case.person.student, job.fingerprint)
            if outcome is None or outcome.pending:  # the cause may have been a busy machine
                yield job
                continue
            if not self.shelf.is_current(case.page, digest := _pages_digest(job)):
                report = self.store.report(case.person.student)
                self.shelf.write(case.page, digest, render_pages(case, report, outcome, submission))
            self.reused += 1
            self._record(case, outcome)

    def _record(self, case: Case, outcome: Outcome | None, problem: str = "") -> None:
        if outcome is None:
            self.shelf.remove(case.page)  # they would describe an earlier submission
        self.marks[case.person.student] = mark_of(case, outcome, problem)
        self.advance()


def _fingerprint(key: Key, submission: Submission) -> str:
    sizes = [(name, len(data)) for name, data in submission.files.items()]
    context = (key.digest, release_digest(), submission.chosen, submission.notes, sizes)
    digest = hashlib.sha256(ascii(context).encode())
    for data in submission.files.values():
        digest.update(data)
    return digest.hexdigest()


def _pages_digest(job: Job) -> str:
    return hashlib.sha256(ascii((job.fingerprint, job.case)).encode()).hexdigest()
