"""Decides, before any check runs, where each function is and what it depends on."""

from collections.abc import Collection, Mapping

from grader.engine.errors import GraderError
from grader.engine.intake.survey import Survey
from grader.engine.intake.troubles import is_attempted
from grader.engine.model.key import Exercise, Function, Key
from grader.engine.model.record import record

TaskId = tuple[str, str]  # exercise, function


@record
class Task:
    """A function to grade, the file that holds it, and the functions to grade before it."""

    exercise: Exercise
    function: Function
    survey: Survey | None  # None where the exercise was not started
    helpers: tuple[TaskId, ...] = ()


def select(key: Key, only: Collection[str]) -> list[Exercise]:
    """Return the exercises with these ids, or all of them. Raises `GraderError`."""
    ids = [exercise.id for exercise in key.exercises]
    for wanted in only:
        if wanted not in ids:
            from difflib import get_close_matches

            owners = {f.name.lower(): e.id for e in key.exercises[::-1] for f in e.functions}
            owners |= {name.lower(): name for name in ids}
            near = get_close_matches(wanted.lower(), owners, 1)
            advice = f"did you mean {owners[near[0]]}?" if near else f"try {', '.join(ids)}"
            raise GraderError(f"there is no exercise {wanted!r}; {advice}")
    return [exercise for exercise in key.exercises if not only or exercise.id in only]


def required_names(key: Key) -> set[str]:
    """Return the name of every function that the spec asks for."""
    return {function.name for exercise in key.exercises for function in exercise.functions}


def plan(key: Key, chosen: list[Exercise], surveys: Mapping[str, Survey]) -> dict[TaskId, Task]:
    """Make tasks for the chosen exercises and their helpers, each helper before its caller."""
    homes = {exercise.id: _home(key, exercise, surveys) for exercise in key.exercises}
    tasks: dict[TaskId, Task] = {}
    begun: set[TaskId] = set()

    def add(exercise: Exercise, function: Function) -> None:
        if (exercise.id, function.name) in begun:
            return
        begun.add((exercise.id, function.name))
        survey = homes[exercise.id]
        uses = survey.reach("" if function.kind == "program" else function.name) if survey else []
        uses = [] if function.tests else uses  # tests never meet the student's own module
        # A name means this exercise's function if it has one, and never a rival's.
        neighbours = [e for e in key.exercises if not (e.group and e.group == exercise.group)]
        owners = {f.name: (e, f) for e in (*neighbours, exercise) for f in e.functions}
        helpers = [owners[name] for name in uses if name in owners and name != function.name]
        for helper in helpers:
            add(*helper)
        # Of two functions that use each other, one has to go first.
        ready = tuple((e.id, f.name) for e, f in helpers if (e.id, f.name) in tasks)
        tasks[exercise.id, function.name] = Task(exercise, function, survey, ready)

    for exercise in chosen:
        for function in exercise.functions:
            add(exercise, function)
    return tasks


def _home(key: Key, exercise: Exercise, surveys: Mapping[str, Survey]) -> Survey | None:
    """Find the first of the exercise's files in which it has been started."""
    required = required_names(key)
    names = {function.name for function in exercise.functions}
    for file in exercise.files:
        if not (survey := surveys.get(file)):
            continue
        started = {f.name for f in exercise.functions if is_attempted(f, survey, required)}
        rivals = [
            rival
            for rival in key.exercises
            if rival.group and rival.group == exercise.group and file in rival.files
            if rival is not exercise
        ]
        # Functions that two choices share belong to the one whose other functions are all there.
        taken = any(
            started <= {f.name for f in rival.functions}
            and (own := [f for f in rival.functions if f.name not in names])
            and all(is_attempted(f, survey, required) for f in own)
            for rival in rivals
        )
        if started and not taken:
            return survey
    return None
