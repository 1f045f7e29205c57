"""The one interface to the local pool and to a cluster, and the loop that keeps either busy."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Protocol

from grader.batch.run.worker import Graded, Job, Mishap

_JOBS_PER_SLOT = 3  # enough that no worker waits for the parent, few enough to bound its memory
_POLL_SECONDS = 0.5  # on Windows, Ctrl-C cannot interrupt an endless wait


class Executor(Protocol):
    """Something that grades jobs: this machine's processes, or a cluster."""

    def slots(self) -> int:
        """Return how many submissions it can grade at once, as of now. At least 1."""

    def submit(self, job: Job) -> Future[Graded | Mishap]:
        """Start a job. Its future raises BrokenExecutor if a worker died; later jobs still run."""

    def close(self) -> None:
        """Stop at once, whatever is still running."""


def results(executor: Executor, jobs: Iterator[Job]) -> Iterator[tuple[Job, Graded | Mishap]]:
    """Yield each job with its result as it finishes. Jobs are drawn only as there is room."""
    running: dict[Future[Graded | Mishap], Job] = {}
    retried = set()
    while True:
        for job in islice(jobs, max(0, _JOBS_PER_SLOT * executor.slots() - len(running))):
            running[executor.submit(job)] = job
        if not running:
            return
        for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
            job = running.pop(future)
            student = job.student.person.id
            if not isinstance(future.exception(), BrokenExecutor):
                yield job, future.result()
            elif student in retried:
                yield job, Mishap("The worker died each time it tried this submission.")
            else:
                retried.add(student)
                running[executor.submit(job)] = job
