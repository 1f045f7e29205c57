"""All that a clean interpreter is given: its command line, environment, code and settings."""

from __future__ import annotations

import marshal
import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, cache_from_source, find_spec

from grader.engine.errors import GraderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any

PACKAGE = "grader.engine.sandbox"
_OWN_FOLDER = os.path.abspath(os.path.join(__file__, "..", "..", ".."))

# Only built-in modules, since the current folder, perhaps a student's, may still be on the path.
_BOOT = (
    "import sys,marshal;r=sys.stdin.buffer.read;"
    "boot,payload=marshal.loads(r(int.from_bytes(r(4),'big')));exec(marshal.loads(boot));main(*payload)"
)
_NEEDED_TO_BOOT = ("SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


def command() -> list[str]:
    """Return the command line of an interpreter that reads its code from standard input."""
    python = sys.executable
    if sys.platform == "win32":  # a venv's python.exe only starts another process
        python = getattr(sys, "_base_executable", python)
    return [python, "-S", "-s", "-X", "utf8", "-c", _BOOT]  # -I would ignore PYTHONHASHSEED


def environment() -> dict[str, str]:
    """Return the few environment variables that a clean interpreter starts with."""
    variables = {name: os.environ[name] for name in _NEEDED_TO_BOOT if name in os.environ}
    if sys.platform == "win32":  # where conda keeps its DLLs
        variables["PATH"] = os.path.join(sys.base_prefix, "Library", "bin")
    return variables | {
        "PYTHONHASHSEED": "0",
        "TZ": "UTC0",  # so that the clock shows the same wherever the work is checked
        "PYTHONSAFEPATH": "1",
        "MALLOC_ARENA_MAX": "1",  # or each thread reserves an eighth of the memory limit
    }


def scratch_root() -> str:
    """Return an unused path for the folder that holds one sandbox's scratch folders."""
    named = [os.environ.get(name, "") for name in ("TMPDIR", "TEMP", "TMP")]
    for folder in (*named, "/tmp", "/var/tmp"):
        if os.path.isdir(folder) and os.access(folder, os.W_OK):
            return os.path.join(os.path.realpath(folder), f"fairgrade-{os.urandom(8).hex()}")
    raise GraderError("there is no writable temporary folder; set TMPDIR to one")


def served(entry: str) -> list[str]:
    """Return the modules that a guest needs, to serve from `entry`."""
    from grader.engine import guest

    own = [f"{guest.__name__}.{name}" for name in guest.MODULES]
    return own if entry in own else [entry]


def settings(
    private: Sequence[str], entry: str, without: Collection[str], root: str
) -> dict[str, object]:
    """Return what a clean interpreter must know to confine itself and serve from `entry`."""
    libraries = [
        os.path.abspath(path)
        for path in sys.path
        if os.path.basename(path) in ("site-packages", "dist-packages")
    ]
    return {
        "entry": entry,
        "libraries": libraries,
        "private": [os.path.abspath(path) for path in (*private, *_own_folders(libraries))],
        "without": list(without),
        "root": root,
    }


def pack(modules: Sequence[str], settings: dict[str, object], extra: Sequence[str] = ()) -> bytes:
    """Return the input that has a clean interpreter call the first module's `main(**settings)`."""
    # Code travels compiled, so that the child needs no access to this package.
    names = [f"{PACKAGE}.{module}" for module in modules]
    codes = {name: module_code(name) for name in (*names, *extra)}
    return framed((module_code(f"{PACKAGE}.bootstrap"), (codes, names[0], settings)))


def framed(value: Any) -> bytes:
    """Return the value marshalled, after four bytes of length."""
    data = marshal.dumps(value)
    return len(data).to_bytes(4, "big") + data


def _own_folders(libraries: Sequence[str]) -> list[str]:
    """Return the grader's own folders, which hold the bundled reference solution."""
    parent = os.path.dirname(_OWN_FOLDER)
    return [_OWN_FOLDER] if parent in libraries else [_OWN_FOLDER, parent]


def module_code(name: str) -> bytes:
    """Return a module's compiled code, marshalled, without running it."""
    if cached := _cached_code(name):
        return cached
    spec = find_spec(name)
    assert spec
    loader = spec.loader
    if not hasattr(loader, "get_code"):  # as with pytest's, which loads an installed plugin
        loader = SourceFileLoader(name, str(spec.origin))
    return marshal.dumps(loader.get_code(name))  # type: ignore[union-attr]


def _cached_code(name: str) -> bytes:
    """Return the body of the module's .pyc file, if that is current, which saves opening it."""
    source = os.path.join(os.path.dirname(_OWN_FOLDER), *name.split(".")) + ".py"
    try:
        status = os.stat(source)
        with open(cache_from_source(source), "rb", buffering=0) as file:
            data = file.read()
    except OSError:
        return b""
    stamp = (0, int(status.st_mtime) % 2**32, status.st_size)  # as PEP 552 lays it out
    header = MAGIC_NUMBER + b"".join(number.to_bytes(4, "little") for number in stamp)
    return data[len(header) :] if data.startswith(header) else b""
