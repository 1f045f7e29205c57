"""Tests the checks: grades faulty copies of the reference, to find those that keep full marks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.authoring.audit.workers import in_parallel
from grader.compile.course import load_key
from grader.compile.places import private_paths
from grader.compile.selection.mutants import Mutant, mutants, names_used_on_import
from grader.engine.cores import cores
from grader.engine.demands.catches import Catches, is_faulty
from grader.engine.errors import GraderError
from grader.engine.grading import grade_submission
from grader.engine.guest.cells import cell_at, heading
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import survey
from grader.engine.model.key import Check, Exercise, Key
from grader.engine.model.report import CheckResult, Report
from grader.engine.run.plan import Task, plan, select
from grader.engine.sandbox.launcher import Sandbox
from grader.intake.reading import read_path
from grader.spec.course import find_course


@dataclass(frozen=True)
class Attempt:
    """One grading of a mutant: an exercise, or only the named functions of it."""

    exercise: str
    functions: frozenset[str] | None = None


@dataclass(frozen=True)
class MutantPlan:
    """A mutant, and the gradings that could catch it."""

    mutant: Mutant
    attempts: tuple[Attempt, ...]  # the likeliest and cheapest first


@dataclass(frozen=True)
class Audit:
    """Everything that is needed to grade the reference's mutants."""

    spec: Path
    key: Key
    reference: Submission
    plans: tuple[MutantPlan, ...]


def plan_audit(spec: Path | None, only: Collection[str] = ()) -> Audit:
    """Make the mutants. With `only`, just those of the code that these exercises use.

    Raises `GraderError` if the reference itself loses points.
    """
    course, key = find_course(spec), load_key(spec)
    chosen = {exercise.id for exercise in select(key, only)}
    reference = read_path(course.reference)
    with Sandbox(private=private_paths(spec)) as sandbox:
        # If the reference itself lost points, every mutant would seem to be caught.
        for lost in _losses(grade_submission(key, reference, sandbox, only, cores())):
            raise GraderError(
                f"the reference fails its own check {lost.name!r} of {lost.function};"
                " `grader validate` says why"
            )
        surveys = survey(key, locate(key, reference), sandbox)
    tasks = list(plan(key, list(key.exercises), surveys).values())
    testing = [task for task in tasks if task.function.tests]
    tasks = [task for task in tasks if not task.function.tests]
    homes = [task.survey for task in tasks if task.survey]
    texts = {o.file: s.texts[o.file] for s in homes for o in s.outlines}
    on_import = {name for text in texts.values() for name in names_used_on_import(text)}
    plans = [p for t in testing if t.exercise.id in chosen for p in _plans_for_tests(t, texts)]
    for file, text in texts.items():
        loading = [task for task in tasks if file in _files(task)]
        is_program = any(
            task.function.name == file or task.function.kind == "variable" for task in loading
        )
        for mutant in mutants(file, text, is_program=is_program):
            users = [task for task in loading if mutant.names & _reach(task)]
            if chosen & {task.exercise.id for task in users or loading}:
                attempts = _attempts(mutant, users, loading, on_import)
                plans.append(MutantPlan(_in_notebook(mutant, text), attempts))
    return Audit(course.specs, key, reference, tuple(plans))


def run_audit(audit: Audit) -> Iterator[tuple[Mutant, bool]]:
    """Yield each mutant in turn, and whether a check caught it."""
    verdicts = in_parallel(partial(_is_caught, audit), audit.plans, private_paths(audit.spec))
    return zip((each.mutant for each in audit.plans), verdicts, strict=True)


def _in_notebook(mutant: Mutant, text: str) -> Mutant:
    """Have a mutant of a notebook's code name its cell, and still count as a notebook's."""
    cell, line = cell_at(text, mutant.line)
    if not cell:
        return mutant
    change = f"in cell {cell}, {mutant.change}"
    return replace(mutant, line=line, change=change, source=f"{heading(1)}\n{mutant.source}")


def _plans_for_tests(task: Task, audited: Collection[str]) -> list[MutantPlan]:
    """Put the reference's tests to mutants of their module, unless other checks are about it."""
    module = task.function.tests
    text = task.survey.texts.get(module, "") if task.survey and module not in audited else ""
    return [MutantPlan(mutant, (Attempt(task.exercise.id),)) for mutant in mutants(module, text)]


def _files(task: Task) -> list[str]:
    return [outline.file for outline in task.survey.outlines] if task.survey else []


def _reach(task: Task) -> frozenset[str]:
    start = "" if task.function.kind == "program" else task.function.name
    return frozenset(task.survey.reach(start) if task.survey else ())


def _attempts(
    mutant: Mutant, users: list[Task], loading: list[Task], on_import: set[str]
) -> tuple[Attempt, ...]:
    users = sorted(users, key=lambda task: len(_reach(task)))
    attempts = [Attempt(task.exercise.id) for task in users]
    if users and len(users[0].exercise.functions) > 1:  # spares the callers of a broken helper
        attempts.insert(0, Attempt(users[0].exercise.id, _reach(users[0])))
    # What runs on import can reach any function, by way of a global.
    surveys = [task.survey for task in loading if task.survey]
    imported = {name for s in surveys for used in on_import for name in s.reach(used)}
    if not users or mutant.names & imported:
        attempts += [Attempt(task.exercise.id) for task in loading]
    return tuple(dict.fromkeys(attempts))


def _is_caught(audit: Audit, sandbox: Sandbox, planned: MutantPlan) -> bool:
    key = _under_test(audit.key, planned.mutant)
    files = audit.reference.files | {planned.mutant.file: planned.mutant.source.encode()}
    return any(
        _losses(grade_submission(_narrowed(key, a), Submission(files), sandbox, [a.exercise]))
        for a in planned.attempts
    )


def _under_test(key: Key, mutant: Mutant) -> Key:
    """Return the key with the mutant in the place of the right module, wherever that is tested."""

    def changed(check: Check) -> Check:
        if not (catches := Catches.of(check)) or catches.module != mutant.file:
            return check
        mutated = {"version": mutant.source}
        cases = (
            c if is_faulty(c) else replace(c, options=c.options | mutated) for c in check.cases
        )
        return replace(check, cases=tuple(cases))

    exercises = []
    for exercise in key.exercises:
        functions = (replace(f, checks=tuple(map(changed, f.checks))) for f in exercise.functions)
        exercises.append(replace(exercise, functions=tuple(functions)))
    return replace(key, exercises=tuple(exercises))


def _losses(report: Report) -> list[CheckResult]:
    """Return the checks that lost points, even in a choice that does not count."""
    return [c for e in report.exercises for c in e.checks if c.status != "passed" and c.max_score]


def _narrowed(key: Key, attempt: Attempt) -> Key:
    if attempt.functions is None:
        return key
    whole = next(exercise for exercise in key.exercises if exercise.id == attempt.exercise)
    kept = tuple(f for f in whole.functions if f.name in attempt.functions)
    # The rest stay in the key, ungraded, because the statistical thresholds count every check.
    rest = Exercise("/rest", "", (), tuple(f for f in whole.functions if f not in kept))
    others = [exercise for exercise in key.exercises if exercise is not whole]
    return replace(key, exercises=(*others, rest, replace(whole, functions=kept, group="")))
