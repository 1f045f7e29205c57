"""Rigs a library at the moment it is imported, so that only programs which use it pay for it."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

Rig = Callable[[ModuleType], None]


def when_imported(name: str, rig: Rig) -> None:
    """Call `rig` with the module once it has been imported, or now if it already has."""
    if module := sys.modules.get(name):
        rig(module)
        return
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _FINDER)
    _FINDER.rigs.setdefault(name, []).append(rig)


class _Finder:
    def __init__(self) -> None:
        self.rigs: dict[str, list[Rig]] = {}

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self.rigs else None
        if spec and spec.loader:
            spec.loader = _RiggingLoader(spec, self.rigs[name])  # type: ignore[assignment]
        return spec


class _RiggingLoader:
    def __init__(self, spec: ModuleSpec, rigs: list[Rig]) -> None:
        self._spec, self._rigs = spec, rigs
        self._loader: Any = spec.loader

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        # The library may read its own files through its loader.
        module.__loader__ = self._spec.loader = self._loader
        self._loader.exec_module(module)
        for rig in self._rigs:
            rig(module)


_FINDER = _Finder()
