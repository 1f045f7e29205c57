"""Stops a run that passes a limit, and remembers where the student's code was."""

import _thread
import sys
from collections.abc import Callable, Collection
from time import process_time, sleep
from types import FrameType
from typing import NoReturn

TICK = 0.02
STOPS_SWALLOWED = 20


class Stop(BaseException):
    """Unwinds student code. Not an Exception, so only a bare `except` can swallow it."""


class Meter:
    def __init__(self) -> None:
        self.files: Collection[str] = ()
        self.abandon: Callable[[], None] = lambda: None  # reports the run and ends the process
        self.progress: Callable[[], object] | None = None
        self.runs = 0
        self.running = False
        self._thread = _thread.get_ident()
        self.begin()

    def begin(self) -> None:
        self.runs += 1
        self.reason = ""
        self.stack: list[tuple[str, int]] = []
        self._stops = 0
        self._lasting: list[FrameType] | None = None

    def stop(self, reason: str) -> NoReturn:
        self._record(reason)
        self._stops += 1
        if self._stops > STOPS_SWALLOWED:
            self.abandon()
        raise Stop

    def glance(self) -> None:
        """Keep the calls that have lasted since the last glance: a stuck loop is in one of them."""
        frames = []
        frame = sys._current_frames().get(self._thread)
        while frame:
            if frame.f_code.co_filename in self.files:
                frames.append(frame)
            frame = frame.f_back
        earlier = set(self._lasting or frames)
        self._lasting = [frame for frame in frames if frame in earlier]

    def _record(self, reason: str) -> None:
        if not self.reason:
            if reason in ("input", "exit"):  # here the very line matters, not the loop
                self._lasting = None
            self.glance()
            frames = (self._lasting or [])[:20]
            self.stack = [(frame.f_code.co_filename, frame.f_lineno or 0) for frame in frames]
            self.reason = reason

    def watch(self, seconds: float, total: float, idle: float) -> None:
        """Allow `seconds` of CPU a run and `total` in all. A thread works on every platform.

        Where `progress` is set, a run that makes none for `idle` seconds is stuck, whatever its
        budget. That allowance grows with the work done, since results may be counted afterwards.
        """
        _thread.start_new_thread(self._watch, (seconds, process_time() + total, idle))

    def _watch(self, seconds: float, deadline: float, idle: float) -> None:
        run, progress = 0, None
        started = moved = 0.0
        while True:
            sleep(TICK)
            now = process_time()
            if run != self.runs or not self.running:
                run, started, moved = self.runs, now, now
            if self.progress is None or progress != (progress := self.progress()):
                moved = now
            if now - started > min(seconds, idle) / 2:
                self.glance()
            stuck = now - moved > idle + 2 * (moved - started)
            if self.running and (stuck or now - started > seconds or now > deadline):
                self._record("time")
                self.abandon()
