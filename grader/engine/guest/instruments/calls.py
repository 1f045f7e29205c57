"""Counts the calls of the functions that its settings name."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any

from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace


class Calls(Instrument):
    """Wraps each function wherever a student's module binds it."""

    def __init__(self, *surroundings: Any) -> None:
        super().__init__(*surroundings)
        self._wrappers: list[object] = []
        self._inside: set[str] = set()
        self._counts: dict[str, int] = {}

    def after_statement(self, namespace: Namespace) -> None:
        for name in self.settings:
            if callable(namespace.get(name)) and namespace[name] not in self._wrappers:
                namespace[name] = self._counted(name, namespace[name])
                self._wrappers.append(namespace[name])

    def before_run(self, scope: Namespace) -> None:
        self._counts = {}

    def read(self) -> dict[str, int]:
        return dict(self._counts)

    def _counted(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*arguments: Any, **keywords: Any) -> Any:
            if name in self._inside:  # a function that calls itself was still called once
                return function(*arguments, **keywords)
            self._counts[name] = self._counts.get(name, 0) + 1
            self._inside.add(name)
            self.console.record("call", name)
            try:
                return function(*arguments, **keywords)
            finally:
                self._inside.discard(name)
                self.console.record("return", name)

        return update_wrapper(counted, function, updated=())


INSTRUMENT = Calls
