"""Fairgrade's grading engine in one file. Keep it beside the tester, and do not edit it."""

# `grader.distribute.bundle` copies this file and fills in the two blanks below. Until `install`
# has run, a student's own json.py could be taken for Python's, so most imports wait until then.
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
    from typing import Any

VERSION = ""
_HERE = os.path.abspath(__file__)


def install() -> None:
    """Make the engine importable as `grader`, ahead of any copy that is installed."""
    sys.path[:] = standard_path()
    import atexit

    engine = _Engine(unpack(_SOURCES))
    sys.meta_path.insert(0, engine)
    atexit.register(engine.save_compiled)


def standard_path() -> "list[str]":
    """Return `sys.path` without the folders where a student's file could hide a module."""
    theirs = {_canonical(folder) for folder in (os.path.dirname(_HERE), os.curdir)}
    theirs.discard(_canonical(os.path.dirname(os.__file__)))
    return [folder for folder in sys.path if _canonical(folder) not in theirs]


def unpack(text: str) -> "Any":
    """Return the data that `bundle.packed` turned into this text."""
    import binascii
    import json
    import zlib

    return json.loads(zlib.decompress(binascii.a2b_base64(text)))


def _canonical(folder: str) -> str:
    return os.path.normcase(os.path.realpath(folder))


class _Engine:
    """A finder and loader. The sandbox asks it for code too, to send to its guests."""

    def __init__(self, sources: "dict[str, str]") -> None:
        from importlib.util import cache_from_source

        self._sources = sources
        # Compiling would be most of each run, so the code is kept where Python keeps its own.
        self._cache = f"{cache_from_source(_HERE)}.engine"
        self._stamp = VERSION, sys.version, _HERE
        self._compiled = self._read_compiled()
        self._saved = len(self._compiled)

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        is_package = any(other.startswith(name + ".") for other in self._sources)
        if not is_package and name not in self._sources:
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        code = self.get_code(module.__name__)
        module.__file__ = code.co_filename
        exec(code, vars(module))

    def get_code(self, name: str) -> "CodeType":
        if name not in self._compiled:
            file = os.path.join(_HERE, *name.split(".")) + ".py"
            code = compile(self._sources.get(name, ""), file, "exec", dont_inherit=True)
            self._compiled[name] = marshal.dumps(code)
        loaded: CodeType = marshal.loads(self._compiled[name])
        return loaded

    def save_compiled(self) -> None:
        """Keep what this run has compiled for the next, if the folder allows."""
        if len(self._compiled) == self._saved or sys.dont_write_bytecode:
            return
        draft = f"{self._cache}.{os.getpid()}"
        try:
            os.makedirs(os.path.dirname(draft), exist_ok=True)
            with open(draft, "wb") as file:
                file.write(marshal.dumps((self._stamp, self._compiled)))
            os.replace(draft, self._cache)
        except OSError:
            return

    def _read_compiled(self) -> "dict[str, bytes]":
        try:
            with open(self._cache, "rb") as file:
                stamp, compiled = marshal.loads(file.read())
        except (OSError, EOFError, ValueError, TypeError):
            return {}
        return compiled if stamp == self._stamp else {}


_SOURCES = ""
