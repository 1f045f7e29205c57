"""The part of the reference solution that one check runs."""

import ast
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from grader.compile.helpers import helper_source
from grader.engine.demands.demand import Subject
from grader.engine.intake.imports import imported_packages

UNREPEATABLE = ("asyncio", "datetime", "secrets", "threading", "time", "uuid")


@dataclass(frozen=True)
class Reference:
    """Source that can be run and mutated by itself."""

    source: str
    is_program: bool
    files: Mapping[str, str]  # the modules and data that it may use

    @property
    def landmarks(self) -> list[float]:
        """The numbers above 1 that are written in it, and less often their negatives."""
        nodes = ast.walk(ast.parse(self.source))
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        numbers = [c for c in constants if isinstance(c, int | float) and 1 < c < 2**53]
        different = list(dict.fromkeys(numbers))
        return sorted([*different, *different, *(-number for number in different)])

    @property
    def is_plain(self) -> bool:
        """Whether its work can be counted, and is the same on any day."""
        sources, seen = [self.source], set[str]()
        for source in sources:  # grows as it is read
            for module in _imported(source) - seen:
                seen.add(module)
                if f"{module}.py" in self.files:
                    sources.append(self.files[f"{module}.py"])
                elif module in UNREPEATABLE or module not in sys.stdlib_module_names:
                    return False
        return True


def reference_for(subject: Subject, call: str) -> Reference:
    """Cut out the subject's function, and whatever else of the reference `call` names."""
    survey = subject.survey
    is_program = subject.function.kind == "program"
    source = "" if survey.outlines[0].faults else survey.texts[survey.outlines[0].file]
    if not is_program:
        source, _ = helper_source(source, subject.function.name, (), re.findall(r"\w+", call))
    return Reference(source, is_program, survey.program.files | survey.texts | subject.key.provided)


def _imported(source: str) -> set[str]:
    try:
        return imported_packages(ast.parse(source))
    except SyntaxError:  # reported when the reference is run
        return set()
