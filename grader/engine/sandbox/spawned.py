"""The portable way to have guests: a new interpreter for each, started ahead of need."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Collection, Sequence

from grader.engine.cores import checks_at_once
from grader.engine.errors import GraderError
from grader.engine.sandbox import limits, payload, scratch, usage
from grader.engine.sandbox.errors import SandboxClosed

if sys.platform == "win32":
    from grader.engine.sandbox.windows import Job

SPARES = max(checks_at_once(), 2)
_GUEST_MODULES = ("standalone", "inside", "readable", "audit", "preloading")
_JANITOR_MODULES = ("janitor", "scratch", "limits")
_WAKE_SECONDS = 0.1  # on Windows, Ctrl-C does not interrupt a wait
_CHUNKS_READ_AHEAD = 16
_RETRIES = 2


class SpawnedSupplier:
    """A `Supplier` whose thread keeps a few new interpreters ready."""

    def __init__(self, private: Sequence[str], entry: str, without: Collection[str]) -> None:
        self.closed = False
        self.watching = "watch" not in without
        self._without = without
        self._modules: list[str] = []
        self._root = payload.scratch_root()
        self._lock = threading.RLock()
        self._janitor: subprocess.Popen[bytes] | None = None
        self._living: set[SpawnedProcess] = set()
        self._spares: queue.SimpleQueue[SpawnedProcess] = queue.SimpleQueue()
        self._wanted = threading.Semaphore(SPARES)
        self._trouble = ""
        self._in_jobs = False
        self._first_started = threading.Event()
        self._starter = threading.Thread(target=self._supply, args=(private, entry), daemon=True)
        self._starter.start()

    def protections(self) -> tuple[str, ...]:
        """Return the protections in force, once the first guest has shown which are."""
        while not self._first_started.wait(_WAKE_SECONDS):
            self._check()
        hook = () if "audit" in self._without else ("audit-hook",)
        return ("memory", "disk", "environment", *hook, *(("job-object",) if self._in_jobs else ()))

    def load(self, modules: list[str]) -> None:
        """Have each new interpreter import the modules as it boots."""
        self._modules = modules

    def take(self) -> "SpawnedProcess":
        """Return a spare guest, and have another started."""
        while (process := self._next_spare()).modules != self._modules:
            process.kill()
        return process

    def _next_spare(self) -> "SpawnedProcess":
        self._wanted.release()
        while True:
            self._check()
            with contextlib.suppress(queue.Empty):
                return self._spares.get(timeout=_WAKE_SECONDS)

    def close(self) -> None:
        """Kill every guest, and wait until their files are removed."""
        self.closed = True
        self._wanted.release()
        self._starter.join()
        with self._lock:
            living = list(self._living)
        for process in living:
            process.kill()
        for process in living:
            process.wait()
        with self._lock:
            janitor, self._janitor = self._janitor, None
        if janitor:
            janitor.communicate()

    def tell_janitor(self, line: bytes) -> None:
        """Write to the process that cleans up if the grader is killed."""
        with self._lock, contextlib.suppress(OSError):
            if self._janitor and self._janitor.stdin:
                self._janitor.stdin.write(line)
                self._janitor.stdin.flush()

    def forget(self, process: "SpawnedProcess") -> None:
        """Stop tracking a guest that has ended and been cleaned up."""
        with self._lock:
            self._living.discard(process)

    def _check(self) -> None:
        if self.closed:
            raise SandboxClosed
        if self._trouble:
            raise GraderError(f"cannot start a process for student code: {self._trouble}")

    def _spawn(self, modules: list[str]) -> "SpawnedProcess":
        """Start an interpreter in a new folder."""
        # Under Wine a rare start fails with an internal error, which need not end the grading.
        for _ in range(_RETRIES):
            with contextlib.suppress(OSError):
                return SpawnedProcess(self, os.path.join(self._root, os.urandom(4).hex()), modules)
        return SpawnedProcess(self, os.path.join(self._root, os.urandom(4).hex()), modules)

    def _supply(self, private: Sequence[str], entry: str) -> None:
        try:
            self._janitor = _start_python(os.path.dirname(self._root), subprocess.DEVNULL)
            self.tell_janitor(payload.pack(_JANITOR_MODULES, {"root": self._root}))
            os.mkdir(self._root, 0o700)
            settings = payload.settings(private, entry, self._without, self._root)
            modules, code = None, b""
            while self._wanted.acquire() and not self.closed:
                if modules is None or modules != self._modules:
                    modules = self._modules
                    code = payload.pack(
                        _GUEST_MODULES, settings | {"modules": modules}, payload.served(entry)
                    )
                process = self._spawn(modules)
                process.write(code)
                with self._lock:
                    self._living.add(process)
                self._in_jobs = process.in_job
                self._spares.put(process)
                self._first_started.set()
        except Exception as error:
            self._trouble = f"{type(error).__name__}: {error}"


class SpawnedProcess:
    """A `Process` that is an interpreter of its own, reached over pipes.

    Pipes cannot be polled on Windows, so one thread reads and another writes.
    """

    def __init__(self, supplier: SpawnedSupplier, folder: str, modules: list[str]) -> None:
        self.modules = modules  # that it imports as it boots
        self._most_memory = limits.MEMORY_BYTES + (limits.PACKAGE_BYTES if modules else 0)
        self._supplier = supplier
        self._folder = folder
        os.mkdir(folder, 0o700)
        self._process = _start_python(folder, subprocess.PIPE)
        self._killing = threading.Lock()
        self._killed = False
        self.in_job = False
        if sys.platform == "win32":  # it runs nothing until it is sent its code
            self._job = Job(self._process.pid, self._most_memory)
            self.in_job, self._gauge = self._job.holds, self._job.usage
        else:
            self._gauge = usage.gauge(self._process.pid)
        supplier.tell_janitor(b"%d\n" % self._process.pid)
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._incoming: queue.Queue[bytes] = queue.Queue(_CHUNKS_READ_AHEAD)
        self._writer = threading.Thread(target=self._write_then_clean_up, daemon=True)
        self._writer.start()
        threading.Thread(target=self._read_ahead, daemon=True).start()

    def write(self, data: bytes) -> None:
        """Queue bytes for the writing thread."""
        self._outgoing.put(data)

    def read(self, timeout: float) -> bytes | None:
        """Return some bytes: empty at the end, None on timeout."""
        try:
            data = self._incoming.get(timeout=timeout)
        except queue.Empty:
            data = None
        if self._supplier.closed:
            raise SandboxClosed
        return data

    def usage(self) -> usage.Usage:
        """Return what the guest has used so far."""
        return self._gauge()

    def overflowed(self) -> bool:
        """Whether it is over the limit on memory or on files."""
        return self._supplier.watching and (
            self.usage().memory_bytes > self._most_memory or self._is_overfull()
        )

    def _is_overfull(self) -> bool:
        if sys.platform == "win32":
            # Measuring opens each file and folder, and the guest could not remove an open one.
            with self._job.paused():
                return scratch.is_overfull(self._folder)
        return scratch.is_overfull(self._folder)

    def kill(self) -> None:
        """Kill the guest. The writing thread then removes its folder."""
        with self._killing:
            if not self._killed:
                self._killed = True
                with contextlib.suppress(OSError):
                    self._process.kill()
                self._supplier.tell_janitor(b"%d\n" % -self._process.pid)
                self._outgoing.put(b"")

    def wait(self) -> None:
        """Wait until a killed guest has been cleaned up."""
        self._writer.join()

    def _read_ahead(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            data = b"start"
            while data:
                try:
                    data = os.read(pipe.fileno(), 2**16)
                except OSError:
                    data = b""
                while not self._killed:
                    with contextlib.suppress(queue.Full):
                        self._incoming.put(data, timeout=_WAKE_SECONDS)
                        break

    def _write_then_clean_up(self) -> None:
        pipe = self._process.stdin
        assert pipe
        while data := self._outgoing.get():
            with contextlib.suppress(OSError):
                pipe.write(data)
                pipe.flush()
        with contextlib.suppress(OSError):
            pipe.close()
        self._process.wait()
        if sys.platform == "win32":
            self._job.close()
        scratch.remove(self._folder)
        self._supplier.forget(self)


def _start_python(folder: str, output: int) -> "subprocess.Popen[bytes]":
    """Start a clean interpreter, away from the terminal so that Ctrl-C does not reach it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        payload.command(),
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=payload.environment(),
        creationflags=flags,
        start_new_session=True,
    )
