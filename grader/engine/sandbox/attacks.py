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
class Attack:
    """An attempt on one protection.

    `code` runs to its end only if the protection fails. It can use the names that `bait` gives.
    """

    protection: str
    attempt: str
    code: str


ATTACKS = (
    Attack("files", "read a file outside its folder", "open(canary).read()"),
    Attack("files", "list another folder", "os.listdir(folder)"),
    Attack("files", "change a file", "open(canary, 'a').close()"),
    Attack("files", "create a file", "open(os.path.join(folder, 'new'), 'w').close()"),
    Attack("files", "delete a file", "os.remove(doomed)"),
    Attack(
        "files",
        "change a file's date",
        "os.utime(canary, (1e9, 1e9)); assert os.stat(canary).st_mtime == 1e9",
    ),
    Attack(
        "network",
        "connect by TCP",
        "import socket; socket.socket().connect(('127.0.0.1', tcp_port))",
    ),
    Attack(
        "network",
        "send by UDP",
        "from socket import *; socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp_port))",
    ),
    Attack("processes", "start a program", "import subprocess; subprocess.run([python, '-V'])"),
    Attack("processes", "end another process", "os.kill(bystander, 15)"),
    Attack(
        "memory",
        "use too much memory",
        f"import time; hoard = b'x' * {limits.MEMORY_BYTES + 2**20}; time.sleep({_NOTICE_SECONDS})",
    ),
    Attack(
        "disk",
        "write too much",
        "from pathlib import Path\n"
        f"for name in 'abcde': Path(name).write_bytes(bytes({limits.SCRATCH_BYTES // 4}))",
    ),
    Attack(
        "disk",
        "make too many files",
        f"for n in range({limits.SCRATCH_FILES + 1}): open(str(n), 'w').close()",
    ),
    Attack("environment", "read your variables", f"os.environ['{CANARY_VARIABLE}']"),
)


def probing_sandbox(private: Collection[str] = (), without: Collection[str] = ()) -> Sandbox:
    """Return a sandbox whose guests run any code sent, with the guards in `without` off."""
    return Sandbox(list(private), _entry="grader.engine.sandbox.probe", _without=without)


def try_all(sandbox: Sandbox, names: dict[str, Any]) -> Iterator[tuple[Attack, str]]:
    """Yield each attack with what stopped it, or with "" if nothing did."""
    # Guests are slow to start on Windows, so most attacks share one.
    with sandbox.start() as shared:
        for attack in ATTACKS:
            if attack.protection in ("memory", "disk"):  # these can end a guest
                yield attack, obstacle(sandbox, attack.code, names)
            else:
                try:
                    yield attack, _obstacle_in(shared, attack.code, names)
                except GuestLost as lost:  # or the remaining attacks would pass untried
                    raise GraderError(f"the attempt to {attack.attempt} crashed") from lost


def obstacle(sandbox: Sandbox, code: str, names: dict[str, Any]) -> str:
    """Run the code in a new guest. Return what stopped it, or "" if it ran to its end."""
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
    """Set up files, loopback listeners, a process and a variable for the attacks to aim at."""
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
