"""The executor for a Dask cluster. Jobs and results travel whole, so no disk is shared."""

import hashlib
import socket
import time
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from typing import Any

from distributed import Client, KilledWorker, Reschedule, WorkerPlugin, get_worker

from grader.batch.run.release import release_digest
from grader.batch.run.worker import Graded, Job, Mishap, Setup, Worker
from grader.engine.errors import GraderError
from grader.engine.sandbox.errors import SandboxClosed

_WAIT_FOR_WORKERS_SECONDS = 120
_RECOUNT_SECONDS = 2


class Cluster:
    """Grades on the workers of the Dask scheduler at `address`."""

    def __init__(self, setup: Setup, address: str) -> None:
        self._address = address
        # The private paths name the output folder, so a resumed batch replaces what it left.
        whose = ascii((socket.gethostname(), setup.private))
        self._name = f"fairgrade-{hashlib.sha256(whose.encode()).hexdigest()[:16]}"
        self._slots, self._counted = 1, float("-inf")
        try:
            self._client: Any = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise GraderError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, _WAIT_FOR_WORKERS_SECONDS)
            self._client.register_plugin(_GraderPlugin(setup), self._name)
        except Exception as error:  # whatever a worker or the scheduler raised
            self.close()
            raise GraderError(
                f"the cluster at {address} is not ready ({error}). It needs workers, and this "
                "release of the grader on them and on the scheduler"
            ) from None

    def slots(self) -> int:
        """Return how many threads the workers have between them."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:  # workers come and go
            try:
                self._slots = max(1, sum(self._client.nthreads().values()))
            except Exception as error:  # Dask raises a bare Exception once it has given up
                raise self._lost() from error
            self._counted = time.monotonic()
        return self._slots

    def submit(self, job: Job) -> Future[Graded | Mishap]:
        """Send a job to the scheduler."""
        result: Future[Graded | Mishap] = Future()

        def settle(task: Any) -> None:
            try:
                result.set_result(task.result())
            except KilledWorker:
                result.set_exception(BrokenExecutor())
            except GraderError as error:
                result.set_exception(error)
            except (Exception, CancelledError) as error:
                result.set_exception(self._lost(error))

        try:
            task = self._client.submit(_grade, self._name, _Parcel(job), pure=False)
        except Exception as error:
            raise self._lost() from error
        task.add_done_callback(settle)
        return result

    def close(self) -> None:
        """Take the key off the workers, and disconnect."""
        with suppress(Exception):  # the scheduler may be gone
            self._client.unregister_worker_plugin(self._name)
        self._client.close()

    def _lost(self, cause: object = "the connection was lost") -> GraderError:
        return GraderError(
            f"the cluster at {self._address} failed: {cause}. The same command carries on from here"
        )


class _Parcel:
    """Wraps a job, because Dask takes dataclasses and containers apart in search of tasks."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.release = release_digest()


class _GraderPlugin(WorkerPlugin):
    """Brings the key to every worker once, also to those that join later."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def setup(self, worker: Any) -> None:
        self.grader = Worker(self._setup)

    def teardown(self, worker: Any) -> None:
        self.grader.close()


def _grade(plugin: str, parcel: _Parcel) -> Graded | Mishap:
    worker: Any = get_worker()
    if parcel.release != release_digest():
        raise GraderError(
            f"the worker {worker.address} has another release of the grader or Python"
        )
    grader: Worker = worker.plugins[plugin].grader
    try:
        return grader.grade(parcel.job)
    except SandboxClosed:  # this worker is shutting down
        raise Reschedule from None
