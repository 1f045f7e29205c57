"""Offers one version of the module under test, so that tests can tell it only by what it does."""

import ast
import inspect
import os
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

from grader.engine.guest.scopes import DEFINITIONS


class UnderTest:
    """A finder and loader for `sys.meta_path`. Every version has one name, and no text on disk."""

    def __init__(self, file: str, source: str) -> None:
        self._file, self.name = file, file.removesuffix(".py")
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, (ast.Module, *DEFINITIONS)) and ast.get_docstring(node):
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        self._code = compile(tree, f"<{file}>", "exec")

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Claim the module, ahead of any copy that the student handed in."""
        return ModuleSpec(name, self) if name == self.name else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the module."""

    def exec_module(self, module: ModuleType) -> None:
        """Run the module, and put its functions and methods behind veils."""
        module.__file__ = os.path.abspath(self._file)
        exec(self._code, vars(module))
        classes = [value for value in vars(module).values() if isinstance(value, type)]
        for owner in (module, *(kind for kind in classes if kind.__module__ == self.name)):
            for name, value in list(vars(owner).items()):
                if type(value) is FunctionType and value.__module__ == self.name:
                    setattr(owner, name, _veiled(value))


def _veiled(function: FunctionType) -> Any:
    """Return a function that does the same, and whose own code is the same in every version."""

    def veil(*arguments: Any, **named: Any) -> Any:
        return function(*arguments, **named)

    for name in ("__name__", "__qualname__", "__module__"):
        setattr(veil, name, getattr(function, name))
    vars(veil).update(vars(function), __signature__=inspect.signature(function))
    return veil
