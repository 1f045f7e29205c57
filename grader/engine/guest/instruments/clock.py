"""The one clock that `time` and `datetime` read. It is reproducible, and sleeping costs nothing."""

import gc
import sys
import time
from collections.abc import Callable
from random import Random
from types import ModuleType
from typing import Any

from grader.engine.guest.instruments.waits import SECOND, Waits
from grader.engine.guest.libraries import when_imported

# Times are in nanoseconds.
USUAL_START = 1_700_049_600 * SECOND  # noon on 15 November 2023; a guest's zone is UTC
LONGEST_STEP = 100_000  # from one reading to the next
PATIENT_READINGS = 10_000  # more without a sleep are a loop that watches the clock
HURRY = 100  # the steps of such a loop are this many times as long
UPTIME = 1000 * SECOND


class Clock:
    """Moves a little with each reading, and as far as `pass_until` says."""

    def __init__(self) -> None:
        self.is_rigged = False
        self.reset("")

    def reset(self, seed: str) -> None:
        """Go back to the usual start."""
        self._jitter = Random(seed).random  # uneven steps, for those who roll dice with the clock
        self.elapsed = UPTIME  # it never goes back, as the date may
        self._slept = self._readings = 0
        self.set(USUAL_START)

    def set(self, moment: int) -> None:
        """Set the date and time, counted from 1970."""
        self._origin = moment - self.elapsed + int(self._jitter() * SECOND / 10)

    def pass_until(self, elapsed: int) -> None:
        """Move on to that time, unless it is past."""
        self._slept += max(0, elapsed - self.elapsed)
        self.elapsed = max(elapsed, self.elapsed)
        self._readings = 0

    def monotonic(self) -> int:
        """Read the time that has elapsed."""
        self._readings += 1
        longest = LONGEST_STEP * (HURRY if self._readings > PATIENT_READINGS else 1)
        self.elapsed += 1 + int(self._jitter() * longest)
        return self.elapsed

    def now(self) -> int:
        """Read the date and time."""
        return self.monotonic() + self._origin

    def awake(self) -> int:
        """Read the time that was not slept."""
        return self.monotonic() - self._slept - UPTIME


CLOCK = Clock()


def install(seed: str) -> None:
    """Start the clock afresh, and put it behind every way of asking the time."""
    CLOCK.reset(seed)
    if not CLOCK.is_rigged:
        CLOCK.is_rigged = True
        _rig_time()
        when_imported("datetime", _rig_datetime)
        Waits(CLOCK).install()


def _rig_time() -> None:
    readers: dict[str, Callable[..., int]] = {
        "time": CLOCK.now,
        "monotonic": CLOCK.monotonic,
        "perf_counter": CLOCK.monotonic,
        "process_time": CLOCK.awake,
        "thread_time": CLOCK.awake,
    }
    if hasattr(time, "clock_gettime"):
        readers["clock_gettime"] = lambda kind: CLOCK.monotonic() if kind else CLOCK.now()
    for name, read in readers.items():
        vars(time).update({name: _in_seconds(read), f"{name}_ns": read})
    for name in ("localtime", "gmtime", "ctime"):
        vars(time)[name] = _of_now(vars(time)[name])
    asctime, strftime = time.asctime, time.strftime
    vars(time).update(
        asctime=lambda *moment: asctime(*moment or [time.localtime()]),
        strftime=lambda form, *moment: strftime(form, *moment or [time.localtime()]),
    )


def _in_seconds(read: Callable[..., int]) -> Callable[..., float]:
    return lambda *kind: read(*kind) / SECOND


def _of_now(convert: Callable[[float], Any]) -> Callable[..., Any]:
    return lambda seconds=None, /: convert(CLOCK.now() / SECOND if seconds is None else seconds)


def _rig_datetime(module: ModuleType) -> None:
    def today(cls: Any) -> Any:
        return cls.fromtimestamp(CLOCK.now() / SECOND)

    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(CLOCK.now() / SECOND, tz)

    def utcnow(cls: Any) -> Any:
        return now(cls, module.timezone.utc).replace(tzinfo=None)

    # The methods go into the real classes. A subclass would print under its own name, and
    # libraries that are already loaded would not use it.
    for kind, method in ((module.date, today), (module.datetime, now), (module.datetime, utcnow)):
        (attributes,) = gc.get_referents(vars(kind))
        attributes[method.__name__] = classmethod(method)
    forget_methods = vars(sys).get("_clear_internal_caches") or sys._clear_type_cache
    forget_methods()
