"""Makes a key with many more generated cases than the assignment's own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.compile.compiler import compile_assignment
from grader.compile.progress import Advance
from grader.engine.model.key import Check, Function, Key
from grader.engine.sandbox.launcher import Sandbox
from grader.spec.assignment import Assignment, LoadedExercise
from grader.spec.checks import CheckSpec
from grader.spec.course import Course
from grader.spec.loading import load_assignment
from grader.spec.models import parse_target

MORE_CASES = 20  # times as many as the check has
MOST_CASES = 1000
FunctionId = tuple[str, str]  # its exercise's id, and its name


@dataclass(frozen=True)
class DeepKey:
    """The assignment's key, with further checks after each function's own."""

    key: Key
    functions: frozenset[FunctionId]  # those that have any
    skipped: list[str]  # why some functions or checks cannot be searched


def deep_key(course: Course, key: Key, chosen: set[str], advance: Advance) -> DeepKey:
    """Add checks to `key` for every `generate` in the chosen exercises."""
    assignment = load_assignment(course.specs)
    functions = {(e.id, f.name): f for e in key.exercises for f in e.functions}
    with Sandbox() as sandbox:
        deeper = _deepened(assignment, functions, chosen)
        compiled = compile_assignment(course, deeper, key.seed + 1, sandbox, advance)
    added = {
        (exercise.id, function.name): tuple(
            part for check in function.checks for part in _parts(check)
        )
        for exercise in compiled.key.exercises
        for function in exercise.functions
    }
    exercises = [
        replace(
            exercise,
            functions=tuple(
                replace(f, checks=f.checks + added.get((exercise.id, f.name), ()))
                for f in exercise.functions
            ),
        )
        for exercise in key.exercises
    ]
    skipped = [f"Not searched: {problem.message}" for problem in compiled.problems]
    if fixed := [
        function.label
        for place, function in functions.items()
        if place[0] in chosen and place not in added and place[1] not in compiled.incomplete
    ]:
        skipped.append(f"Not searched, for want of a `generate`: {', '.join(fixed)}.")
    return DeepKey(replace(key, exercises=tuple(exercises)), frozenset(added), skipped)


def _deepened(
    assignment: Assignment, functions: dict[FunctionId, Function], chosen: set[str]
) -> Assignment:
    """Return the assignment with only its generating checks, each with a far larger count."""

    def deepened(exercise: LoadedExercise) -> LoadedExercise:
        specs = {}
        for signature, spec in exercise.spec.functions.items():
            compiled = functions[exercise.id, parse_target(signature).name].checks
            checks = [
                _with_more_cases(written, check)
                for written, check in zip(spec.checks, compiled, strict=True)
                if written.generate and not written.sample and exercise.id in chosen
            ]
            specs[signature] = spec.model_copy(update={"checks": checks})
        return replace(exercise, spec=exercise.spec.model_copy(update={"functions": specs}))

    return replace(assignment, exercises=tuple(map(deepened, assignment.exercises)))


def _with_more_cases(spec: CheckSpec, check: Check) -> CheckSpec:
    count = max(min(MORE_CASES * len(check.cases), MOST_CASES), spec.count)
    changes = {"name": check.name, "count": count, "cases": [], "each": {}, "points": Fraction(0)}
    return spec.model_copy(update=changes)


def _parts(check: Check) -> Iterator[Check]:
    """Split a long check, so that each part's cases fit in the time that one check is given."""
    parts = min(MORE_CASES, len(check.cases))
    for part in range(parts):
        name = f"{check.name} (deeper, {part + 1})"
        yield replace(check, name=name, cases=check.cases[part::parts])
