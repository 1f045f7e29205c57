"""Proves a fix by grading the changed file for real, with fresh cases added to the function's."""

from collections.abc import Collection, Mapping

from grader.engine.diagnosis.spares import unpack
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Check, Function, Key
from grader.engine.model.record import replace
from grader.engine.run.plan import Task, TaskId
from grader.engine.sandbox.launcher import Sandbox

ENOUGH_CASES, ENOUGH_FOR_ONE_EDIT = 20, 10
MOST_EDITS = 4


def provable_edits(function: Function) -> int:
    """Return how many edits a fix may have, if passing all the cases is to be no accident."""
    cases = [case for check in function.checks for case in check.cases]
    takes_nothing = all(
        c.call in ("", function.label)
        and not (c.setup or c.answers or c.script or c.options.get("files"))
        for c in cases
    )
    if any(check.chance for check in function.checks):
        # It has no spare cases, and of two edits one might only suit its draws to the script.
        return int(len(cases) >= ENOUGH_FOR_ONE_EDIT)
    if takes_nothing or len(cases) >= ENOUGH_CASES or any(c.spares for c in function.checks):
        return MOST_EDITS
    return int(len(cases) >= ENOUGH_FOR_ONE_EDIT)


def passes(
    key: Key,
    patched: Submission,
    sandbox: Sandbox,
    tasks: Mapping[TaskId, Task],
    mended: TaskId,
    users: Collection[TaskId],
) -> bool:
    """Say whether the `mended` function passes, on fresh cases too, and its `users` still do."""
    wanted = list(dict.fromkeys([mended, *users]))
    needed = list(wanted)
    for name in needed:  # follow-through goes by how the helpers do
        needed += [helper for helper in tasks[name].helpers if helper not in needed]

    def narrowed(exercise_id: str, function: Function) -> Function:
        name = exercise_id, function.name
        checks = tuple(map(_widened, function.checks)) if name == mended else function.checks
        return replace(function, checks=checks if name in needed else ())

    exercises = [
        replace(exercise, functions=tuple(narrowed(exercise.id, f) for f in exercise.functions))
        for exercise in key.exercises
    ]
    only = {exercise_id for exercise_id, _ in wanted}
    report = grade_submission(replace(key, exercises=tuple(exercises)), patched, sandbox, only)
    return all(
        check.status == "passed"
        for exercise in report.exercises
        for check in exercise.checks
        if (exercise.id, check.function) in wanted
    )


def _widened(check: Check) -> Check:
    spares = unpack(check.spares)
    return replace(check, cases=(*check.cases, *spares.small, *spares.fresh))
