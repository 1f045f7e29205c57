"""A judge that the instructor wrote in Python."""

import ast
import sys
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Tried,
    must_raise,
)
from grader.engine.demands.files import files_written, unwritten
from grader.engine.demands.slips import find_slip
from grader.engine.intake.imports import imported_packages
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.values import decode, show
from grader.engine.text.suggestion import suggestion
from grader.engine.text.tokens import numbers_in


@record
class CustomJudge(Demand):
    """The judge must return True. Text says what is wrong; anything else is the judge's fault."""

    key = "judge"
    file: str
    name: str  # of the function in it
    source: str

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        if not draft.keys["judge"]:
            return None
        file, _, name = draft.keys["judge"].partition(":")
        source = draft.read_file(file)
        _require_usable(file, name, source)
        return cls(file, name, source)

    def reads_output(self) -> bool:
        return True

    def expect(self, reference: Tried, context: Context) -> None:
        for seen in reference.runs:
            if problem := self.judge_run(reference.case, seen, context):
                complaint = problem.message.removesuffix(".")
                raise ReferenceFault(f"fails its `judge`: {complaint}; change one")

    def explain(self, check: Check) -> str:
        return f"satisfy {self.name}() in {self.file}"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        if must_raise(case):
            return None
        files = files_written(seen)
        if missing := [name for name, text in files.items() if text is None]:
            return unwritten(missing[0], "Your code")
        expected = decode(case.result)
        run = SimpleNamespace(
            result=seen.value,
            expected=expected,
            arguments={name: decode(value) for name, value in case.variables.items()},
            input=list(case.answers),
            output=seen.output,
            numbers=numbers_in(seen.output),
            files=files,
        )
        try:
            verdict = _module(self.file, self.source)[self.name](run)
        except (Exception, SystemExit) as error:
            # A judge need not foresee the commonest slip of all.
            if seen.value is None and (slip := find_slip(expected, seen, "Your code")):
                return Problem(*slip)
            verdict = error
        if verdict is True:
            return None
        if verdict is False or isinstance(verdict, str):
            return Problem("the result is not right", verdict or "The result is not right.")
        judge = f"The exercise's judge, {self.file}:{self.name},"
        message = f"{judge} gave no verdict but {show(verdict)}."
        return Problem("the judge failed", message, undecided=True)


@cache
def _module(file: str, source: str) -> dict[str, Any]:
    # What a judge prints goes to standard error, as standard output may be a JSON report.
    namespace: dict[str, Any] = {"__name__": "judges", "print": partial(print, file=sys.stderr)}
    exec(compile(source, file, "exec"), namespace)
    return namespace


def _require_usable(file: str, name: str, source: str) -> None:
    try:
        foreign = sorted(imported_packages(ast.parse(source, file)) - sys.stdlib_module_names)
        defined = {} if foreign else _module(file, source)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{file} fails with {type(error).__name__}: {error}") from None
    if foreign:
        raise ValueError(
            f"{file} imports {foreign[0]}, but a judge also runs where only the standard library"
            " is installed; move what needs it to another file"
        )
    if not callable(defined.get(name)):
        raise ValueError(f"{file} has no function {name}{suggestion(name, defined, 'write it')}")
