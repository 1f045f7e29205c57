"""What another process has used so far, on Linux, macOS and their like."""

import os
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

HAS_PROC = sys.platform == "linux"
PS_SECONDS = 0.2  # running ps for every message would take longer than the checks


class Usage(NamedTuple):
    """What a process has used. All zero for one that is gone."""

    cpu_seconds: float = 0
    memory_bytes: int = 0  # the peak, where the system keeps it
    threads: int = 0
    is_asleep: bool = False  # its main thread is blocked, where the system says so


def gauge(pid: int) -> Callable[[], Usage]:
    """Return a function that gives the process's usage, and is cheap to call often."""
    if HAS_PROC:
        return lambda: from_proc(pid)
    latest, due = Usage(), None

    def read() -> Usage:
        nonlocal latest, due
        due = due or time.monotonic() + PS_SECONDS
        if time.monotonic() >= due:
            latest, due = from_ps(pid), None
        return latest

    return read


def from_proc(pid: int) -> Usage:
    """Read a process's usage from Linux's /proc."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as stat, open(f"/proc/{pid}/status", "rb") as status:
            fields = stat.read().rpartition(b")")[2].split()
            peak = status.read().partition(b"\nVmPeak:")[2].split()[:1] or [b"0"]
        ticks = int(fields[11]) + int(fields[12])
        seconds = ticks / os.sysconf("SC_CLK_TCK")
        return Usage(seconds, int(peak[0]) * 1024, int(fields[17]), fields[0] == b"S")
    except (OSError, IndexError):
        return Usage()


def from_ps(pid: int) -> Usage:
    """Read a process's usage by running ps."""
    import subprocess

    command = ["/bin/ps", "-o", "time=", "-o", "rss=", "-p", str(pid)]
    try:
        clock, kilobytes = subprocess.run(command, capture_output=True, env={}).stdout.split()
        parts = reversed(clock.split(b":"))
        seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
        return Usage(seconds, int(kilobytes) * 1024)
    except (OSError, ValueError):
        return Usage()
