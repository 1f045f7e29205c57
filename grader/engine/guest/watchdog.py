"""Charges CPU time to the run, the top level or a library's import, and ends what takes too long.

It is a thread, since that works on every platform.
"""

import _thread
from collections.abc import Callable
from time import process_time, sleep, thread_time  # the real ones, taken before the clock is rigged
from typing import Any

from grader.engine.guest.meter import Meter

TICK = 0.02
NOTICE_SECONDS = 0.5  # of importing, after each of which the grader is told to keep waiting
LEAST_WORK = 0.015  # seconds of CPU. A run that uses less in all of its `wait_seconds` is blocked.


class Watchdog:
    """The thread that enforces time limits. One serves all of a guest's requests."""

    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify
        self._account: _Account | None = None

    def watch(self, meter: Meter, request: dict[str, Any]) -> None:
        """Hold the meter's runs to the limits of a plain `Request`, in place of the last."""
        is_started = bool(self._account)
        self._account = _Account(meter, request, self._notify)
        if not is_started:
            _thread.start_new_thread(self._patrol, (process_time(),))

    def _patrol(self, before: float) -> None:
        while account := self._account:
            sleep(TICK)
            now = process_time() - thread_time()  # without the cost of watching
            if account is self._account and (reason := account.charge(now - before)):
                account.meter.record(reason)
                account.meter.abandon()
            before = now


class _Account:
    """The time that one request has used."""

    def __init__(self, meter: Meter, request: dict[str, Any], notify: Callable[[], None]) -> None:
        self.meter, self._limits, self._notify = meter, request, notify
        self._imports = self._notified = self._top_level = self._all_runs = 0.0
        self._run = self._run_seconds = self._moved_at = 0.0
        self._progress: object = None
        self._quiet_ticks, self._quiet_seconds = 0, 0.0

    def charge(self, seconds: float) -> str:
        """Charge one tick's CPU time, and return the reason to stop, if there is one."""
        meter = self.meter
        if not meter.loading:
            self._top_level = 0.0  # it is run again after a crash
        if not meter.running:
            return ""
        if meter.is_importing():
            is_over = self._charge_import(seconds)
        elif self._is_blocked(seconds):
            return "stalled"
        elif meter.loading:
            self._top_level += seconds
            is_over = self._top_level > self._limits["top_level_seconds"]
        else:
            is_over = self._charge_run(seconds)
        return "time" if is_over else ""

    def _charge_import(self, seconds: float) -> bool:
        self._imports += seconds
        if self._imports - self._notified > NOTICE_SECONDS:
            self._notified = self._imports
            self._notify()
        return bool(self._imports > self._limits["import_seconds"])

    def _charge_run(self, seconds: float) -> bool:
        meter, limits = self.meter, self._limits
        self._all_runs += seconds
        if self._run == meter.runs:
            self._run_seconds += seconds
        else:  # the tick may belong to earlier runs
            self._run, self._run_seconds, self._moved_at = meter.runs, 0.0, 0.0
        progress = meter.progress() if meter.progress else object()
        if progress != self._progress:
            self._progress, self._moved_at = progress, self._run_seconds
        if self._run_seconds > min(limits["seconds"], limits["idle_seconds"]) / 2:
            meter.glance()
        # Time without progress is allowed in step with the work done: results may be counted last.
        is_stuck = self._run_seconds - self._moved_at > limits["idle_seconds"] + 2 * self._moved_at
        is_slow = self._run_seconds > limits["seconds"] or self._all_runs > limits["total_seconds"]
        return bool(is_stuck or is_slow)

    def _is_blocked(self, seconds: float) -> bool:
        # Waiting is counted in this thread's own turns. On a busy machine they come more slowly,
        # and a thread that wants to compute gets its turns in between.
        self._quiet_ticks += 1
        self._quiet_seconds += seconds
        if self._quiet_seconds > LEAST_WORK:
            self._quiet_ticks, self._quiet_seconds = 0, 0.0
        return bool(self._quiet_ticks * TICK > self._limits["wait_seconds"])
