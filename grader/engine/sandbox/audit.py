"""An audit hook that stops accidents where the kernel does not. Determined code can evade it."""

import errno
import os
import sys

from grader.engine.sandbox.readable import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_READS = frozenset({"os.listdir", "os.scandir"})
_CHANGES = {  # how many of the event's first arguments are paths
    **dict.fromkeys(("os.chdir", "os.chflags", "os.chmod", "os.chown", "os.utime"), 1),
    **dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "os.truncate", "shutil.rmtree"), 1),
    **dict.fromkeys(("os.setxattr", "os.removexattr", "sqlite3.connect"), 1),
    **dict.fromkeys(("os.rename", "shutil.copyfile", "_winapi.CopyFile2"), 2),
}
_REFUSED = frozenset(
    {
        *("socket.bind", "socket.connect", "socket.sendmsg", "socket.sendto"),
        *("socket.getaddrinfo", "socket.gethostbyaddr", "socket.gethostbyname"),
        *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile"),
        *("os.system", "subprocess.Popen", "_winapi.CreateProcess", "webbrowser.open"),
        *("os.killpg", "os.link", "os.symlink", "_winapi.CreateJunction"),
        *("winreg.CreateKey", "winreg.DeleteKey", "winreg.DeleteValue", "winreg.SetValue"),
    }
)
_WATCHED = frozenset({"open", "os.kill", *_READS, *_CHANGES, *_REFUSED})


def install(roots: set[str], private: set[str], scratch: str) -> None:
    """Refuse, from now on, the network, other processes, and most files outside `scratch`.

    Files under `roots` can still be read, unless they are under one of the `private` paths.
    """
    pid = os.getpid()
    home = _normal(scratch)
    # Links are not resolved for each file, which is slow, so both names of a folder are listed.
    named = {path for path in sys.path if os.path.realpath(path) in roots}
    verdicts = {_normal(path): True for path in (*roots, *named)}
    for path in private:
        verdicts[_normal(path)] = False
        for name in named:
            if is_within(path, real := os.path.realpath(name)):
                verdicts[_normal(name + path[len(real) :])] = False
    nearest_first = sorted(verdicts, key=len, reverse=True)

    def permits(target: "Any", writing: bool) -> bool:
        if isinstance(target, int) or target in (None, os.devnull):
            return True
        path = _normal(os.fsdecode(target))
        if is_within(path, home):
            return True
        nearest = next((folder for folder in nearest_first if is_within(path, folder)), "")
        return not writing and verdicts.get(nearest, False)

    def hook(event: str, arguments: "tuple[Any, ...]") -> None:
        if event not in _WATCHED:
            return
        if event == "open":
            allowed = permits(arguments[0], bool(arguments[2] & _WRITING))
        elif event in _READS:
            allowed = permits(arguments[0], False)
        elif event in _CHANGES:
            allowed = all(permits(path, True) for path in arguments[: _CHANGES[event]])
        else:
            allowed = event == "os.kill" and arguments[0] == pid
        if not allowed:
            raise PermissionError(errno.EACCES, "Permission denied")

    sys.addaudithook(hook)


def _normal(path: str) -> str:
    return os.path.normcase(os.path.abspath(path))
