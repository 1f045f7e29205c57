"""The grader's side of the Linux fork server."""

from __future__ import annotations

import _socket
import _thread
import contextlib
import marshal
import os
import select
import sys

from grader.engine.errors import GraderError
from grader.engine.sandbox import booting, limits, payload, scratch
from grader.engine.sandbox.errors import SandboxClosed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any

    from grader.engine.sandbox.usage import Usage

_SERVER_LOST = "the process that starts student code has stopped"


class ForkedSupplier:
    """A `Supplier` that starts a fork server and asks it for each guest."""

    def __init__(self, private: Sequence[str], entry: str, without: Collection[str]) -> None:
        self.closed = False
        self._root = payload.scratch_root()
        self._reading = _thread.allocate_lock()
        self._closing = _thread.RLock()
        self._taken = self._replaced = 0
        self._greeting: dict[str, Any] = {}
        settings = payload.settings(private, entry, without, self._root)
        server = booting.AHEAD.pop(entry, None) or booting.Server(entry)
        self._control, self._pid, self._tell = server.control, server.pid, server.tell
        server.settle(settings)

    def protections(self) -> tuple[str, ...]:
        """Return the protections that the server found to work."""
        return tuple(self._greeted()["protections"])

    def load(self, modules: list[str]) -> None:
        """Have the server import the modules, and drop the guests that it forked before."""
        self._greeted()  # until then it reads through a buffer, which could swallow the names
        names = " ".join(modules).encode()
        self._tell((-len(names)).to_bytes(4, sys.byteorder, signed=True) + names)
        for _ in range(limits.SPARE_GUESTS):
            self.take().kill()

    def take(self) -> ForkedProcess:
        """Return one of the server's spare guests, and have it fork another."""
        watched = self._greeted()["watch"]
        with self._reading:
            self._taken += 1
            # Most submissions need only the first spares, so none is replaced until they run out.
            while self._taken > max(limits.SPARE_GUESTS, self._replaced):
                self.request(0)
                self._replaced += 1
            pid, passed = self._hear(4)
        if not passed:
            raise GraderError("cannot start a process for student code: too many open files")
        number, descriptor = (int.from_bytes(data, sys.byteorder) for data in (pid, passed[0][2]))
        folder = os.path.join(self._root, str(number)) if watched else ""
        return ForkedProcess(self, number, _socket.socket(fileno=descriptor), folder)

    def request(self, number: int) -> None:
        """Ask the server to kill the guest with this process id or, with 0, to fork one."""
        self._tell(number.to_bytes(4, sys.byteorder))

    def check(self) -> None:
        """Raise an error if the sandbox is closed or the server has stopped."""
        # Guests die with their server, and that must not pass for a student's crash.
        with self._closing:
            if self.closed:
                raise SandboxClosed
            hung_up = select.poll()
            hung_up.register(self._control, 0)
            if hung_up.poll(0):
                raise GraderError(_SERVER_LOST)

    def close(self) -> None:
        """Stop the server, which kills its guests, and remove their files."""
        with self._closing:
            if self.closed:
                return
            self.closed = True
            self._control.shutdown(_socket.SHUT_RDWR)
            with contextlib.suppress(ChildProcessError):
                os.waitpid(self._pid, 0)
            scratch.remove(self._root)  # in case the server was killed
            # The socket itself is left to the collector: another thread may still be using it.

    def __del__(self) -> None:
        if hasattr(self, "_control"):
            self._control.close()

    def _greeted(self) -> dict[str, Any]:
        with self._reading:
            if not self._greeting:
                size = int.from_bytes(self._hear(4)[0], sys.byteorder)
                self._greeting = marshal.loads(self._hear(size)[0])
        if "trouble" in self._greeting:
            raise GraderError(f"cannot start the sandbox: {self._greeting['trouble']}")
        return self._greeting

    def _hear(self, size: int) -> tuple[bytes, list[tuple[int, int, bytes]]]:
        flags = _socket.MSG_WAITALL | _socket.MSG_CMSG_CLOEXEC
        data, passed = b"", list[tuple[int, int, bytes]]()
        if not self.closed:
            with contextlib.suppress(OSError):
                data, passed, _, _ = self._control.recvmsg(size, _socket.CMSG_LEN(4), flags)
        if len(data) < size:
            raise SandboxClosed if self.closed else GraderError(_SERVER_LOST)
        return data, passed


class ForkedProcess:
    """A `Process` that the fork server made, reached over a socket."""

    def __init__(
        self, supplier: ForkedSupplier, pid: int, channel: _socket.socket, watched_folder: str
    ) -> None:
        self._supplier = supplier
        self._pid = pid
        self._channel = channel
        self._watched_folder = watched_folder
        self._unsent = bytearray()
        self._poll = select.poll()
        channel.setblocking(False)

    def write(self, data: bytes) -> None:
        """Send what the socket takes now, and keep the rest for `read` to send."""
        self._unsent += data
        try:
            del self._unsent[: self._channel.send(self._unsent, _socket.MSG_NOSIGNAL)]
        except BlockingIOError:
            return
        except OSError:
            self._unsent.clear()

    def read(self, timeout: float) -> bytes | None:
        """Return some bytes: empty at the end, None on timeout."""
        self._poll.register(self._channel, select.POLLIN | (select.POLLOUT if self._unsent else 0))
        self._poll.poll(timeout * 1000)
        if self._supplier.closed:
            raise SandboxClosed
        if self._unsent:
            self.write(b"")
        try:
            data = self._channel.recv(2**16)
        except BlockingIOError:
            return None
        except OSError:
            data = b""
        if not data:
            self._supplier.check()
        return data

    def usage(self) -> Usage:
        """Return what the guest has used so far."""
        from grader.engine.sandbox.usage import from_proc

        return from_proc(self._pid)

    def overflowed(self) -> bool:
        """Whether its folder is over the limits, where no file system enforces them."""
        return bool(self._watched_folder) and scratch.is_overfull(self._watched_folder)

    def kill(self) -> None:
        """Have the server kill the guest."""
        self._supplier.request(self._pid)
        self._channel.close()
