"""Finds where parts of an assignment that are each valid disagree: points, names and files."""

from collections.abc import Iterator
from fractions import Fraction

from grader.decoding import decode_lines
from grader.engine.intake.decoding import is_binary
from grader.engine.text.suggestion import suggestion
from grader.spec.assignment import Assignment, LoadedExercise, shares
from grader.spec.document import Address
from grader.spec.models import ExerciseSpec, parse_target
from grader.spec.problems import SpecProblem


def exercise_problems(exercise: LoadedExercise) -> Iterator[SpecProblem]:
    """Yield the problems that keep an exercise from being compiled at all."""
    targets = {signature: parse_target(signature) for signature in exercise.spec.functions}
    seen = set()
    for signature, target in targets.items():
        address = ("functions", signature)
        if target.name in seen:
            yield exercise.document.problem(address, f"`{target.name}` is given twice; remove one")
        seen.add(target.name)
        if target.kind == "program" and len(targets) > 1:
            message = "a program needs an exercise to itself; move it to another YAML file"
            yield exercise.document.problem(address, message)
        if target.kind == "program" and exercise.spec.file not in ([], [target.name]):
            yield exercise.document.problem(("file",), "a program names its own file; remove this")


def points_problems(exercise: LoadedExercise) -> Iterator[SpecProblem]:
    """Yield a problem wherever the points of an exercise's parts do not add up."""

    def check(address: Address, total: Fraction, given: list[Fraction | None]) -> list[SpecProblem]:
        stated = sum((points for points in given if points is not None), Fraction())
        if stated > total or (stated < total and None not in given):
            message = f"the points here add up to {float(stated):g}, not {float(total):g}"
            return [exercise.document.problem(address, f"{message}; change one")]
        if stated == total > 0 and None in given:
            message = (
                "no points are left for the parts that give none; lower some, or say `points: 0`"
            )
            return [exercise.document.problem(address, message)]
        return []

    functions = exercise.spec.functions
    given = [function.points for function in functions.values()]
    if problems := check(("points",), exercise.spec.points, given):
        yield from problems
        return
    for (name, function), points in zip(
        functions.items(), shares(exercise.spec.points, given), strict=True
    ):
        yield from check(("functions", name), points, [c.points for c in function.checks])


def folder_problems(assignment: Assignment, ids: list[str]) -> Iterator[SpecProblem]:
    """Yield the problems with the assignment's file names, order and provided files.

    `ids` are those of every exercise's file, even one that could not be read.
    """
    spec, problem = assignment.spec, assignment.document.problem
    if not assignment.id.isidentifier():
        yield problem((), f"rename the folder {assignment.id} with letters, digits and _")
    if not ids:
        yield problem((), "there is no exercise beside this file; `grader add` makes one")
    for name in {name for name in ids if ids.count(name) > 1}:
        yield problem((), f"both {name}.yaml and {name}.yml exist; remove one")
    columns = {"student", "name", "status", "score", "max_score"}
    for name in spec.rubric:
        if name in columns or name in ids or not name.strip():
            message = f"grades.csv cannot have another column `{name}`; give the item another id"
            yield problem(("rubric", name), message)
    for name in columns.intersection(ids):
        yield problem((), f"`{name}` is a column of grades.csv; rename {name}.yaml")
    for name in set(spec.order) - set(ids):
        yield problem(("order",), f"there is no {name}.yaml{suggestion(name, ids, 'remove it')}")
    handed_in = {spec.file, *(f for e in assignment.exercises for f in assignment.files_of(e))}
    for name in spec.provided:
        path = assignment.folder / name
        if not path.is_file():
            yield problem(("provided",), f"{name} is not beside this file; put it there")
        elif is_binary(decode_lines(path.read_bytes())):
            yield problem(("provided",), f"{name} is not a text file; only text can be provided")
        if name in handed_in:
            yield problem(("provided",), f"{name} would replace the students' own; rename one")


def total_problems(assignment: Assignment) -> Iterator[SpecProblem]:
    """Yield a problem if choices differ in worth, or the exercises miss the stated total."""
    firsts: dict[str, ExerciseSpec] = {}
    for exercise in assignment.exercises:
        first = firsts.setdefault(exercise.spec.choose_one or f"/{exercise.id}", exercise.spec)
        if (first.points, first.extra_credit) != (exercise.spec.points, exercise.spec.extra_credit):
            message = f"the choices in `{first.choose_one}` must be worth the same"
            yield exercise.document.problem(("points",), message)
    required = [first.points for first in firsts.values() if not first.extra_credit]
    total = sum([*required, *(item.points for item in assignment.spec.rubric.values())])
    stated = assignment.spec.points
    if stated is not None and total != stated:
        parts = "exercises and the rubric" if assignment.spec.rubric else "exercises"
        message = f"the {parts} add up to {float(total):g} points, not {float(stated):g}"
        yield assignment.document.problem(("points",), f"{message}; change one or the other")
