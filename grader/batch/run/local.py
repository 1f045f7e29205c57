"""The executor for this machine: worker processes, each on its own pipe and with its own sandbox.

Not a ProcessPoolExecutor, whose workers share one pipe: there, one worker's death fails its
neighbours' jobs, or hangs the pool if it comes halfway through a result.
"""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.process import BaseProcess
from typing import Any

from grader.batch.run.worker import Graded, Job, Mishap, Setup, Worker
from grader.engine.cores import cores
from grader.engine.errors import GraderError

_EXIT_SECONDS = 5


class LocalPool:
    """Grades in worker processes. Each thread starts one, and only passes jobs to it."""

    def __init__(self, setup: Setup, processes: int | None) -> None:
        self._setup = setup
        self._slots = processes or cores()
        self._threads = ThreadPoolExecutor(self._slots)
        self._workers: dict[int, tuple[BaseProcess, Any]] = {}
        self._lock = threading.Lock()
        # Never written to. It ends when the pool is closed, and also if this process is killed.
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)

    def slots(self) -> int:
        """Return the number of processes."""
        return self._slots

    def submit(self, job: Job) -> Future[Graded | Mishap]:
        """Queue a job for the next free process."""
        return self._threads.submit(self._pass_on, job)

    def close(self) -> None:
        """End every process, whatever it is doing."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._held_end.close()
        self._threads.shutdown()
        for thread in list(self._workers):
            self._bury(thread)
        self._lifeline.close()

    def _pass_on(self, job: Job) -> Graded | Mishap:
        thread = threading.get_ident()
        is_new = thread not in self._workers
        if is_new:
            self._workers[thread] = self._start()
        _, pipe = self._workers[thread]
        try:
            if is_new:
                pipe.send(self._setup)
            pipe.send(job)
            answer: Graded | Mishap | GraderError = pipe.recv()
        except (EOFError, OSError):
            self._bury(thread)
            raise BrokenExecutor from None
        if isinstance(answer, GraderError):
            raise answer
        return answer

    def _start(self) -> tuple[BaseProcess, Any]:
        # Not forked, so that a worker inherits neither the open store nor the class's files.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._lifeline))
        with self._lock, theirs:
            process.start()
        return process, ours

    def _bury(self, thread: int) -> None:
        process, pipe = self._workers.pop(thread)
        pipe.close()
        with self._lock:
            process.join(_EXIT_SECONDS)
            process.kill()


def _serve(pipe: Any, lifeline: Any) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the parent's to act on
    gc.set_threshold(20_000)  # grading makes many objects, and few of them are in cycles
    with suppress(EOFError, OSError), closing(Worker(pipe.recv())) as grader:
        threading.Thread(target=_exit_with_parent, args=(lifeline, grader), daemon=True).start()
        while True:
            job = pipe.recv()
            try:
                pipe.send(grader.grade(job))
            except GraderError as error:
                pipe.send(error)


def _exit_with_parent(lifeline: Any, grader: Worker) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    try:
        grader.close()
    finally:
        os._exit(0)
