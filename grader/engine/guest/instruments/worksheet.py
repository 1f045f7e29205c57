"""Runs the whole file for a variable, and goes on past each statement that fails."""

from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.engine.guest.case_scope import CaseScope
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Namespace
from grader.engine.guest.meter import Stop
from grader.engine.guest.values import describe

UNCHANGEABLE = (int, float, str, tuple, ModuleType)
Trouble = dict[str, Any]  # a plain `demands.variable.Trouble`


class Worksheet(Instrument):
    """Runs the file, and notes which variables each failed statement spoils.

    Its settings name a variable, and its reading is the first failure that this may depend on.
    """

    runs_the_file = True

    def before_run(self, scope: Namespace) -> None:
        self._spoiled: dict[str, Trouble] = {}

    def set_up(self, scope: Namespace) -> None:
        assert isinstance(scope, CaseScope)
        self._left_out = {(place["file"], place["line"]) for place in self.program["skipped"]}
        self._has_exited = False
        scope.module = self.loader.run_as_script(self.program["main"], self._step)

    def read(self) -> Trouble | None:
        return self._spoiled.get(self.settings)

    def _step(self, file: str, line: int, role: str, code: CodeType, namespace: Namespace) -> None:
        if self._has_exited:
            return
        trouble = self._attempt(file, line, code, namespace)
        if not trouble and not self._spoiled:
            return
        stored, used = _names(code, namespace)
        cause = next((self._spoiled[name] for name in used if name in self._spoiled), trouble)
        if trouble:  # it may have left half done whatever it uses
            values = {name: namespace[name] for name in used if name in namespace}
            stored += [name for name, value in values.items() if _is_changeable(value)]
        for name in stored:
            if cause:
                self._spoiled[name] = cause
            else:
                self._spoiled.pop(name, None)

    def _attempt(
        self, file: str, line: int, code: CodeType, namespace: Namespace
    ) -> Trouble | None:
        place = {"file": file, "line": line}
        if (file, line) in self._left_out:
            return {"place": place, "stop": "time"}
        try:
            exec(code, namespace)
        except SystemExit:
            self._has_exited = not file.endswith(".ipynb")  # there it ends only the cell
        except Stop:
            if self.meter.reason != "input":
                raise
        except Exception as error:
            trace = error.__traceback__
            while trace:
                if (inner := trace.tb_frame.f_code.co_filename) in self.meter.files:
                    place = {"file": inner, "line": trace.tb_lineno}
                trace = trace.tb_next
            return {"place": place, "kind": type(error).__name__, "message": describe(error, str)}
        if self.meter.reason == "input":
            self.meter.reason = ""
            return {"place": place, "stop": "input"}
        return None


def _names(code: CodeType, namespace: Namespace) -> tuple[list[str], list[str]]:
    """Return the globals that a statement sets and reads, also through the functions it calls."""
    import dis  # only a file that has failed pays for it

    stored, used, pending = [], [], [code]
    for code in pending:
        inner = [part for part in code.co_consts if isinstance(part, CodeType)]
        for step in dis.get_instructions(code):
            if step.opname == "STORE_GLOBAL" or (
                step.opname == "STORE_NAME" and code is pending[0]
            ):
                stored.append(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                used.append(step.argval)
                function = namespace.get(step.argval)
                if type(function) is FunctionType and function.__globals__ is namespace:
                    inner.append(function.__code__)
        pending += [part for part in inner if part not in pending]
    return stored, used


def _is_changeable(value: object) -> bool:
    return not callable(value) and not isinstance(value, UNCHANGEABLE)


INSTRUMENT = Worksheet
