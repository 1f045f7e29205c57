"""Fairgrade's grading engine in one file. Keep it beside the tester, and do not edit it."""

# `grader.distribute.bundle` copies this file and fills in the two blanks below. Until `install`
# has run, a student's own json.py could be taken for Python's, so most imports wait until then.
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
    sys.meta_path.insert(0, _Engine(unpack(_SOURCES)))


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
        self._sources = sources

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
        file = os.path.join(_HERE, *name.split(".")) + ".py"
        return compile(self._sources.get(name, ""), file, "exec", dont_inherit=True)


_SOURCES = ""
