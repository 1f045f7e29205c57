"""Starts the interpreter that is to be a fork server, and sends it its code."""

import _socket
import _thread
import os

from grader.engine.sandbox import payload

_MODULES = (
    *("forkserver", "inside", "limits", "readable", "scratch", "audit", "preloading"),
    *("confinement", "landlock", "libc", "seccomp", "syscalls"),
)


class Server:
    """A fork server that is booting. It does nothing until it is told its settings."""

    def __init__(self, entry: str) -> None:
        self.control, theirs = _socket.socketpair()
        self.control.setblocking(True)  # whatever default timeout the host program has set
        theirs.setblocking(True)
        command = payload.command()
        streams = [
            (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, 1, 2),
        ]
        try:
            self.pid = os.posix_spawn(
                command[0], command, payload.environment(), file_actions=streams
            )
        finally:
            theirs.close()
        self._turn = _thread.allocate_lock()
        self._turn.acquire()
        self._settings = b""
        _thread.start_new_thread(self._brief, (payload.pack(_MODULES, {}, payload.served(entry)),))

    def tell(self, data: bytes) -> None:
        """Send it bytes. If it is gone, the next read finds out."""
        try:
            self.control.sendall(data, _socket.MSG_NOSIGNAL)
        except OSError:
            return

    def settle(self, settings: dict[str, object]) -> None:
        """Give it its settings. Nothing else may be sent to it before its greeting."""
        self._settings = payload.framed(settings)
        self._turn.release()

    def _brief(self, code: bytes) -> None:
        self.tell(code)
        self._turn.acquire()
        self.tell(self._settings)


AHEAD: dict[str, Server] = {}  # those that were started before they were needed, by their entry
