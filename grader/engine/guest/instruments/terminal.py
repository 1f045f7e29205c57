"""Stands in for the terminal that a student has at home: its size, its user and its commands."""

import builtins
import io
import os
import sys
from functools import cache
from types import ModuleType
from typing import Any

from grader.engine.guest.libraries import when_imported

SIZE = os.terminal_size((80, 24))
USER = "student"
# Commands that only change how the terminal looks, or wait for a key.
COSMETIC = frozenset({"clear", "cls", "reset", "tput", "color", "title", "mode", "chcp", "pause"})
SHELL_WORDS = frozenset({"cmd", "cmd.exe", "/c", "sh", "bash", "powershell", "-c", "-command"})


@cache  # once is enough: no run of a shared guest can undo it
def install() -> None:
    """Let the usual ways of clearing, measuring and asking the terminal work, with no effect."""
    os.system = lambda command: 0
    os.get_terminal_size = lambda *descriptor: SIZE
    os.getlogin = lambda: USER
    sys.modules["replit"] = replit = ModuleType("replit")  # the online editor's own library
    vars(replit)["clear"] = lambda: None
    when_imported("subprocess", _rig_subprocess)
    when_imported("getpass", _rig_getpass)


def _rig_getpass(module: ModuleType) -> None:
    def getpass(prompt: str = "Password: ", stream: object = None, **style: object) -> str:
        return builtins.input(prompt)

    vars(module).update(getpass=getpass, getuser=lambda: USER)


def _rig_subprocess(module: ModuleType) -> None:
    # The module's other functions, and os.popen, all go through this class.
    class Popen(module.Popen):  # type: ignore[misc, name-defined]
        def __new__(cls, args: Any, *others: Any, **options: Any) -> Any:
            if _is_cosmetic(args):
                return _Finished(args, options.get("text") or options.get("universal_newlines"))
            return super().__new__(cls)

    vars(module)["Popen"] = Popen


def _is_cosmetic(command: Any) -> bool:
    line = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    words = [word for word in line.lower().replace("||", " ").split() if word not in SHELL_WORDS]
    return bool(words) and os.path.basename(words[0]) in COSMETIC


class _Finished:
    """A process that succeeded and wrote nothing."""

    returncode = 0

    def __init__(self, args: Any, as_text: object) -> None:
        self.args = args
        self.stdout = self.stderr = io.StringIO() if as_text else io.BytesIO()

    def wait(self, timeout: object = None) -> int:
        return 0

    poll = wait

    def communicate(self, input: object = None, timeout: object = None) -> tuple[Any, Any]:
        return self.stdout.read(), self.stderr.read()

    def __enter__(self) -> "_Finished":
        return self

    def __exit__(self, *error: object) -> None:
        pass
