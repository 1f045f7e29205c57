"""Surveys the files of the reference, and says what is missing or broken in them."""

from collections.abc import Iterator
from dataclasses import replace

from grader.engine.intake.locating import locate
from grader.engine.intake.rehearsal import Unreadable
from grader.engine.intake.survey import Survey, survey
from grader.engine.intake.troubles import load_troubles
from grader.engine.model.key import Exercise, Function, Key
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.suggestion import suggestion
from grader.engine.text.wording import line_of
from grader.intake.reading import read_path
from grader.spec.assignment import Assignment
from grader.spec.course import Course, has_code
from grader.spec.models import parse_target
from grader.spec.problems import SpecError, SpecProblem, short_path


def with_source_rules(assignment: Assignment) -> list[str]:
    """Return the names of the functions that have `needs` or `forbids`."""
    return [
        parse_target(signature).name
        for exercise in assignment.exercises
        for signature, function in exercise.spec.functions.items()
        if any(part.needs or part.forbids for part in (function, *function.checks))
    ]


def survey_reference(
    course: Course, key: Key, ruled: list[str], sandbox: Sandbox
) -> dict[str, Survey]:
    """Survey each of the reference's files. Raises `SpecError` if they cannot be read."""
    if not course.reference.is_dir():
        raise _about(course, "this folder is missing; the reference solution goes there")
    if not has_code(course.reference):
        return {}
    try:
        strict = replace(key, forgive=False)
        located = locate(strict, read_path(course.reference))
        if damaged := [doubt for doubt in located.doubts.values() if "damaged" in doubt]:
            raise Unreadable(damaged[0])
        return survey(strict, located, sandbox, ruled)
    except Unreadable as error:
        raise _about(course, str(error)) from None


def _about(course: Course, message: str) -> SpecError:
    return SpecError([SpecProblem(short_path(course.reference), 1, message)])


def import_problems(course: Course, surveys: dict[str, Survey]) -> Iterator[SpecProblem]:
    """Yield what goes wrong when the reference's files are imported."""
    for file in surveys.values():
        for note, fatal in load_troubles(file):
            if fatal and (place := note.location):
                path = short_path(course.reference / place.file)
                cell = f"in {line_of(place)}: " if place.cell else ""
                yield SpecProblem(path, 1 if cell else place.line, cell + note.message)


def home_of(exercise: Exercise, surveys: dict[str, Survey]) -> Survey | None:
    """Return the survey of the first of the exercise's files that the reference has."""
    return next((surveys[file] for file in exercise.files if file in surveys), None)


def what_is_lacking(exercise: Exercise, function: Function, home: Survey | None) -> str:
    """Say what the reference lacks for this function; "" if it lacks nothing."""
    if home is None:
        return f"the reference has no {exercise.files[0]}; write it"
    if function.kind == "variable":
        names = sorted(name for outline in home.outlines for name in outline.parts[""].variables)
        near = suggestion(function.name, names, "set it there")
        lack = f"the reference's {home.outlines[0].file} gives {function.name} no value{near}"
        return "" if function.name in names else lack
    is_program = function.kind == "program"
    if not is_program and function.name not in home.defined:
        near = suggestion(function.name, sorted(home.defined), "write it")
        return f"the reference's {home.outlines[0].file} has no {function.label}{near}"
    found = home.find("" if is_program else function.name)
    if found and found[1].empty:
        return f"the reference's {function.label} has no code yet; write it in {found[0]}"
    return ""
