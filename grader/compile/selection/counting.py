"""A guest that runs the reference, or a mutant of it, on many cases and counts its steps.

It makes no verdicts, so it needs none of the engine's instruments and is much faster. Runs are cut
short by steps, not by time, so that the same cases are chosen on every machine. Only this module is
sent to the sandbox: it may import nothing but the standard library.
"""

import ast
import builtins
import io
import os
import random
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle
from types import CodeType
from typing import Any

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
FLOAT = re.compile(r"\d\.\d")
ITEMS_A_STEP = 10  # of a range, which `sum` and its like go through uncounted
MOST_REFERENCE_STEPS = 5000
LONGEST_VALUE = 300
EASY_KILLS, EASY_WITHIN = 8, 20  # a mutant that is killed this readily needs no more runs


class _OutOfSteps(BaseException):
    pass


def serve(receive: Callable[[], Any], send: Callable[[Any], None]) -> None:
    """Take in the reference. Then answer cases with its runs, and a mutant with its kills."""
    start = receive()
    _write(start["files"])
    sys.path.insert(0, os.getcwd())
    reference = _counted(start["source"])
    cases: list[_Case] = []
    runs: list[dict[str, Any]] = []
    while request := receive():
        if "cases" in request:
            new = [_Case(case, start["as_script"]) for case in request["cases"]]
            answers = [case.run_reference(reference) for case in new]
            cases += new
            runs += answers
            send(answers)
        else:
            send(list(_kills(_counted(request["source"]), cases, runs, request["steps"])))


def _kills(
    mutant: CodeType, cases: list["_Case"], runs: list[dict[str, Any]], steps: int
) -> Iterator[int]:
    """Yield the numbers of the cases on which the mutant differs, until it has used `steps`."""
    kills = 0
    for number, (case, expected) in enumerate(zip(cases, runs, strict=True)):
        if steps < 0 or (kills >= EASY_KILLS and number <= EASY_WITHIN):
            return
        if expected["finished"]:
            meter = _Meter(3 * expected["steps"] + 50)
            outcome = case.outcome(mutant, meter)
            steps -= meter.steps_allowed
            if outcome != case.of_reference:
                kills += 1
                yield number


class _Case:
    def __init__(self, case: dict[str, Any], as_script: bool) -> None:
        self._case = case
        self._module_name = "__main__" if as_script else "reference"
        self._setup = compile(case["setup"], "<setup>", "exec")
        call = ast.parse(case["call"] or "None", mode="eval")
        if isinstance(call.body, ast.Call):  # to see what becomes of the arguments
            call.body.args = [
                each if isinstance(each, ast.Starred) else _call("__keep__", each)
                for each in call.body.args
            ]
        self._call = compile(ast.fix_missing_locations(call), "<call>", "eval")

    def run_reference(self, module: CodeType) -> dict[str, Any]:
        """Return a hash of what the run gave, its steps, and how often each block was run."""
        meter = _Meter(MOST_REFERENCE_STEPS)
        error, result, shown, _ = self.of_reference = self.outcome(module, meter)
        return {
            "result": zlib.crc32(ascii((error, result, shown)).encode()),
            "value": result if len(result) <= LONGEST_VALUE else "",
            "is_exact": not shown and not FLOAT.search(result),
            "error": error,
            "finished": meter.steps <= MOST_REFERENCE_STEPS,
            "steps": meter.steps_allowed,
            "blocks": sorted(meter.blocks.items()),
        }

    def outcome(self, module: CodeType, meter: "_Meter") -> tuple[str, str, str, str]:
        """Run the case. Return its error, its result, its output, and what it changed."""
        screen = sys.stdout = io.StringIO()
        arguments: list[Any] = []
        answers = self._case["answers"]
        typed = cycle(answers) if self._case["endless"] else iter(answers)

        def keep(argument: Any) -> Any:
            arguments.append(argument)
            return argument

        def ask(prompt: object = "") -> Any:
            screen.write(f"{prompt}\n")
            if (answer := next(typed, None)) is None:
                raise EOFError
            return answer

        names = {"__name__": self._module_name, "__keep__": keep, "input": ask}
        names |= {"__step__": meter.step, "range": meter.range}
        error, result, changed = "", "", ""
        try:
            _write(self._case["files"])
            if "random" in module.co_names:
                random.seed(0)
            exec(module, names)
            exec(self._setup, names)
            result = ADDRESS.sub("", repr(eval(self._call, names)))
            changed = ADDRESS.sub("", repr((arguments, list(map(_read, self._case["writes"])))))
        except SystemExit:
            pass
        except BaseException as raised:
            error = type(raised).__name__
        return error, result, screen.getvalue(), changed


class _Meter:
    def __init__(self, most_steps: int) -> None:
        self.steps = 0
        self.blocks: defaultdict[int, int] = defaultdict(int)
        self._most_steps = most_steps

    @property
    def steps_allowed(self) -> int:
        return min(self.steps, self._most_steps)

    def step(self, block: int) -> bool:
        self.steps += 1
        if self.steps > self._most_steps:
            raise _OutOfSteps
        self.blocks[block] += 1
        return True

    def range(self, *bounds: int) -> builtins.range:
        numbers = range(*bounds)
        self.steps += max((numbers.stop - numbers.start) // numbers.step, 0) // ITEMS_A_STEP
        if self.steps > self._most_steps:
            raise _OutOfSteps
        return numbers


def _counted(source: str) -> CodeType:
    """Compile the source with a call to `__step__` in each branch, loop and function."""
    tree = ast.parse(source)
    for number, node in enumerate(list(ast.walk(tree))):
        if not isinstance(node, ast.stmt | ast.ExceptHandler | ast.comprehension):
            continue
        step, other_step = (_call("__step__", ast.Constant(n)) for n in (number, -number))
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If | ast.ExceptHandler):
            node.body.insert(0, ast.Expr(step))
        if isinstance(node, ast.If):
            node.orelse.insert(0, ast.Expr(other_step))
        if isinstance(node, ast.comprehension):
            node.ifs = [step, *node.ifs, other_step]
    try:
        return compile(ast.fix_missing_locations(tree), "<reference>", "exec")
    except SyntaxError:  # such as a `nonlocal` whose variable was dropped
        return compile("raise SyntaxError", "<reference>", "exec")


def _call(function: str, argument: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), [argument], [])


def _write(files: dict[str, str]) -> None:
    for name, text in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)


def _read(name: str) -> bytes | None:
    """Return a written file's contents, and remove it so that the next run starts without it."""
    if not os.path.exists(name):
        return None
    with open(name, "rb") as file:
        data = file.read()
    os.remove(name)
    return data
