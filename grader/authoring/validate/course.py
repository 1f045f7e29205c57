"""Everything that is wrong with an assignment, found by reading it, compiling it and using it."""

from collections.abc import Iterator
from dataclasses import replace

from grader.authoring.validate.template import template_problems
from grader.authoring.validate.weaknesses import weaknesses
from grader.compile.compiler import Compiled, compile_assignment
from grader.distribute.public import KIT_SEED
from grader.engine.demands.files import Files, files_given
from grader.engine.grading import grade_submission
from grader.engine.intake.locating import locate
from grader.engine.sandbox.launcher import Sandbox
from grader.intake.reading import read_path
from grader.spec.assignment import Assignment
from grader.spec.course import Course
from grader.spec.loading import read_assignment
from grader.spec.problems import SpecError, SpecProblem, short_path

SEEDS = (None, KIT_SEED)  # None is the grading seed


def validate(course: Course) -> list[SpecProblem]:
    """A problem hides only what depends on it: the other exercises are still compiled and run."""
    assignment, problems = read_assignment(course.specs)
    if assignment and assignment.exercises:
        with Sandbox() as sandbox:
            problems += _in_use(course, assignment, sandbox, complete=not problems)
    return sorted(set(problems))


def _in_use(
    course: Course, assignment: Assignment, sandbox: Sandbox, *, complete: bool
) -> list[SpecProblem]:
    problems: list[SpecProblem] = []
    for seed in SEEDS:
        try:
            compiled = compile_assignment(course, assignment, seed, sandbox)
        except SpecError as error:
            return error.problems
        found = [*compiled.problems, *_reference_problems(course, compiled, sandbox)]
        if seed is None:
            problems += [
                *found,
                *compiled.advice,
                *weaknesses(compiled),
                *_unprovided(course, compiled),
            ]
            problems += template_problems(course, assignment, compiled.key, sandbox, complete)
        else:
            known = {(problem.file, problem.line) for problem in problems if not problem.advice}
            fresh = [problem for problem in found if (problem.file, problem.line) not in known]
            problems += [replace(p, message=f"with the kit's seed, {p.message}") for p in fresh]
    return problems


def _reference_problems(
    course: Course, compiled: Compiled, sandbox: Sandbox
) -> Iterator[SpecProblem]:
    if not compiled.key.exercises:
        return
    key = replace(compiled.key, forgive=True, follow_through=False)
    for exercise in grade_submission(key, read_path(course.reference), sandbox).exercises:
        for check in (check for check in exercise.checks if check.status != "passed"):
            advice = (
                "It must do the same every time, whatever the clock says and whatever ran first"
            )
            message = f"the reference fails this check when it is graded: {check.message} {advice}."
            yield replace(compiled.places[exercise.id, check.function, check.name], message=message)


def _unprovided(course: Course, compiled: Compiled) -> Iterator[SpecProblem]:
    """The reference can read what lies beside it. A student's code has no such luck."""
    key = compiled.key
    if not key.exercises:
        return
    checks = [c for e in key.exercises for f in e.functions for c in f.checks]
    given = {name for check in checks for case in check.cases for name in files_given(case)}
    given |= {
        *key.provided,
        *(name for c in checks if (files := Files.of(c)) for name in files.writes),
    }
    for name in locate(key, read_path(course.reference)).data.keys() - given:
        message = "students' code will not find this; move it beside the specs, under `provided`"
        yield SpecProblem(short_path(course.reference / name), 1, message, advice=True)
