"""Top-level statements: run for their set-up, with whatever goes wrong contained and noted."""

from collections.abc import Callable, Collection
from types import CodeType, FunctionType
from typing import Any

from grader.engine.guest.instruments.console import Console
from grader.engine.guest.instruments.randomness import Chance
from grader.engine.guest.loader import Namespace
from grader.engine.guest.meter import Meter, Stop
from grader.engine.guest.values import describe

SET_UP_DRAWS = 1_000_000
TRIAL_DRAWS = 5_000
STAND_IN_ANSWERS = ("1",) * 3  # so that `name = input()` leaves a name for functions to use


class TopLevel:
    """Runs statements. Given `report`, it also says what each one did: that is the rehearsal."""

    def __init__(
        self,
        meter: Meter,
        console: Console,
        chance: Chance,
        required: Collection[str],
        report: Callable[[dict[str, Any]], None] | None,
    ) -> None:
        self._meter, self._console, self._chance = meter, console, chance
        self._required = required
        self._report = report
        self.loading = False

    def step(self, file: str, line: int, role: str, code: CodeType, namespace: Namespace) -> None:
        if not self.loading:  # an import inside a function belongs to that run
            exec(code, namespace)
            return
        try:
            if role == "definition":
                exec(code, namespace)
                return
        except Exception:
            pass  # a bad default or annotation: run it again below, where it is noted
        functions = {name: namespace[name] for name in self._required if name in namespace}
        trial = "__name__" not in code.co_names and self._tries_a_function(code, namespace)
        answers = STAND_IN_ANSWERS if role == "assignment" and not trial else ()
        self._meter.begin()
        self._console.begin(answers, False, 0)
        self._chance.begin("top level", TRIAL_DRAWS if trial else SET_UP_DRAWS)
        self._chance.heeds_seeds = False
        place = {"file": file, "line": line}
        before = _fingerprint(namespace) if self._report else None
        if self._report:
            self._report({**place, "outcome": "started"})
        outcome, detail = self._attempt(code, namespace)
        for name, function in functions.items():
            if callable(function) and not callable(namespace.get(name)):
                namespace[name] = function
                outcome, detail = "replaced", name
        if self._report:
            # A statement that crashed may work once a missing helper is supplied.
            idle = trial and outcome != "error" and before == _fingerprint(namespace)
            needless = outcome == "limit" or idle
            self._report({**place, "outcome": outcome, "detail": detail, "needless": needless})
        self._meter.begin()

    def _attempt(self, code: CodeType, namespace: Namespace) -> tuple[str, str]:
        try:
            exec(code, namespace)
        except Stop:
            pass
        except SystemExit:
            return "exit", ""
        except BaseException as error:
            if not self._console.asked:
                return "error", f"{type(error).__name__}: {describe(error, str)}"
        reason = "input" if self._console.asked else self._meter.reason
        return (reason if reason in ("", "input", "exit") else "limit") or "ran", ""

    def _tries_a_function(self, code: CodeType, namespace: Namespace) -> bool:
        """Whether the statement leads to a function that the spec asks for."""
        pending = [code]
        for code in pending:
            if any(name in self._required for name in code.co_names):
                return True
            named = [namespace.get(name) for name in code.co_names]
            inner = [value.__code__ for value in named if type(value) is FunctionType]
            inner += [value for value in code.co_consts if type(value) is CodeType]
            pending += [value for value in inner if value not in pending]
        return False


def _fingerprint(namespace: Namespace) -> list[tuple[str, int, int]]:
    return [
        (name, id(value), len(value) if type(value) in (list, dict, set) else 0)
        for name, value in namespace.items()
    ]
