"""Imports the student's modules from memory, one statement at a time."""

import builtins
import marshal
import os
import sys
from binascii import a2b_base64
from collections.abc import Callable
from functools import lru_cache
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from grader.engine.guest.identity import Identities

Namespace = dict[str, Any]
# Runs one statement: (file, line, role, code, namespace). See `reading` for the roles.
Step = Callable[[str, int, str, CodeType, Namespace], None]


@lru_cache(maxsize=1)  # a shared guest loads one program many times
def _unpacked(code: str) -> Any:
    return marshal.loads(a2b_base64(code))


class Loader:
    """A finder and loader for `sys.meta_path`. `program` is a plain `Program`."""

    def __init__(self, program: dict[str, Any], step: Step) -> None:
        self._as_written = _unpacked(program["code"])
        self._compiled = dict(self._as_written)
        self._modules: dict[str, str] = program["modules"]
        self._packages = {
            *(name[:at] for name in self._modules for at, mark in enumerate(name) if mark == "."),
            *(name for name, file in self._modules.items() if file.endswith("__init__.py")),
        }
        self._testers = program["testers"]
        self._skipped = {(place["file"], place["line"]) for place in program["skipped"]}
        self._step = step
        self.files = frozenset(self._compiled)
        self.after_statement: Callable[[Namespace], None] = lambda namespace: None
        self.after_module: Callable[[str, Namespace], None] = lambda file, namespace: None
        self._identities = Identities()
        sys.meta_path.insert(0, self)
        sys.modules["_tkinter"] = None  # type: ignore[assignment]  # a window would wait forever

    def load(self, name: str) -> Namespace:
        """Import a fresh copy of the module, and of the student's modules that it imports."""
        self._forget()
        __import__(name)
        return vars(sys.modules[name])

    def replace_statements(self, file: str, pieces: list[tuple[int, int, CodeType]]) -> None:
        """Put each piece of code in place of the statements from its first line to its last."""
        kept = [s for s in self._as_written[file] if not any(a <= s[0] <= b for a, b, _ in pieces)]
        new = [(first, "definition", code) for first, _, code in pieces]
        self._compiled[file] = sorted(kept + new, key=lambda statement: statement[0])

    def run_as_script(self, name: str, step: Step | None = None) -> Namespace:
        """Run a fresh copy of the module as `python file.py` would, or else through `step`."""
        self._forget()
        file = self._modules[name]
        # A real module, since pickle and dataclasses look a class up in the one that defined it.
        script = sys.modules["__main__"] = ModuleType("__main__")
        namespace = vars(script)
        namespace["__file__"] = os.path.abspath(file)
        sys.argv[:1] = [file]
        for line, role, code in self._compiled[file]:
            if step:
                step(file, line, role, code, namespace)
            else:
                exec(code, namespace)
            self.after_statement(namespace)
        return namespace

    def uninstall(self) -> None:
        """Forget the program, and serve no more imports."""
        self._forget()
        for name in self._testers:
            sys.modules.pop(name, None)
        sys.meta_path.remove(self)

    def _forget(self) -> None:
        self._identities.restart()
        for name in (*self._modules, *self._packages):
            sys.modules.pop(name, None)
        if paper := sys.modules.get("grader.engine.guest.turtles.paper"):
            sys.modules.pop("turtle", None)
            paper.PAPER.restart()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Claim the submission's modules, their packages, the kit's testers and `turtle`."""
        if name in self._modules or name in self._packages or name in (*self._testers, "turtle"):
            return ModuleSpec(name, self, is_package=name in self._packages)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the module."""

    def exec_module(self, module: ModuleType) -> None:
        """Run the module's statements, but for those that the checks leave out."""
        namespace = vars(module)
        if module.__name__ in self._testers:
            # As a built-in, it gives way to a `test` of the student's own.
            vars(builtins)["test"] = namespace["test"] = lambda *exercises: None
            namespace["__all__"] = []
        elif file := self._modules.get(module.__name__):
            namespace["__file__"] = os.path.abspath(os.path.basename(file))
            self.after_statement(namespace)
            for line, role, code in self._compiled[file]:
                if role == "definition" or (file, line) not in self._skipped:
                    self._step(file, line, role, code, namespace)
                    self.after_statement(namespace)
            self.after_module(file, namespace)
        elif module.__name__ == "turtle":
            from grader.engine.guest.turtles.module import contents

            namespace.update(contents())
