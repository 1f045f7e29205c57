"""Reads an assignment's folder, and reports everything that is wrong with it at once."""

from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.engine.text.suggestion import suggestion
from grader.spec import agreement
from grader.spec.assignment import Assignment, LoadedExercise
from grader.spec.course import ASSIGNMENT_FILE
from grader.spec.document import Document, read_document
from grader.spec.models import AssignmentSpec, ExerciseSpec
from grader.spec.problems import SpecError, SpecProblem
from grader.spec.scalars import Model

SpecModel = TypeVar("SpecModel", bound=Model)
PLAIN_WORDS = {
    "dict_type": "this should be a mapping, with `key: value` lines",
    "model_type": "this should be a mapping, with `key: value` lines",
    "list_type": "this should be a list",
    "string_type": "this should be text; put it in quotes if it has a colon, a bracket or a brace",
    "int_parsing": "this should be a whole number",
    "float_parsing": "this should be a number, such as 0.5",
    "bool_parsing": "this should be true or false",
}


def load_assignment(folder: Path) -> Assignment:
    """Return the assignment in `folder`. Raises `SpecError` if it has any problem."""
    assignment, problems = read_assignment(folder)
    if problems or not assignment:
        raise SpecError(problems)
    return assignment


def read_assignment(folder: Path) -> tuple[Assignment | None, list[SpecProblem]]:
    """Return as much of the assignment as can be used, and every problem.

    Exercises that cannot be compiled are left out. The assignment is None if its own file is
    unusable.
    """
    problems: list[SpecProblem] = []
    head = _load(folder / ASSIGNMENT_FILE, AssignmentSpec, problems)
    others = (ASSIGNMENT_FILE, *(head[0].provided if head else []))
    paths = sorted(p for p in folder.iterdir() if p.suffix.lower() in (".yaml", ".yml"))
    paths = [p for p in paths if p.name not in others and p.name[0] != "."]
    exercises = [exercise for path in paths if (exercise := _exercise(path, problems))]
    if not head:
        return None, problems
    order = head[0].order
    exercises.sort(key=lambda e: order.index(e.id) if e.id in order else len(order))
    assignment = Assignment(folder.name, *head, tuple(exercises), folder)
    problems += agreement.folder_problems(assignment, [path.stem for path in paths])
    if len(exercises) == len(paths):
        problems += agreement.total_problems(assignment)
    return assignment, problems


def known_keys() -> set[str]:
    """Return every key of the spec language, at any level."""
    models = [Model]
    for model in models:
        models += model.__subclasses__()
    return {field.alias or name for m in models for name, field in m.model_fields.items()}


def _exercise(path: Path, problems: list[SpecProblem]) -> LoadedExercise | None:
    if not (loaded := _load(path, ExerciseSpec, problems)):
        return None
    exercise = LoadedExercise(path.stem, *loaded)
    fatal = list(agreement.exercise_problems(exercise))
    problems += [*fatal, *agreement.points_problems(exercise)]
    return None if fatal or exercise.document.problems else exercise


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
        found = [document.problem(each["loc"], _explain(each)) for each in error.errors()]
        # A line that YAML misread has been explained; what follows from that is noise.
        misread = {problem.line for problem in document.problems}
        problems += [problem for problem in found if problem.line not in misread]
        return None


def _explain(error: ErrorDetails) -> str:
    """Put one of pydantic's errors in an instructor's words."""
    key = next((str(step) for step in error["loc"][::-1] if isinstance(step, str)), "")
    if error["type"] == "extra_forbidden":
        if key in known_keys():
            return f"`{key}` does not belong here; check its indentation"
        advice = "remove it" if error["input"] else "quote text that has a comma or a brace"
        return f"unknown key `{key}`{suggestion(key, known_keys(), advice)}"
    if error["type"] == "missing":
        return f"`{key}` is missing; add it"
    message = PLAIN_WORDS.get(error["type"], error["msg"].removeprefix("Value error, "))
    if error["type"] == "too_short" and not error["input"]:
        message = "this cannot be empty"
    named = key and key != "[key]" and error["type"] != "value_error"
    return f"`{key}`: {message[0].lower()}{message[1:]}" if named else message
