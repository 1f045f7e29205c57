"""A pretend clock: sleeping costs nothing, and reading the time is reproducible."""

import time
from random import Random

START_NS = 1_700_000_000 * 10**9
MOST_NS_PER_READING = 100_000


def install(seed: str) -> None:
    jitter = Random(seed).random  # uneven steps, for those who roll dice with the clock
    now = START_NS + int(jitter() * 10**15)

    def nanoseconds() -> int:
        nonlocal now
        now += 1 + int(jitter() * MOST_NS_PER_READING)
        return now

    def sleep(seconds: float, /) -> None:
        nonlocal now
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        now += int(seconds * 10**9)

    time.sleep = sleep  # type: ignore[assignment]
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        setattr(time, name, lambda: nanoseconds() / 10**9)
        setattr(time, f"{name}_ns", nanoseconds)
