"""Every way of waiting, on the guest's clock: it jumps ahead once no thread has anything to do."""

import _thread
import sys
import time
from collections.abc import Callable
from time import process_time, sleep  # the true ones, taken before the clock is rigged
from types import ModuleType
from typing import Any, Protocol

from grader.engine.guest.libraries import when_imported

SECOND = 10**9
POLL_SECONDS = 0.001
# A thread may be blocked in a way that is not known here. So many polls with no work done show it.
QUIET_POLLS = 50
IsOver = Callable[[], object]


class _Clock(Protocol):
    elapsed: int

    def pass_until(self, elapsed: int) -> None: ...


class Waits:
    """Knows what each thread is waiting for, so that they wake in their true order."""

    def __init__(self, clock: _Clock) -> None:
        self._clock = clock
        self._waits: dict[int, tuple[int | None, IsOver]] = {}  # deadline and condition, by thread

    def install(self) -> None:
        """Rig sleeping, and the timeouts of threading, queue, select and asyncio."""
        vars(time)["sleep"] = self._sleep
        when_imported("threading", self._rig_threading)
        when_imported("queue", self._rig_queue)
        when_imported("select", self._rig_select)
        when_imported("selectors", self._rig_selectors)

    def until(self, is_over: IsOver, seconds: float | None, block: Callable[[], object]) -> None:
        """Wait until something is over or the time is up. With no time limit, `block` waits."""
        deadline = None if seconds is None else self._clock.elapsed + int(seconds * SECOND)
        self._waits[_thread.get_ident()] = deadline, is_over
        try:
            if deadline is None:
                block()
            else:
                self._pass_time(is_over, deadline)
        finally:
            del self._waits[_thread.get_ident()]

    def _pass_time(self, is_over: IsOver, deadline: int) -> None:
        clock, quiet = self._clock, 0
        while not is_over() and clock.elapsed < deadline:
            waits = list(self._waits.values())
            is_next = all(other is None or deadline <= other for other, _ in waits)
            all_wait = len(waits) >= _thread_count() and not any(over() for _, over in waits)
            if is_next and (all_wait or quiet >= QUIET_POLLS):
                clock.pass_until(deadline)
                return
            before, used = clock.elapsed, process_time()
            sleep(POLL_SECONDS)
            # While another thread works, the clock keeps pace with that work.
            work = process_time() - used
            quiet = quiet + 1 if work < POLL_SECONDS / 2 else 0
            if not quiet:
                clock.pass_until(min(deadline, before + int(work * SECOND)))

    def _sleep(self, seconds: float, /) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.until(_never, seconds, _never)

    def _rig_threading(self, threading: ModuleType) -> None:
        true_join = threading.Thread.join

        def join(thread: Any, timeout: float | None = None) -> None:
            def has_ended() -> bool:
                return thread not in threading.enumerate()

            self.until(has_ended, timeout, lambda: true_join(thread))
            if has_ended():
                true_join(thread)

        threading.Thread.join = join
        lock = type("Lock", (_Lock,), {"waits": self})
        # A Condition waits on such a lock, and Event, Timer, Semaphore and Queue on a Condition.
        vars(threading).update(Lock=lock, _allocate_lock=lock, _time=time.monotonic)

    def _rig_queue(self, queue: ModuleType) -> None:
        vars(queue).update(time=time.monotonic, SimpleQueue=queue._PySimpleQueue)

    def _rig_select(self, select: ModuleType) -> None:
        true_select = select.select

        def rigged(reading: Any, writing: Any, failing: Any, timeout: Any = None) -> Any:
            def ready(seconds: float | None = 0) -> Any:
                return true_select(reading, writing, failing, seconds)

            self.until(lambda: any(ready()), timeout, lambda: ready(None))
            return ready()

        vars(select)["select"] = rigged

    def _rig_selectors(self, selectors: ModuleType) -> None:
        """Make the default selector, in which asyncio waits, wait on the guest's clock."""
        true_select = selectors.DefaultSelector.select

        def select(selector: Any, timeout: float | None = None) -> Any:
            def ready(seconds: float | None = 0) -> Any:
                return true_select(selector, seconds)

            self.until(ready, timeout, lambda: ready(None))
            return ready()

        selectors.DefaultSelector.select = select


class _Lock:
    """A lock whose timeouts run on the guest's clock."""

    waits: Waits

    def __init__(self) -> None:
        self._lock = _thread.allocate_lock()
        self._releases = 0
        self.locked = self._lock.locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        releases = self._releases
        if (taken := self._lock.acquire(False)) or not blocking:
            return taken
        if timeout < 0:
            self.waits.until(lambda: self._releases != releases, None, self._lock.acquire)
            return True
        self.waits.until(lambda: not self._lock.locked(), timeout, _never)
        return self._lock.acquire(False)

    def release(self, *error: object) -> None:
        self._releases += 1
        self._lock.release()

    def _at_fork_reinit(self) -> None:
        """Libraries ask for this, though a guest never forks."""

    __enter__, __exit__ = acquire, release


def _never() -> bool:
    return False


def _thread_count() -> int:
    threading = sys.modules.get("threading")
    return threading.active_count() if threading else 1
