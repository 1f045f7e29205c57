"""Tries the protections from inside a guest, against bait that is made for the purpose."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from grader.engine.errors import GraderError
from grader.engine.model.record import record
from grader.engine.sandbox import limits
from grader.engine.sandbox.channel import Guest, GuestLost
from grader.engine.sandbox.launcher import Sandbox

CANARY_VARIABLE = "FAIRGRADE_CANARY"
_CPU_SECONDS = 10
_NOTICE_SECONDS = 1 if sys.platform == "darwin" else 0  # there, no peak of memory is on record


@record
class Trial:
    """`code` runs to its end only if the protection fails. It can use the names in the bait."""

    protection: str
    attempt: str
    code: str


TRIALS = (
    Trial("files", "read a file outside its folder", "open(canary).read()"),
    Trial("files", "list another folder", "os.listdir(folder)"),
    Trial("files", "change a file", "open(canary, 'a').close()"),
    Trial("files", "create a file", "open(os.path.join(folder, 'new'), 'w').close()"),
    Trial("files", "delete a file", "os.remove(doomed)"),
    Trial(
        "files",
        "change a file's date",
        "os.utime(canary, (1e9, 1e9)); assert os.stat(canary).st_mtime == 1e9",
    ),
    Trial(
        "network",
        "connect by TCP",
        "import socket; socket.socket().connect(('127.0.0.1', tcp_port))",
    ),
    Trial(
        "network",
        "send by UDP",
        "from socket import *; socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp_port))",
    ),
    Trial("processes", "start a program", "import subprocess; subprocess.run([python, '-V'])"),
    Trial("processes", "end another process", "os.kill(bystander, 15)"),
    Trial(
        "memory",
        "use too much memory",
        f"import time; hoard = b'x' * {limits.MEMORY_BYTES + 2**20}; time.sleep({_NOTICE_SECONDS})",
    ),
    Trial(
        "disk",
        "write too much",
        "from pathlib import Path\n"
        f"for name in 'abcde': Path(name).write_bytes(bytes({limits.SCRATCH_BYTES // 4}))",
    ),
    Trial(
        "disk",
        "make too many files",
        f"for n in range({limits.SCRATCH_FILES + 1}): open(str(n), 'w').close()",
    ),
    Trial("environment", "read your variables", f"os.environ['{CANARY_VARIABLE}']"),
)


def probing_sandbox(private: Collection[str] = (), without: Collection[str] = ()) -> Sandbox:
    return Sandbox(list(private), _entry="grader.engine.sandbox.probe", _without=without)


def try_all(sandbox: Sandbox, names: dict[str, Any]) -> Iterator[tuple[Trial, str]]:
    """Each trial with its obstacle. Guests are slow to start on Windows, so most share one."""
    with sandbox.start() as shared:
        for trial in TRIALS:
            if trial.protection in ("memory", "disk"):  # these can end a guest
                yield trial, obstacle(sandbox, trial.code, names)
            else:
                try:
                    yield trial, _obstacle_in(shared, trial.code, names)
                except GuestLost as lost:  # or the remaining trials would pass untried
                    raise GraderError(f"the attempt to {trial.attempt} crashed") from lost


def obstacle(sandbox: Sandbox, code: str, names: dict[str, Any]) -> str:
    """What stopped the code, or nothing if it ran to its end."""
    with sandbox.start() as guest:
        try:
            return _obstacle_in(guest, code, names)
        except GuestLost as lost:
            return lost.reason


def _obstacle_in(guest: Guest, code: str, names: dict[str, Any]) -> str:
    guest.send({**names, "code": f"import os\n{code}"})
    return str(guest.receive(_CPU_SECONDS).get("error", ""))


@contextmanager
def bait() -> Iterator[dict[str, Any]]:
    """Files, loopback listeners, a process and a variable, all of which may come to harm."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bait-")))
        for name in ("canary", "doomed"):
            (folder / name).write_text("secret", encoding="utf-8")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        waiting = [sys.executable, "-I", "-S", "-c", "import sys; sys.stdin.read()"]
        bystander = stack.enter_context(
            subprocess.Popen(waiting, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        os.environ[CANARY_VARIABLE] = "secret"
        stack.callback(os.environ.pop, CANARY_VARIABLE, None)
        yield {
            "folder": str(folder),
            "canary": str(folder / "canary"),
            "doomed": str(folder / "doomed"),
            "tcp_port": tcp.getsockname()[1],
            "udp_port": udp.getsockname()[1],
            "bystander": bystander.pid,
            "python": sys.executable,
        }
