"""Top-level statements: run for their set-up, with whatever goes wrong contained and noted."""

from collections.abc import Callable
from time import process_time  # the real one, taken before the clock is rigged
from types import CodeType, FunctionType
from typing import Any

from grader.engine.guest.instruments.chance.instrument import Chance
from grader.engine.guest.instruments.console import Console
from grader.engine.guest.loader import Namespace
from grader.engine.guest.meter import Meter, Stop
from grader.engine.guest.shadows import Shadows
from grader.engine.guest.values import describe

SET_UP_DRAWS = 1_000_000
TRY_OUT_DRAWS = 5_000
TOO_LONG_TO_TRY = "try-out"
STAND_IN_ANSWERS = ("1",) * 3  # so that `name = input()` leaves a name for functions to use


class TopLevel:
    """Runs statements. Given `report`, it also says what each one did: that is the rehearsal."""

    def __init__(
        self,
        meter: Meter,
        console: Console,
        chance: Chance,
        program: dict[str, Any],
        report: Callable[[dict[str, Any]], None] | None,
    ) -> None:
        self._meter, self._console, self._chance = meter, console, chance
        self._required = program["required"]
        self._shadows = Shadows(program["tools"])
        self._report = report
        self._nested_seconds = 0.0  # spent in the statements of the modules that it imports

    def step(self, file: str, line: int, role: str, code: CodeType, namespace: Namespace) -> None:
        """Run one statement. While the file loads, nothing that goes wrong gets out of it."""
        if not self._meter.loading:  # an import inside a function belongs to that run
            exec(code, namespace)
        elif role != "definition" or not _defines(code, namespace):
            self._contain(file, line, role, code, namespace)
        self._shadows.follow(file, line, namespace)

    def finish(self, file: str, namespace: Namespace) -> None:
        """Give the functions of a module that has loaded whatever its variables hid from them."""
        for name, line in self._shadows.give_back(file, namespace):
            if self._report:
                self._report({"file": file, "line": line, "status": "hides", "detail": name})

    def _contain(
        self, file: str, line: int, role: str, code: CodeType, namespace: Namespace
    ) -> None:
        functions = {name: namespace[name] for name in self._required if name in namespace}
        is_try_out = "__name__" not in code.co_names and self._tries_a_function(code, namespace)
        answers = STAND_IN_ANSWERS if role == "assignment" and not is_try_out else ()
        self._meter.begin()
        self._console.begin(answers, False, 0)
        self._chance.begin_statement(TRY_OUT_DRAWS if is_try_out else SET_UP_DRAWS)
        place = {"file": file, "line": line}
        before = _fingerprint(namespace) if self._report else None
        if self._report:
            self._report({**place, "status": "started"})
        started, nested = process_time(), self._nested_seconds
        status, detail = self._attempt(code, namespace)
        seconds = process_time() - started - (self._nested_seconds - nested)
        self._nested_seconds += seconds
        if is_try_out and detail == "draws":  # that only shows it to be long, not endless
            detail = TOO_LONG_TO_TRY
        for name, function in functions.items():
            if callable(function) and not callable(namespace.get(name)):
                namespace[name] = function
                status, detail = "replaced", name
        if self._report:
            # A statement that crashed may work once a missing helper is supplied.
            idle = is_try_out and status != "error" and before == _fingerprint(namespace)
            needless = status == "limit" or idle
            found = {"status": status, "detail": detail, "needless": needless, "seconds": seconds}
            self._report(place | found)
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
        if not reason:
            return "ran", ""
        return (reason, "") if reason in ("input", "exit") else ("limit", reason)

    def _tries_a_function(self, code: CodeType, namespace: Namespace) -> bool:
        """Say whether the statement leads to a function that the spec asks for."""
        pending = [code]
        for code in pending:
            if any(name in self._required for name in code.co_names):
                return True
            named = [namespace.get(name) for name in code.co_names]
            inner = [value.__code__ for value in named if type(value) is FunctionType]
            inner += [value for value in code.co_consts if type(value) is CodeType]
            pending += [value for value in inner if value not in pending]
        return False


def _defines(code: CodeType, namespace: Namespace) -> bool:
    """Run a `def`, and say whether that worked. It can fail on a default or an annotation."""
    try:
        exec(code, namespace)
    except Exception:
        return False
    return True


def _fingerprint(namespace: Namespace) -> list[tuple[str, int, int]]:
    return [
        (name, id(value), len(value) if type(value) in (list, dict, set) else 0)
        for name, value in namespace.items()
    ]
