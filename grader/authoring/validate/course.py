"""Everything that is wrong with an assignment, found by reading it, compiling it and using it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.authoring.validate.template import template_problems
from grader.authoring.validate.weaknesses import weaknesses
from grader.compile.compiler import compile_and_verify
from grader.distribute.public import KIT_SEED
from grader.engine.demands.files import Files, files_given
from grader.engine.intake.locating import locate
from grader.engine.model.key import Key
from grader.engine.sandbox.launcher import Sandbox
from grader.intake.reading import read_path
from grader.spec.assignment import Assignment
from grader.spec.course import Course
from grader.spec.loading import read_assignment
from grader.spec.problems import SpecError, SpecProblem, short_path


@dataclass(frozen=True)
class Validation:
    """An assignment's problems and advice, and the key of those checks that compiled."""

    problems: list[SpecProblem]
    key: Key | None = None


def validate(course: Course) -> Validation:
    """Find every problem. One hides only what depends on it: other exercises are still run."""
    assignment, unreadable = read_assignment(course.specs)
    found = Validation([])
    if assignment and assignment.exercises:
        try:
            with Sandbox() as sandbox:
                found = _in_use(course, assignment, sandbox, complete=not unreadable)
        except SpecError as error:
            found = Validation(error.problems)
    return replace(found, problems=sorted({*unreadable, *found.problems}))


def _in_use(
    course: Course, assignment: Assignment, sandbox: Sandbox, *, complete: bool
) -> Validation:
    """Compile the assignment under the grading seed and the kit's, and grade its template."""
    compiled = compile_and_verify(course, assignment, None, sandbox)
    problems = [
        *compiled.problems,
        *compiled.advice,
        *weaknesses(compiled),
        *_unprovided(course, compiled.key),
        *template_problems(course, assignment, compiled.key, sandbox, complete),
    ]
    known = {(problem.file, problem.line) for problem in problems if not problem.advice}
    for problem in compile_and_verify(course, assignment, KIT_SEED, sandbox).problems:
        if (problem.file, problem.line) not in known:
            problems.append(replace(problem, message=f"with the kit's seed, {problem.message}"))
    return Validation(problems, compiled.key)


def _unprovided(course: Course, key: Key) -> Iterator[SpecProblem]:
    """Yield advice on each data file beside the reference, which a student's code cannot read."""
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
