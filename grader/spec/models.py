"""The models of assignment.yaml and of an exercise's file."""

import ast
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from grader.spec.checks import Check, Settings
from grader.spec.scalars import Exact, FileName, FileNames, Model, Words

SPEC_FORMAT = 1


@dataclass(frozen=True)
class Target:
    """What a key under `functions` names: `area(w, h)`, `class Account` or `greet.py`."""

    name: str
    kind: Literal["function", "class", "program"]
    parameters: tuple[str, ...] = ()


def parse_target(signature: str) -> Target:
    if signature.endswith(".py") and signature[:-3].isidentifier():
        return Target(signature, "program")
    try:
        head = signature if signature.startswith("class ") else f"def {signature}"
        node = ast.parse(f"{head}: pass").body[0]
    except SyntaxError:
        raise ValueError("write this as name(parameters), class Name or program.py") from None
    if isinstance(node, ast.FunctionDef):
        return Target(node.name, "function", tuple(arg.arg for arg in node.args.args))
    assert isinstance(node, ast.ClassDef)
    return Target(node.name, "class")


def _signature(text: str) -> str:
    parse_target(text)
    return text


def _known_format(number: int) -> int:
    if number != SPEC_FORMAT:
        raise ValueError(f"this grader reads spec format {SPEC_FORMAT}; upgrade it for {number}")
    return number


class FunctionSpec(Settings):
    description: str = ""
    """What it must do, for the handout and the template."""
    points: Exact | None = None
    """By default, an equal share of what the exercise has left."""
    checks: list[Check] = Field(min_length=1)
    """Each runs in a process of its own, and passes or fails as a whole."""


class ExerciseSpec(Model):
    title: str = ""
    """By default, the exercise's id, which is the name of its file."""
    description: str = ""
    """An introduction for the handout."""
    points: Exact
    """What the exercise is worth."""
    extra_credit: bool = False
    """Its points come on top of the assignment's."""
    choose_one: str = ""
    """A group's name. Of the exercises in a group, the best one counts."""
    file: FileNames = []
    """Where the student's code may be, in order. By default, the assignment's file."""
    functions: dict[Annotated[str, AfterValidator(_signature)], FunctionSpec] = Field(min_length=1)
    """By signature: `area(w, h)`, `class Account`, or `greet.py` for a whole program."""


class AssignmentSpec(Model):
    format: Annotated[int, AfterValidator(_known_format)]
    """The version of the spec language."""
    title: str = ""
    """By default, the assignment's id, which is the name of its folder."""
    description: str = ""
    """An introduction for the handout."""
    file: FileName
    """The file that students hand in."""
    points: Exact | None = None
    """The total without extra credit. If given, the exercises must add up to it."""
    seed: int = Field(1, ge=1)
    """The grading seed. Keep it from students; their kit uses seed 0."""
    order: Words = []
    """Exercise ids. Those not listed follow in alphabetical order."""
    provided: FileNames = []
    """Modules and data beside the spec that every submission runs with."""
    forgive: bool = True
    """Grade what can be graded of a file that is misnamed or does not import cleanly."""
    follow_through: bool = True
    """Give a function its points if it is right once its helpers are."""
