"""A Windows Job Object: one process, with limited memory, that ends when the grader does."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p

from grader.engine.sandbox.usage import Usage

assert sys.platform == "win32"

_ONE_PROCESS, _PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x8, 0x100, 0x400, 0x2000
_EXTENDED_LIMITS = 9
_ACCESS = 0x1 | 0x10 | 0x100 | 0x400 | 0x800  # terminate, read, limit, query and suspend
_TICKS_A_SECOND = 10**7

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p
_native = ctypes.WinDLL("ntdll")  # kernel32 can suspend only a thread


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_set_limits", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


class _MemoryCounters(ctypes.Structure):
    _fields_ = (
        ("size_and_faults", c_uint32 * 2),
        ("peak_working_set", c_size_t),
        ("other_counters", c_size_t * 7),
    )


class Job:
    """Puts a process in a new job.

    `holds` is false if Windows refused, as it may when the grader is in a strict job itself.
    """

    def __init__(self, pid: int, most_memory: int) -> None:
        self._process = c_void_p(_kernel.OpenProcess(_ACCESS, False, pid))
        self._job = c_void_p(_kernel.CreateJobObjectW(None, None))
        wanted = _ExtendedLimits(process_memory=most_memory)
        wanted.basic.flags = _ONE_PROCESS | _PROCESS_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        wanted.basic.processes = 1
        self.holds = bool(
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(wanted), ctypes.sizeof(wanted)
            )
            and _kernel.AssignProcessToJobObject(self._job, self._process)
        )

    def usage(self) -> Usage:
        """Return the process's CPU time and peak memory."""
        created, exited, system, user = (c_uint64() for _ in range(4))
        _kernel.GetProcessTimes(self._process, *map(ctypes.byref, (created, exited, system, user)))
        memory = _MemoryCounters()
        _kernel.K32GetProcessMemoryInfo(self._process, ctypes.byref(memory), ctypes.sizeof(memory))
        return Usage((system.value + user.value) / _TICKS_A_SECOND, memory.peak_working_set)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keep the process from running for the length of the block."""
        _native.NtSuspendProcess(self._process)
        try:
            yield
        finally:
            _native.NtResumeProcess(self._process)

    def close(self) -> None:
        """Close the job, which ends its process."""
        handles, self._job, self._process = (self._job, self._process), c_void_p(), c_void_p()
        for handle in handles:
            _kernel.CloseHandle(handle)
