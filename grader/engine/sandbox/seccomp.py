"""A seccomp filter that allows only the system calls an ordinary Python program needs."""

import errno
import os
import struct
import sys

from grader.engine.sandbox import libc, syscalls

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _FAIL, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_REFUSE = _FAIL | errno.EPERM
_PRETEND = _FAIL | 0
_OWN_PID = 0x7A7A7A7A  # filled in by each guest
_FIRST_NEW_CALL = 435  # clone3 and later are reported absent, so that libc uses the older ones
_SET_FILTER, _KEEP_SPECULATION = 1, 4

_CLONE_THREAD, _CLONE_NAMESPACES = 0x10000, 0x7E020000
_MAP_SHARED_ANONYMOUS = 0x21
_SOCKET_KIND, _SOCK_STREAM = 0xF, 1
# Not the commands that send signals or enlarge pipes.
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_IOCTL_COMMANDS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)


class CallFilter:
    """The system calls that a guest may make. Raises OSError on an unknown processor.

    The filter is prepared once in the fork server, and enforced in each guest.
    """

    def __init__(self, machine: str) -> None:
        if machine not in syscalls.MACHINES or sys.maxsize < 2**32:
            raise OSError(errno.ENOSYS, f"no table of system calls for {machine}")
        column = syscalls.MACHINES.index(machine)
        self._seccomp = syscalls.SECCOMP[column]
        self.program = _program(column)

    def enforce(self) -> None:
        """Install the filter in this process, for good."""
        program = self.program.replace(struct.pack("I", _OWN_PID), struct.pack("I", os.getpid()))
        header = struct.pack("HP", len(program) // 8, libc.address(program))
        libc.call("syscall", self._seccomp, _SET_FILTER, _KEEP_SPECULATION, header)


def _conditions() -> dict[str, bytes]:
    only_itself = _when(0, (_OWN_PID,), _ALLOW, _REFUSE)
    # Before Linux 6.2 Landlock lets a file that is opened without write access be truncated.
    truncating = (os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE)
    mode = os.O_TRUNC | os.O_ACCMODE
    return {
        "clone": _when(0, (_CLONE_THREAD,), _ALLOW, _REFUSE, _CLONE_THREAD | _CLONE_NAMESPACES),
        "kill": only_itself,
        "tgkill": only_itself,
        "prlimit64": _when(0, (0,), _ALLOW, _REFUSE),
        "fcntl": _when(1, _FCNTL_COMMANDS, _ALLOW, _REFUSE),
        "ioctl": _when(1, _IOCTL_COMMANDS, _ALLOW, _FAIL | errno.ENOTTY),
        "open": _when(1, truncating, _REFUSE, _ALLOW, mode),
        "openat": _when(2, truncating, _REFUSE, _ALLOW, mode),
        # Shared pages outlive their mapping, and so escape the memory limit.
        "mmap": _when(3, (_MAP_SHARED_ANONYMOUS,), _REFUSE, _ALLOW, _MAP_SHARED_ANONYMOUS),
        # asyncio needs a pair. A datagram socket could send to others.
        "socketpair": _when(1, (_SOCK_STREAM,), _ALLOW, _REFUSE, _SOCKET_KIND),
        # Landlock does not cover modes and times, but shutil.copy sets them: do nothing, quietly.
        "chmod": _step(_RETURN, _PRETEND),
        "fchmod": _step(_RETURN, _PRETEND),
        "fchmodat": _step(_RETURN, _PRETEND),
        "utimensat": _when(2, (0,), _REFUSE, _PRETEND),  # Path.touch creates only after an error
        "listxattr": _step(_RETURN, _FAIL | errno.ENOTSUP),
    }


def _program(column: int) -> bytes:
    outcomes = {numbers[column]: _step(_RETURN, _ALLOW) for numbers in syscalls.ALLOWED.values()}
    for name, condition in _conditions().items():
        outcomes[syscalls.CONDITIONAL[name][column]] = condition
    outcomes[_FIRST_NEW_CALL] = _step(_RETURN, _FAIL | errno.ENOSYS)
    refuse = _step(_RETURN, _REFUSE)
    runs: list[tuple[int, bytes]] = []
    for number in range(_FIRST_NEW_CALL + 1):
        outcome = outcomes.get(number, refuse)
        if not runs or runs[-1][1] != outcome:
            runs.append((number, outcome))
    return (
        _step(_LOAD, 4)
        + _step(_IF_EQUAL, syscalls.AUDIT_ARCHITECTURE[column], 1, 0)
        + _step(_RETURN, _KILL)
        + _step(_LOAD, 0)
        + _search(runs)
    )


def _search(runs: list[tuple[int, bytes]]) -> bytes:
    """Return instructions that find a call number's outcome by bisection."""
    # A linear search is slow to install: the kernel runs a new filter on every call number.
    if len(runs) == 1:
        return runs[0][1]
    middle = len(runs) // 2
    lower = _search(runs[:middle])
    return _step(_IF_AT_LEAST, runs[middle][0], len(lower) // 8, 0) + lower + _search(runs[middle:])


def _when(
    argument: int, values: tuple[int, ...], then: int, otherwise: int, mask: int = 0
) -> bytes:
    """Return instructions that give `then` if an argument's low half is one of `values`."""
    steps = _step(_LOAD, 16 + 8 * argument) + (_step(_AND, mask) if mask else b"")
    for index, value in enumerate(values):
        steps += _step(_IF_EQUAL, value, len(values) - index, 0)
    return steps + _step(_RETURN, otherwise) + _step(_RETURN, then)


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, value)
