"""The models of assignment.yaml and of an exercise's file."""
# ruff: noqa: RUF012  (pydantic copies a mutable default for each instance)

import ast
import keyword
import re
import sys
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from grader.spec.checks import Check, Settings
from grader.spec.scalars import ONE_OR_MORE, Exact, FileNames, Model, Text, Words

SPEC_FORMAT = 1
NOTEBOOK = re.compile(r"\w[\w -]*\.ipynb$")
REQUIREMENT = re.compile(r"(\w[\w.-]*)(?:(?:[<>=~!]=|[<>])[\w.*]+,?)*", re.ASCII)


@dataclass(frozen=True)
class Target:
    """What a key under `functions` names: `area(w, h)`, `class Account`, and so on."""

    name: str
    kind: Literal["function", "class", "program", "variable"]
    parameters: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()  # those with a default
    by_keyword: tuple[str, ...] = ()  # those after a *


def parse_target(signature: str) -> Target:
    """Return what a key under `functions` names. Raises ValueError if it is malformed."""
    if (signature.endswith(".py") and signature[:-3].isidentifier()) or NOTEBOOK.match(signature):
        return Target(signature, "program")
    match signature.split():
        case ["variable", name] if name.isidentifier() and not keyword.iskeyword(name):
            return Target(name, "variable")
    try:
        head = signature if signature.startswith("class ") else f"def {signature}"
        (node,) = ast.parse(f"{head}: pass").body
    except (SyntaxError, ValueError):
        forms = "name(parameters), class Name, variable name or program.py"
        raise ValueError(f"write this as {forms}") from None
    if isinstance(node, ast.FunctionDef):
        return function_target(node)
    assert isinstance(node, ast.ClassDef)
    return Target(node.name, "class")


def function_target(node: ast.FunctionDef) -> Target:
    """Return the name and parameters of a function definition."""
    given = node.args
    by_place = tuple(arg.arg for arg in (*given.posonlyargs, *given.args))
    by_keyword = tuple(arg.arg for arg in given.kwonlyargs)
    optional = by_place[len(by_place) - len(given.defaults) :]
    optional += tuple(n for n, value in zip(by_keyword, given.kw_defaults, strict=True) if value)
    return Target(node.name, "function", by_place + by_keyword, optional, by_keyword)


def checked_signature(text: str) -> str:
    """Return a key under `functions` unchanged, or raise ValueError if it is unusable."""
    return _module_file(text) if parse_target(text).kind == "program" else text


def _module_file(name: str) -> str:
    stem = name.rpartition(".")[0]
    if not (name.endswith(".py") and stem.isidentifier()) and not NOTEBOOK.match(name):
        raise ValueError(f"{name!r} is not a name that Python can import; write one as name.py")
    if stem in sys.stdlib_module_names:
        raise ValueError(f"{name} would hide Python's own {stem}; choose another name")
    return name


def _known_format(number: int) -> int:
    if number != SPEC_FORMAT:
        raise ValueError(f"this grader reads spec format {SPEC_FORMAT}; upgrade it for {number}")
    return number


def _requirement(text: str) -> str:
    if not (match := REQUIREMENT.fullmatch(re.sub(r" *([<>=~!]+) *", r"\1", text))):
        raise ValueError(f"{text!r} is not a package's name; write one as pandas or pandas==2.2.3")
    if match[1] in sys.stdlib_module_names:
        raise ValueError(f"{text} comes with Python; remove it")
    return match[0]


Requirement = Annotated[str, AfterValidator(_requirement)]
ModuleFile = Annotated[str, AfterValidator(_module_file)]


class FunctionSpec(Settings):
    """A function, class, variable or program that students write, and its checks."""

    description: Text = ""
    """What it must do, for the handout and the template."""
    points: Exact | None = None
    """By default, an equal share of what the exercise has left."""
    checks: list[Check] = Field(min_length=1)
    """Each runs in a process of its own, and passes or fails as a whole."""

    @property
    def module_tested(self) -> str:
        """What `tests` names, whether on the function or on a check."""
        return next((part.tests for part in (self, *self.checks) if part.tests), "")


class ExerciseSpec(Model):
    """One exercise: its points, and what students write for it."""

    title: Text = ""
    """By default, the exercise's id, which is the name of its file."""
    description: Text = ""
    """An introduction for the handout."""
    points: Exact
    """What the exercise is worth."""
    extra_credit: bool = False
    """Its points come on top of the assignment's."""
    choose_one: Text = ""
    """A group's name. Of the exercises in a group, the best one counts."""
    file: Annotated[list[ModuleFile], ONE_OR_MORE] = []
    """Where the student's code may be, in order. By default, the assignment's file."""
    functions: dict[Annotated[str, AfterValidator(checked_signature)], FunctionSpec] = Field(
        min_length=1
    )
    """By signature: `area(w, h)`, `class Account`, `variable total`, or a program, `greet.py`."""


class RubricItemSpec(Model):
    """Something that the staff mark by hand, such as style."""

    title: Text = ""
    """By default, the item's id."""
    description: Text = ""
    """What earns the points, for the handout and for whoever marks it."""
    points: Exact
    """What the item is worth."""


class AssignmentSpec(Model):
    """What holds for a whole assignment."""

    format: Annotated[int, AfterValidator(_known_format)]
    """The version of the spec language."""
    title: Text = ""
    """By default, the assignment's id, which is the name of its folder."""
    description: Text = ""
    """An introduction for the handout."""
    file: ModuleFile
    """The file that students hand in: a script, or a notebook such as lab.ipynb."""
    points: Exact | None = None
    """The total without extra credit. If given, the exercises and rubric must add up to it."""
    seed: int = Field(1, ge=1)
    """The grading seed. Keep it from students; their kit uses seed 0."""
    order: Words = []
    """Exercise ids. Those not listed follow in alphabetical order."""
    provided: FileNames = []
    """Modules and data beside the spec that every submission runs with."""
    packages: Annotated[list[Requirement], ONE_OR_MORE] = []
    """Libraries that the work may use, as pip names them. Loading them costs a student nothing."""
    forgive: bool = True
    """Grade what can be graded of a file that is misnamed or does not import cleanly."""
    follow_through: bool = True
    """Give a function its points if it is right once its helpers are."""
    diagnosis: Literal["none", "place", "fix"] = "place"
    """What students are told of a mistake: nothing, its place and kind, or the whole fix."""
    rubric: dict[str, RubricItemSpec] = {}
    """By id, what the staff mark by hand. A final grade waits for these points."""
