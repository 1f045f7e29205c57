"""Keeps the arguments of the function that its settings name, to look at them afterwards."""

from collections.abc import Callable
from typing import Any

from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace
from grader.engine.guest.values import encode


class Arguments(Instrument):
    """Keeps the arguments of the calls that the case makes, but not of recursive calls."""

    _given: tuple[object, ...] | None = None
    _changed = False

    def before_run(self, scope: Namespace) -> None:
        self._given, self._changed = None, False
        if self.settings in scope:
            scope[self.settings] = self._watched(scope[self.settings])

    def read(self) -> dict[str, Any]:
        return {"values": encode(self._given), "changed": self._changed}

    def _watched(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(*arguments: Any, **keywords: Any) -> Any:
            given = self._given = (*arguments, *keywords.values())
            before = encode(given)
            try:
                return function(*arguments, **keywords)
            finally:
                self._changed |= encode(given) != before

        return watched


INSTRUMENT = Arguments
