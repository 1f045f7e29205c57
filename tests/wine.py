"""Runs a real Windows Python under Wine. `. .ci/wine` installs both.

FAIRGRADE_WINDOWS_PYTHON names python.exe. Without it or Wine a test is skipped, but fails in CI.
"""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fairgrade-tests"
QUIET = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


def windows_python():
    python = Path(os.environ.get("FAIRGRADE_WINDOWS_PYTHON") or CACHE / "python" / "python.exe")
    if shutil.which("wine") and python.is_file():
        return python
    reason = "needs Wine, and a Windows Python in FAIRGRADE_WINDOWS_PYTHON: run `. .ci/wine`"
    if os.environ.get("CI") == "true" and os.name != "nt" and os.uname().sysname == "Linux":
        pytest.fail(reason)
    pytest.skip(reason)


def windows_path(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")


def run(*arguments, cwd=None, env=None, timeout=240, encoding="utf-8"):
    """Run `python.exe ARGUMENTS`, with any Path translated. `env` adds to a bare environment."""
    words = [windows_path(word) if isinstance(word, Path) else word for word in arguments]
    command = ["wine", str(windows_python()), *words]
    # Wine's services start with its first program, and would inherit our pipes and hold them open.
    subprocess.run(["wine", "cmd", "/c", "exit"], env=_environment(), **QUIET)
    return subprocess.run(
        command,
        cwd=cwd,
        env=_environment() | (env or {}),
        input="",
        capture_output=True,
        timeout=timeout,
        encoding=encoding,
        errors="replace",
    )


@cache
def _environment():
    import fcntl

    prefix = Path(os.environ.get("WINEPREFIX") or CACHE / "wine")
    variables = {
        "PATH": os.environ["PATH"],
        "HOME": str(Path.home()),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # no dialogs
        "PYTHONPYCACHEPREFIX": "C:\\bytecode",  # not in the folders under test
    }
    prefix.mkdir(parents=True, exist_ok=True)
    with (prefix / "made").open("a") as marker:
        fcntl.flock(marker, fcntl.LOCK_EX)  # tests run in parallel
        if not (prefix / "made").read_text():
            subprocess.run(["wine", "wineboot", "--init"], env=variables, check=True, **QUIET)
            marker.write("yes")
            marker.flush()
    return variables
