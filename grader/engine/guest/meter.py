"""Stops a run that passes a limit, and remembers where the student's code was."""

import _thread
import sys
from collections.abc import Callable, Collection, Iterator
from types import FrameType
from typing import NoReturn

STOPS_SWALLOWED = 20
MOST_FRAMES = 20
IMPORT_MACHINERY = "<frozen importlib._bootstrap>"


class Stop(BaseException):
    """Unwinds student code. Not an Exception, so only a bare `except` can swallow it."""


class Meter:
    """The state of the current run, which the instruments and the watchdog share."""

    def __init__(self) -> None:
        self.files: Collection[str] = ()  # the student's
        self.abandon: Callable[[], None] = lambda: None  # reports the run and ends the process
        self.progress: Callable[[], object] | None = None  # changes while a long run gets on
        self.runs = 0
        self.running = False
        self.loading = False  # the top level is running, which has a budget of its own
        self._thread = _thread.get_ident()
        self.begin()

    def begin(self) -> None:
        """Start a new run."""
        self.runs += 1
        self.reason = ""
        self.stack: list[tuple[str, int]] = []
        self.within = ""  # the name of the function in which it was stopped
        self._stops = 0
        self._lasting: list[FrameType] | None = None

    def stop(self, reason: str) -> NoReturn:
        """End the run from inside it. If it keeps catching that, the process is ended."""
        self.record(reason)
        self._stops += 1
        if self._stops > STOPS_SWALLOWED:
            self.abandon()
        raise Stop

    def record(self, reason: str) -> None:
        """Note why and where the run is being stopped, unless that is already known."""
        if self.reason:
            return
        if reason in ("input", "exit"):  # here the very line matters, not the loop
            self._lasting = None
        self.glance()
        frames = (self._lasting or [])[:MOST_FRAMES]
        self.stack = [(frame.f_code.co_filename, frame.f_lineno or 0) for frame in frames]
        self.within = frames[0].f_code.co_name if frames else ""
        self.reason = reason

    def glance(self) -> None:
        """Keep the calls that have lasted since the last glance: a stuck loop is in one of them."""
        frames = [frame for frame in self._frames() if frame.f_code.co_filename in self.files]
        earlier = set(self._lasting or frames)
        self._lasting = [frame for frame in frames if frame in earlier]

    def place(self) -> tuple[str, int] | None:
        """Return the file and line that the student's code has reached."""
        for frame in self._frames():
            if frame.f_code.co_filename in self.files:
                return frame.f_code.co_filename, frame.f_lineno or 0
        return None

    def is_importing(self) -> bool:
        """Say whether the student's code is waiting for a library to be imported."""
        for frame in self._frames():
            if frame.f_code.co_filename in self.files:
                return False
            if frame.f_code.co_filename == IMPORT_MACHINERY:
                return True
        return False

    def _frames(self) -> Iterator[FrameType]:
        """Yield the calls under way in the run's own thread, innermost first."""
        frame = sys._current_frames().get(self._thread)
        while frame:
            yield frame
            frame = frame.f_back
