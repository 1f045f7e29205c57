"""The grader's end of the conversation with one guest: four bytes of length, then JSON."""

import json
import sys
import time
from typing import Any, Protocol

from grader.engine.errors import GraderError
from grader.engine.sandbox import frames, limits
from grader.engine.sandbox.errors import GuestLost, SandboxClosed
from grader.engine.sandbox.inside import OUT_OF_MEMORY
from grader.engine.sandbox.usage import Usage

__all__ = ["Guest", "GuestLost", "Process", "SandboxClosed", "Supplier"]

TICK_SECONDS = 0.05
CPU_GRACE_SECONDS = 1.0  # the guest's own watchdog gets the first chance, as it can say more
STALL_FACTOR = 20  # seconds of waiting that each second of computing earns, for a busy machine
STALL_SECONDS = 20.0
BOOT_CPU_SECONDS = 60.0  # a spawned guest imports the assignment's packages as it boots


class Process(Protocol):
    """One running guest, however it was started."""

    def write(self, data: bytes) -> None:
        """Queue bytes for the guest, without blocking."""

    def read(self, timeout: float) -> bytes | None:
        """Return some bytes: empty at the end, None on timeout. Raises `SandboxClosed`."""

    def usage(self) -> Usage:
        """Return what the guest has used so far."""

    def overflowed(self) -> bool:
        """Whether it has broken a limit on memory or files that the system does not enforce."""

    def kill(self) -> None:
        """End the guest and have its files removed."""


class Supplier(Protocol):
    """One platform's way of starting guests."""

    def protections(self) -> tuple[str, ...]:
        """Return the names of the protections that its guests are under."""

    def load(self, modules: list[str]) -> None:
        """Have later guests start with these modules imported."""

    def take(self) -> Process:
        """Return a guest that has not been used."""

    def close(self) -> None:
        """End every guest and remove their files."""


class Guest:
    """A confined process that exchanges JSON messages. Only one thread may use it."""

    def __init__(self, process: Process) -> None:
        self._process = process
        self._received = bytearray()
        self._lost = ""
        self._next_tick = time.monotonic() + TICK_SECONDS
        self.seconds_used = 0.0  # computing or blocked, but not waiting for a free core
        self.allow(sys.maxsize, sys.maxsize)
        try:
            trouble = self.receive(BOOT_CPU_SECONDS)  # sent before any student code has run
        except GuestLost as lost:
            trouble = lost.reason
        except BaseException:
            self.close()
            raise
        if trouble:
            self.close()
            raise GraderError(f"cannot start a process for student code: {trouble}")

    def allow(self, size: int, values: int) -> None:
        """Limit the bytes and the values of all its messages from now on, taken together."""
        self._cpu_seconds: float | None = None  # what went before is not charged
        self._bytes_left, self._values_left = size, values

    def send(self, message: dict[str, Any]) -> None:
        """Send a message without blocking. If the guest is lost, `receive` says so."""
        if not self._lost:
            data = json.dumps(message, separators=(",", ":")).encode()
            self._process.write(len(data).to_bytes(4, "big") + data)

    def receive(self, cpu_seconds: float) -> Any:
        """Return the next message, allowing the guest `cpu_seconds` to produce it.

        Kills the guest and raises `GuestLost` if it breaks a limit, exits or sends garbage.
        """
        if self._lost:
            raise GuestLost(self._lost)
        try:
            frame = self._await_frame(cpu_seconds)
            self._values_left -= frames.count_values(frame)
            if self._values_left < 0:
                raise GuestLost("bulk")
            return frames.parse(frame)
        except (ValueError, RecursionError):
            reason = "garbage"
        except GuestLost as lost:
            reason = lost.reason
        self.close()
        self._lost = reason
        raise GuestLost(reason)

    def close(self) -> None:
        """Kill the guest, unless it is already gone."""
        if not self._lost:
            self._lost = "exited"
            self._process.kill()

    def __enter__(self) -> "Guest":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _await_frame(self, cpu_seconds: float) -> bytes:
        # Waiting is counted in ticks, not by the clock, so that a laptop's sleep stalls nobody.
        ticks = 0
        started = None  # its CPU time at the first tick, which most answers beat
        while (frame := self._take_frame()) is None:
            data = self._process.read(max(self._next_tick - time.monotonic(), 0))
            if data == b"":
                raise GuestLost("exited")
            self._received += data or b""
            if time.monotonic() < self._next_tick:
                continue
            now = self._tick()
            ticks += 1
            started = now if started is None else started
            computed = max(now - started, 0)
            if computed > cpu_seconds + CPU_GRACE_SECONDS:
                raise GuestLost("time")
            if ticks * TICK_SECONDS > STALL_SECONDS + STALL_FACTOR * computed:
                raise GuestLost("stalled")
        if self._process.overflowed():
            raise GuestLost("memory")
        return frame

    def _tick(self) -> float:
        """Hold the guest to the limits that the system does not, and return its CPU time."""
        usage = self._process.usage()
        if usage.threads > limits.THREADS or self._process.overflowed():
            raise GuestLost("memory")
        if self._cpu_seconds is not None:
            computed = max(usage.cpu_seconds - self._cpu_seconds, 0)
            self.seconds_used += computed or TICK_SECONDS * usage.is_asleep
        self._cpu_seconds = usage.cpu_seconds
        self._next_tick = time.monotonic() + TICK_SECONDS
        return usage.cpu_seconds

    def _take_frame(self) -> bytes | None:
        header = self._received[:4]
        if len(header) < 4:
            return None
        if header == OUT_OF_MEMORY:
            raise GuestLost("memory")
        size = int.from_bytes(header, "big")
        if size > limits.MESSAGE_BYTES:
            raise GuestLost("garbage")
        if size > self._bytes_left:
            raise GuestLost("bulk")
        if len(self._received) < 4 + size:
            return None
        self._bytes_left -= size
        frame = bytes(memoryview(self._received)[4 : 4 + size])
        del self._received[: 4 + size]
        return frame
