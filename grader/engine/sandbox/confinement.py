"""Puts a forked guest under every guard that this Linux kernel offers."""

import os
import resource
import struct
import sys

from grader.engine.sandbox import landlock, libc, limits, seccomp

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_NO_SUID_OR_DEVICES, _RECURSIVELY_PRIVATE = 0x6, 0x44000
_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES, _SIGKILL = 1, 38, 9
_CAPABILITY_HEADER, _MAY_READ_ANY_FILE = struct.pack("Ii", 0x20080522, 0), 1 << 2
_TMPFS = f"size={limits.SCRATCH_BYTES},nr_inodes={limits.SCRATCH_FILES},mode=700".encode()
_RESOURCE_LIMITS = {
    resource.RLIMIT_FSIZE: limits.SCRATCH_BYTES,
    resource.RLIMIT_NOFILE: limits.OPEN_FILES,
    resource.RLIMIT_CORE: 1,  # unlike 0, this also keeps dumps from a system's crash reporter
}
_MOST_DESCRIPTORS = 256  # the server holds about one for each readable root
GUARDS = ("tmpfs", "user-namespace", "rlimits", "capabilities", "landlock", "seccomp")


class Confinement:
    """The guards that this kernel offers: tried once in a spare process, then applied to guests.

    After `settle`, `guards` holds those that worked. A guest gets all of them or does not run.
    """

    def __init__(self, roots: set[str], private: set[str], root: str, without: list[str]) -> None:
        self.guards = set(GUARDS).difference(without)
        self.mount_point = os.path.join(root, "scratch")
        os.mkdir(self.mount_point, 0o700)
        self.extra_memory = 0  # what the server's packages take, which is not the student's
        self._server = os.getpid()
        self._kept_capabilities = 0
        try:
            self._files = landlock.FileRules(roots, private, root)
        except OSError:
            self.guards.discard("landlock")
        try:
            self._calls = seccomp.CallFilter(os.uname().machine)
        except OSError:
            self.guards.discard("seccomp")
        self._spare_pid = os.fork()
        if not self._spare_pid:
            self._try_guards()

    def settle(self) -> None:
        """Wait for the spare process, and keep only the guards that worked in it."""
        # It ran while the server imported the guest's code.
        status = os.waitstatus_to_exitcode(os.waitpid(self._spare_pid, 0)[1])
        if status < 0 or status >> len(GUARDS):
            raise OSError("this system ends a process that tries to confine itself")
        self.guards = {guard for place, guard in enumerate(GUARDS) if status >> place & 1}
        if "tmpfs" in self.guards:
            _enter_namespaces("user-namespace" in self.guards)
        if {"landlock", "seccomp"} <= self.guards and _python_is_another_users():
            self._kept_capabilities = _MAY_READ_ANY_FILE

    def enforce(self, scratch: str, last_descriptor: int) -> None:
        """Confine this process to `scratch`, and close descriptors above `last_descriptor`."""
        libc.call("prctl", _SET_PARENT_DEATH_SIGNAL, _SIGKILL, 0, 0, 0)
        if os.getppid() != self._server:
            raise OSError("the fork server is gone")
        libc.call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        if "tmpfs" in self.guards:
            _mount_scratch(scratch)
        os.chdir(scratch)
        for guard in ("capabilities", "landlock"):
            if guard in self.guards:
                self._apply(guard, scratch)
        os.closerange(last_descriptor + 1, _MOST_DESCRIPTORS)  # by means that the filter refuses
        for guard in ("rlimits", "seccomp"):
            if guard in self.guards:
                self._apply(guard, scratch)

    def _apply(self, guard: str, scratch: str) -> None:
        if guard == "capabilities":
            kept = self._kept_capabilities
            libc.call("capset", _CAPABILITY_HEADER, struct.pack("6I", kept, kept, 0, 0, 0, 0))
        elif guard == "landlock":
            self._files.enforce(scratch)
        elif guard == "seccomp":
            self._calls.enforce()
        else:
            memory = {resource.RLIMIT_AS: limits.MEMORY_BYTES + self.extra_memory}
            for kind, wanted in (memory | _RESOURCE_LIMITS).items():
                ceiling = resource.getrlimit(kind)[1]
                limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
                resource.setrlimit(kind, (limit, limit))

    def _try_guards(self) -> None:
        """Try each guard in this spare process, and exit with a bit for each that held."""
        status = 255
        try:
            libc.call("prctl", _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
            held = self._try_mounting() if "tmpfs" in self.guards else []
            for guard in ("capabilities", "landlock", "rlimits", "seccomp"):
                try:
                    if guard in self.guards:
                        self._apply(guard, self.mount_point)
                        held.append(guard)
                except OSError:
                    continue
            status = sum(1 << GUARDS.index(guard) for guard in held)
        finally:
            os._exit(status)

    def _try_mounting(self) -> list[str]:
        for guards in (["tmpfs"], ["tmpfs", "user-namespace"]):  # root needs no user namespace
            try:
                _enter_namespaces("user-namespace" in guards)
                _mount_scratch(self.mount_point)
            except OSError:
                continue
            return guards
        return []


def protections(guards: set[str]) -> list[str]:
    """Return the names of the protections that these guards add up to."""
    needs = {
        "files": {"landlock", "seccomp"},  # Landlock alone leaves modes and times open
        "network": {"seccomp"},
        "processes": {"landlock", "seccomp"},  # seccomp alone leaves /proc open
        "memory": {"rlimits"},
        "disk": {"rlimits"},
        "environment": set(),
        "audit-hook": {"audit"},
    }
    return [name for name, needed in needs.items() if needed <= guards]


def _enter_namespaces(as_user: bool) -> None:
    user, group = os.geteuid(), os.getegid()
    libc.call("unshare", _NEW_MOUNTS | (_NEW_USERS if as_user else 0))
    if as_user:
        maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
        for name, text in maps.items():
            with open(f"/proc/self/{name}", "wb") as file:
                file.write(text.encode())
    libc.call("mount", None, b"/", None, _RECURSIVELY_PRIVATE, None)


def _mount_scratch(folder: str) -> None:
    """Mount a small file system that only this process sees, and that vanishes with it."""
    libc.call("unshare", _NEW_MOUNTS)
    libc.call("mount", b"tmpfs", os.fsencode(folder), b"tmpfs", _NO_SUID_OR_DEVICES, _TMPFS)


def _python_is_another_users() -> bool:
    """Whether we are root, and Python lies in a folder that is closed to other users."""
    # Under sudo, root enters such a home folder only by its capabilities.
    if os.geteuid() != 0:
        return False
    for path in sys.path:
        while path != os.path.dirname(path):
            path = os.path.dirname(path)
            if os.path.isdir(path) and (status := os.stat(path)).st_uid and not status.st_mode & 1:
                return True
    return False
