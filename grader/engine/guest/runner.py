"""Runs trials against the loaded student code and describes what happened."""

import os
import sys
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from grader.engine.guest.case_scope import CaseScope
from grader.engine.guest.exiting import exit_status, wind_up
from grader.engine.guest.instruments import clock
from grader.engine.guest.instruments.chance import generator
from grader.engine.guest.instruments.console import MAX_OUTPUT, Console
from grader.engine.guest.instruments.files import write_files
from grader.engine.guest.instruments.instrument import Instrument
from grader.engine.guest.loader import Loader, Namespace
from grader.engine.guest.meter import Meter, Stop
from grader.engine.guest.top_level import TopLevel
from grader.engine.guest.values import describe, encode

EXCERPT = 4000  # characters of dialogue kept where no demand reads it
RECURSION_LIMIT = 2500
Message = dict[str, Any]
_compile = lru_cache(maxsize=1000)(compile)  # the search for a fix runs each case many times


class Runner:
    """Serves one `Request`, given as plain data.

    The console, chance and the clock are always rigged. Other instruments come with the trials.
    """

    def __init__(self, request: Message, report: Callable[[Message], None] | None = None) -> None:
        self._request = request
        program = request["program"]
        self.meter = Meter()
        self._console = Console(self.meter, program["pauses"])
        self._chance = generator.install()
        self._chance.reset(self.meter, self._console, request)
        self._top = TopLevel(self.meter, self._console, self._chance, program, report)
        self._loader = Loader(program, self._top.step)
        self._loader.after_module = self._top.finish
        self._namespace: Namespace | None = None
        self.meter.files = self._loader.files
        self._console.install()
        clock.install(request["seed"])
        os._exit = os.abort = lambda *status: self.meter.stop("exit")  # type: ignore[assignment]
        if request["as_script"]:
            vars(os)["_exit"] = sys.exit
        sys.setrecursionlimit(RECURSION_LIMIT)
        write_files(program["files"])
        names = dict.fromkeys(name for trial in request["trials"] for name in trial["instruments"])
        self._instruments = {name: self._make_instrument(name) for name in names}
        self._in_use: dict[str, Instrument] = {}
        self._top_level_settings: Message = {}
        self._helpers = {name: _build(name, text) for name, text in request["helpers"].items()}
        self._loader.after_statement = self._after_statement  # a helper's imports are left alone
        if request["must_draw"]:  # NumPy's draws cannot be counted, so it gets the benefit
            self.meter.progress = lambda: object() if "numpy" in sys.modules else self._chance.left

    def load(self) -> Namespace:
        """Import the student's main module afresh."""
        self.meter.loading = self.meter.running = True
        try:
            return self._loader.load(self._request["program"]["main"])
        finally:
            self.meter.loading = self.meter.running = False

    def replace_statements(self, file: str, pieces: list[tuple[int, int, CodeType]]) -> None:
        """Run later trials on a changed program. See `Loader.replace_statements`."""
        self._loader.replace_statements(file, pieces)
        self._namespace = None

    def run(self, trial: Message) -> list[Message]:
        """Return an observation for each run. Runs that ended alike share one, with `times`."""
        request = self._request
        self._use(trial["instruments"])
        self._chance.prepare(trial)
        if self._namespace is None or trial["fresh"]:
            runs_it = request["as_script"] or self._instrument_runs_it()
            self._namespace = {} if runs_it else self.load()
        self._chance.begin(trial["seed"], request["most_draws"], trial["tape"])
        setup = trial["setup"] and _compile(trial["setup"], "<check>", "exec")
        call = _compile(trial["call"] or "None", "<check>", "eval")
        keep = MAX_OUTPUT if request["reads_output"] else EXCERPT
        seen: dict[object, Message] = {}
        for number in range(request["runs"]):
            self.meter.begin()
            self._chance.renew()
            self._console.begin(trial["answers"], trial["endless"], keep)
            value, error = self._call(self._namespace, setup, call)
            readings = self._readings() if self._in_use else {}
            unusual = error or self.meter.reason
            stands_alone = unusual or request["reads_output"]
            likeness = number if stands_alone else repr((value, self._console.asked, readings))
            if likeness in seen:
                seen[likeness]["times"] += 1
            else:
                seen[likeness] = {**self.observation(readings), "value": value, "error": error}
            if unusual:
                self._namespace = None  # it may have been left half changed
                break
        return list(seen.values())

    def observation(self, readings: Message) -> Message:
        """Describe the run so far, but for its result."""
        ran_away = self.meter.reason not in ("", "input", "exit")
        return {
            "stop": self.meter.reason,
            "stack": [{"file": file, "line": line} for file, line in self.meter.stack],
            "within": self.meter.within,
            "events": self._console.events(EXCERPT if ran_away else MAX_OUTPUT),
            "asked": self._console.asked,
            "pause": self._console.pause,
            "drawn": self._chance.read(),
            "readings": readings,
            "times": 1,
        }

    def close(self) -> None:
        """End the instruments and let go of the student's code, to make way for another runner."""
        self._use({})
        self._instruments.clear()
        self._namespace = None
        self._loader.uninstall()
        self.meter.begin()

    def _use(self, settings: Message) -> None:
        """End the instruments of the last trial, and begin these."""
        for instrument in reversed(self._in_use.values()):
            instrument.end()
        self._in_use = {name: self._instruments[name] for name in settings}
        for name, instrument in self._in_use.items():
            instrument.begin(settings[name])
        reaching = {n: settings[n] for n, each in self._in_use.items() if each.reaches_top_level}
        if reaching != self._top_level_settings:
            self._top_level_settings, self._namespace = reaching, None

    def _instrument_runs_it(self) -> bool:
        return any(instrument.runs_the_file for instrument in self._in_use.values())

    def _readings(self) -> Message:
        return {name: instrument.read() for name, instrument in self._in_use.items()}

    def _make_instrument(self, name: str) -> Instrument:
        module = __import__(f"grader.engine.guest.instruments.{name}", fromlist=["INSTRUMENT"])
        made: Instrument = module.INSTRUMENT(self._request["program"], self.meter, self._console)
        made.loader = self._loader
        return made

    def _call(self, module: Namespace, setup: CodeType | None, call: CodeType) -> tuple[Any, Any]:
        """Run the case's code once, and return its result and its error."""
        # The case's own names, and those that instruments wrap, stay out of the student's module.
        scope = CaseScope(module) if setup or self._in_use else module
        for instrument in self._in_use.values():
            instrument.before_run(scope)
        self.meter.running = True
        try:
            for instrument in self._in_use.values():
                instrument.set_up(scope)
            if self._request["as_script"] and not self._instrument_runs_it():
                self._run_program()
            if setup:
                exec(setup, scope)
            value = encode(eval(call, scope))
            self._console.flush()
            return value, None
        except Stop:
            return None, None
        except SystemExit as error:
            return None, {**self._describe(error), "status": exit_status(error, self._console)}
        except BaseException as error:
            return None, self._describe(error)
        finally:
            self.meter.running = False

    def _run_program(self) -> None:
        try:
            self._loader.run_as_script(self._request["program"]["main"])
        except SystemExit:
            wind_up()
            raise
        wind_up()

    def _describe(self, error: BaseException) -> Message:
        stack = []
        trace = error.__traceback__
        while trace:
            if (file := trace.tb_frame.f_code.co_filename) in self.meter.files:
                stack.append({"file": file, "line": trace.tb_lineno})
            trace = trace.tb_next
        error.__traceback__ = None  # frees what filled the memory
        kinds = [kind.__name__ for kind in type(error).__mro__]
        return {"kinds": kinds, "message": describe(error, str), "stack": stack[:-21:-1]}

    def _after_statement(self, namespace: Namespace) -> None:
        """Swap in the reference's helpers, so that aliases and default values pick them up."""
        for name, helper in self._helpers.items():
            if getattr(namespace.get(name), "__wrapped__", None) is not helper:
                namespace[name] = helper
        self._chance.after_statement(namespace)
        for instrument in self._in_use.values():
            instrument.after_statement(namespace)


def _build(name: str, source: str) -> object:
    namespace: Namespace = {"__name__": "helper"}
    exec(compile(source, "<helper>", "exec"), namespace)
    return namespace[name]
