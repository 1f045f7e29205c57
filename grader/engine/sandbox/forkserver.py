"""A small interpreter that never held the key, and forks each guest.

Over its socket it first sends a greeting, then each guest's id with its end of a new socket.
It reads numbers: 0 asks for another guest, and an id ends that one. After a number below 0 come
that many bytes, which name modules to import.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import marshal
import os
import select
import struct
import sys

from grader.engine.sandbox import confinement, inside, limits, readable, scratch

_CHANNEL = 3
_REAP_SECONDS = 0.02


def main() -> None:
    """Wait for the settings, which follow the code on standard input, and then serve."""
    read = sys.stdin.buffer.read
    if size := int.from_bytes(read(4), "big"):
        _serve(**marshal.loads(read(size)))


def _serve(
    entry: str, libraries: list[str], private: list[str], without: list[str], root: str
) -> None:
    """Serve guests until the grader closes the socket, then clean up and exit."""
    gc.disable()
    os.setsid()  # away from the terminal, and alive to clean up if the grader's group is killed
    # Signals that the grader ignored or blocked would be so here too.
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
    os.chdir("/")
    _close_inherited_descriptors()
    server = _Server(_socket.socket(fileno=os.dup(0)), root)  # takes the place of _CHANNEL
    inside.silence_standard_streams()
    try:
        try:
            server.prepare(entry, libraries, private, without)
        except Exception as error:
            server.greet({"trouble": f"{type(error).__name__}: {error}"})
        else:
            server.run()
    finally:
        server.clean_up()
        os._exit(0)


def _close_inherited_descriptors() -> None:
    try:
        highest = max(map(int, os.listdir("/proc/self/fd")))
    except OSError:
        highest = os.sysconf("SC_OPEN_MAX")
    os.closerange(3, highest + 1)


class _Server:
    def __init__(self, control: _socket.socket, root: str) -> None:
        self._control = control
        self._root = root
        self._unreaped: set[int] = set()  # so none of these ids can have passed to another process
        self._killed: set[int] = set()

    def prepare(
        self, entry: str, libraries: list[str], private: list[str], without: list[str]
    ) -> None:
        os.mkdir(self._root, 0o700)
        self._paths = readable.survey(libraries, private)
        self._confinement = confinement.Confinement(*self._paths, self._root, without)
        self._serve = inside.prepare(entry, libraries)
        self._confinement.settle()
        self._guards = self._confinement.guards
        if not {"landlock", "seccomp"} <= self._guards and "audit" not in without:
            self._guards.add("audit")
        self._mounted = "tmpfs" in self._guards
        self._watched = not self._mounted and "watch" not in without  # by the grader, instead
        inside.make_home(self._confinement.mount_point)
        gc.freeze()  # or a guest's first collection copies every page

    def greet(self, greeting: dict[str, object]) -> None:
        data = marshal.dumps(greeting)
        self._control.sendall(struct.pack("i", len(data)) + data)

    def run(self) -> None:
        self.greet({"protections": confinement.protections(self._guards), "watch": self._watched})
        for _ in range(limits.SPARE_GUESTS):
            self._fork()
        while True:
            timeout = _REAP_SECONDS if self._killed else None
            if select.select([self._control], [], [], timeout)[0]:
                request = self._control.recv(4, _socket.MSG_WAITALL)
                if len(request) < 4:
                    return
                number = struct.unpack("i", request)[0]
                if number > 0:
                    os.kill(number, _signal.SIGKILL)
                    self._killed.add(number)
                elif number < 0:
                    self._load(self._control.recv(-number, _socket.MSG_WAITALL).decode().split())
                else:
                    self._fork()
            self._reap()

    def clean_up(self) -> None:
        for pid in self._unreaped:
            os.kill(pid, _signal.SIGKILL)
        for pid in self._unreaped:
            os.waitpid(pid, 0)
        scratch.remove(self._root)

    def _load(self, modules: list[str]) -> None:
        from grader.engine.sandbox import preloading

        before = preloading.address_space()
        preloading.load(modules)
        self._confinement.extra_memory += max(0, preloading.address_space() - before)
        gc.freeze()

    def _fork(self) -> None:
        ours, theirs = _socket.socketpair()
        pid = os.fork()
        if not pid:
            try:
                os.dup2(theirs.fileno(), _CHANNEL)
                inside.live(self._serve, self._confine, _CHANNEL, _CHANNEL)
            finally:
                os._exit(1)
        self._unreaped.add(pid)
        passed = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", ours.fileno()))
        self._control.sendmsg([struct.pack("i", pid)], [passed])
        ours.close()
        theirs.close()

    def _confine(self) -> None:
        folder = self._confinement.mount_point
        if not self._mounted:
            folder = os.path.join(self._root, str(os.getpid()))
            os.mkdir(folder, 0o700)
            inside.make_home(folder)
        self._confinement.enforce(folder, _CHANNEL)
        if "audit" in self._guards:
            from grader.engine.sandbox import audit

            audit.install(*self._paths, folder)
        gc.enable()

    def _reap(self) -> None:
        for pid in [pid for pid in self._killed if os.waitpid(pid, os.WNOHANG)[0]]:
            self._killed.remove(pid)
            self._unreaped.remove(pid)
            if not self._mounted:
                scratch.remove(os.path.join(self._root, str(pid)))
