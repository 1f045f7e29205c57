"""Reads an assignment's folder, and reports everything that is wrong with it at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.spec.course import ASSIGNMENT_FILE
from grader.spec.document import Address, Document, read_document
from grader.spec.models import AssignmentSpec, ExerciseSpec, parse_target
from grader.spec.problems import SpecError, SpecProblem
from grader.spec.scalars import Model

SpecModel = TypeVar("SpecModel", bound=Model)
PLAIN_WORDS = {
    "dict_type": "this should be a mapping, with `key: value` lines",
    "model_type": "this should be a mapping, with `key: value` lines",
    "list_type": "this should be a list",
    "string_type": "this should be text; put it in quotes if it has a colon, a bracket or a brace",
    "int_parsing": "this should be a whole number",
    "bool_parsing": "this should be true or false",
}


@dataclass(frozen=True)
class LoadedExercise:
    id: str
    spec: ExerciseSpec
    document: Document

    @property
    def title(self) -> str:
        return self.spec.title or self.id


@dataclass(frozen=True)
class Assignment:
    id: str
    spec: AssignmentSpec
    document: Document
    exercises: tuple[LoadedExercise, ...]
    folder: Path

    def files_of(self, exercise: LoadedExercise) -> tuple[str, ...]:
        """Where the exercise's code may be, in order. A program is a file of its own."""
        programs = [s for s in exercise.spec.functions if parse_target(s).kind == "program"]
        return tuple(programs or exercise.spec.file or [self.spec.file])


def load_assignment(folder: Path) -> Assignment:
    problems: list[SpecProblem] = []
    head = _load(folder / ASSIGNMENT_FILE, AssignmentSpec, problems)
    paths = sorted(p for p in folder.iterdir() if p.suffix in (".yaml", ".yml"))
    provided = head[0].provided if head else []
    paths = [p for p in paths if p.name not in (ASSIGNMENT_FILE, *provided) and p.name[0] != "."]
    loaded = {path.stem: _load(path, ExerciseSpec, problems) for path in paths}
    exercises = [LoadedExercise(name, *pair) for name, pair in loaded.items() if pair]
    for exercise in exercises:
        problems += _points_problems(exercise)
    if head:
        problems += _assignment_problems(*head, folder, [path.stem for path in paths])
        if len(exercises) == len(paths):
            problems += _total_problems(*head, exercises)
    if problems or not head:
        raise SpecError(problems)
    order = head[0].order
    exercises.sort(key=lambda e: order.index(e.id) if e.id in order else len(order))
    return Assignment(folder.name, *head, tuple(exercises), folder)


def shares(total: Fraction, given: Sequence[Fraction | None]) -> list[Fraction]:
    """Parts with no points of their own share what the others leave."""
    left = total - sum(points for points in given if points is not None)
    return [left / given.count(None) if points is None else points for points in given]


def suggestion(word: str, known: Sequence[str]) -> str:
    near = get_close_matches(word.lower(), known, 1)
    return f"; did you mean `{near[0]}`?" if near else ""


def _load(
    path: Path, model: type[SpecModel], problems: list[SpecProblem]
) -> tuple[SpecModel, Document] | None:
    try:
        document = read_document(path)
    except SpecError as error:
        problems += error.problems
        return None
    problems += document.problems
    try:
        return model.model_validate(document.data), document
    except ValidationError as error:
        problems += [document.problem(each["loc"], _explain(each)) for each in error.errors()]
        return None


def _explain(error: ErrorDetails) -> str:
    key = next((str(step) for step in error["loc"][::-1] if isinstance(step, str)), "")
    if error["type"] == "extra_forbidden":
        near = suggestion(key, _known_keys())
        misplaced = "does not belong here; check its indentation"
        return f"`{key}` {misplaced}" if key in _known_keys() else f"unknown key `{key}`{near}"
    if error["type"] == "missing":
        return f"`{key}` is missing; add it"
    message = PLAIN_WORDS.get(error["type"], error["msg"].removeprefix("Value error, "))
    named = key and key != "[key]" and error["type"] != "value_error"
    return f"`{key}`: {message[0].lower()}{message[1:]}" if named else message


def _known_keys() -> list[str]:
    models = [Model]
    for model in models:
        models += model.__subclasses__()
    return [field.alias or name for m in models for name, field in m.model_fields.items()]


def _points_problems(exercise: LoadedExercise) -> Iterator[SpecProblem]:
    def check(address: Address, total: Fraction, given: list[Fraction | None]) -> list[SpecProblem]:
        stated = sum((points for points in given if points is not None), Fraction())
        if stated == total or (stated < total and None in given):
            return []
        message = f"the points here add up to {float(stated):g}, not {float(total):g}; change one"
        return [exercise.document.problem(address, message)]

    functions = exercise.spec.functions
    given = [function.points for function in functions.values()]
    if problems := check(("points",), exercise.spec.points, given):
        yield from problems
        return
    for (name, function), points in zip(
        functions.items(), shares(exercise.spec.points, given), strict=True
    ):
        yield from check(("functions", name), points, [c.points for c in function.checks])


def _assignment_problems(
    spec: AssignmentSpec, document: Document, folder: Path, ids: list[str]
) -> Iterator[SpecProblem]:
    if not folder.name.isidentifier():
        yield document.problem((), f"rename the folder {folder.name} with letters, digits and _")
    if not (spec.file.endswith(".py") and spec.file[:-3].isidentifier()):
        yield document.problem(("file",), "the file needs a name that Python can import: name.py")
    if not ids:
        yield document.problem((), "there is no exercise beside this file; `grader add` makes one")
    for name in {name for name in ids if ids.count(name) > 1}:
        yield document.problem((), f"both {name}.yaml and {name}.yml exist; remove one")
    for name in set(spec.order) - set(ids):
        yield document.problem(("order",), f"there is no {name}.yaml{suggestion(name, ids)}")
    for name in spec.provided:
        if not (folder / name).is_file():
            yield document.problem(("provided",), f"{name} is not beside this file; put it there")


def _total_problems(
    spec: AssignmentSpec, document: Document, exercises: list[LoadedExercise]
) -> Iterator[SpecProblem]:
    firsts: dict[str, ExerciseSpec] = {}
    for exercise in exercises:
        first = firsts.setdefault(exercise.spec.choose_one or f"/{exercise.id}", exercise.spec)
        if (first.points, first.extra_credit) != (exercise.spec.points, exercise.spec.extra_credit):
            message = f"the choices in `{first.choose_one}` must be worth the same"
            yield exercise.document.problem(("points",), message)
    total = sum(first.points for first in firsts.values() if not first.extra_credit)
    if spec.points is not None and total != spec.points:
        message = f"the exercises add up to {float(total):g} points, not {float(spec.points):g}"
        yield document.problem(("points",), f"{message}; change one or the other")
