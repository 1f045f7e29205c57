"""Specs and a reference in, an answer key out."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from grader.compile import checks
from grader.compile.answers import answer
from grader.compile.cases import Draft, drafts
from grader.compile.helpers import helper_source
from grader.compile.progress import Advance
from grader.engine import requests
from grader.engine.bench import Bench
from grader.engine.decoding import decode_source
from grader.engine.errors import GraderError
from grader.engine.judge.loading import load_troubles
from grader.engine.key import Check, Exercise, Function, Key
from grader.engine.locating import locate
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.submission import read_submission
from grader.engine.survey import Survey, Unreadable, survey
from grader.spec.checks import CheckSpec
from grader.spec.course import Course
from grader.spec.document import Address
from grader.spec.loading import Assignment, LoadedExercise, load_assignment, shares, suggestion
from grader.spec.models import parse_target
from grader.spec.problems import SpecError, SpecProblem


@dataclass(frozen=True)
class _Job:
    """One check, ready for the reference to run."""

    exercise: LoadedExercise
    address: Address
    bench: Bench
    check: Check
    spec: CheckSpec
    drafts: list[Draft]


def compile_key(course: Course, seed: int | None, advance: Advance = lambda *_: None) -> Key:
    with Sandbox() as sandbox:
        assignment = load_assignment(course.specs)
        key = _skeleton(assignment, seed)
        surveys = _survey_reference(course, key, sandbox)
        problems: list[SpecProblem] = []
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            planned = _jobs(assignment, key, surveys, sandbox, problems)
            started = [(job, pool.submit(_run, job)) for job in planned]
            answered: dict[tuple[str, str], list[Check]] = {}
            for done, (job, future) in enumerate(started, 1):
                if isinstance(result := future.result(), SpecProblem):
                    problems.append(result)
                else:
                    name = job.exercise.id, job.bench.function.name
                    answered.setdefault(name, []).append(result)
                advance(done, len(started))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    if problems:
        raise SpecError(problems)
    exercises = tuple(_finished(key, e, answered, surveys) for e in key.exercises)
    return replace(key, exercises=exercises, judges=_judges(assignment))


def _skeleton(assignment: Assignment, seed: int | None) -> Key:
    """The key without its checks: enough to find and survey the reference."""
    spec = assignment.spec
    exercises = []
    for loaded in assignment.exercises:
        targets = {signature: parse_target(signature) for signature in loaded.spec.functions}
        programs = [target.name for target in targets.values() if target.kind == "program"]
        if programs and len(targets) > 1:
            message = "a program needs an exercise to itself"
            raise SpecError([loaded.document.problem(("functions",), message)])
        exercise = Exercise(
            id=loaded.id,
            title=loaded.spec.title or loaded.id,
            files=tuple(programs or loaded.spec.file or [spec.file]),
            functions=tuple(Function(t.name, t.kind, text, ()) for text, t in targets.items()),
            extra_credit=loaded.spec.extra_credit,
            group=loaded.spec.choose_one,
        )
        exercises.append(exercise)
    folder = assignment.folder
    return Key(
        id=assignment.id,
        title=spec.title or assignment.id,
        seed=spec.seed if seed is None else seed,
        files=tuple(dict.fromkeys([spec.file, *(file for e in exercises for file in e.files)])),
        exercises=tuple(exercises),
        forgive=spec.forgive,
        follow_through=spec.follow_through,
        provided={name: decode_source((folder / name).read_bytes()) for name in spec.provided},
    )


def _survey_reference(course: Course, key: Key, sandbox: Sandbox) -> dict[str, Survey]:
    if not course.reference.is_dir():
        raise GraderError(f"{course.reference} is missing; the reference solution goes there")
    try:
        located = locate(replace(key, forgive=False), read_submission(course.reference))
        surveys = survey(key, located, sandbox)
    except Unreadable as error:
        raise GraderError(f"{course.reference}: {error}") from None
    problems = [
        SpecProblem(str(course.reference / note.location.file), note.location.line, note.message)
        for file in surveys.values()
        for note, fatal in load_troubles(file)
        if fatal and note.location
    ]
    if problems:
        raise SpecError(problems)
    return surveys


def _home(exercise: Exercise, surveys: dict[str, Survey]) -> Survey | None:
    return next((surveys[file] for file in exercise.files if file in surveys), None)


def _jobs(
    assignment: Assignment,
    key: Key,
    surveys: dict[str, Survey],
    sandbox: Sandbox,
    problems: list[SpecProblem],
) -> Iterator[_Job]:
    for loaded, exercise in zip(assignment.exercises, key.exercises, strict=True):
        home = _home(exercise, surveys)
        worth = shares(loaded.spec.points, [f.points for f in loaded.spec.functions.values()])
        for function, points in zip(exercise.functions, worth, strict=True):
            if home and (function.kind == "program" or function.name in home.defined):
                seed = f"{key.seed}/{exercise.id}/{function.name}/reference"
                bench = Bench(partial(requests.run, sandbox), home.program, function, seed)
                yield from _function_jobs(assignment, loaded, bench, points, problems)
                continue
            near = suggestion(function.name, sorted(home.defined)) if home else ""
            message = f"the reference's {exercise.files[0]} has no {function.label}"
            address = ("functions", function.signature)
            problems.append(loaded.document.problem(address, message + (near or "; write it")))


def _function_jobs(
    assignment: Assignment,
    loaded: LoadedExercise,
    bench: Bench,
    points: Fraction,
    problems: list[SpecProblem],
) -> Iterator[_Job]:
    signature = bench.function.signature
    function, target = loaded.spec.functions[signature], parse_target(signature)
    names = set()
    for index, worth in enumerate(shares(points, [check.points for check in function.checks])):
        address = ("functions", signature, "checks", index)
        spec = checks.with_defaults(function.checks[index], function)
        try:
            cases = drafts(spec, target, f"{bench.seed}/{index}", assignment.folder)
            name = spec.name or checks.default_name(spec, cases, index + 1)
            if name in names and spec.name:
                raise ValueError(f"two checks are called {name!r}; rename one")
            name = f"{name} ({index + 1})" if name in names else name
            names.add(name)
            if spec.judge and not (assignment.folder / spec.judge.partition(":")[0]).is_file():
                raise ValueError(f"{spec.judge.partition(':')[0]} is not beside this spec")
            check = checks.unanswered(spec, name, worth, target, cases)
        except ValueError as error:
            problems.append(loaded.document.problem(address, str(error)))
        else:
            yield _Job(loaded, address, bench, check, spec, cases)


def _run(job: _Job) -> Check | SpecProblem:
    try:
        check = answer(job.bench, job.check, job.spec, job.drafts)
    except (ValueError, NameError) as error:
        return job.exercise.document.problem(job.address, str(error))
    # What a function with nothing to return does return is nobody's business, unless pinned.
    returns = any(case.expected.value is not None for case in check.cases)
    pinned = any(draft.pins_result for draft in job.drafts)
    return replace(check, compares_value=check.compares_value and (returns or pinned))


def _finished(
    key: Key,
    exercise: Exercise,
    answered: dict[tuple[str, str], list[Check]],
    surveys: dict[str, Survey],
) -> Exercise:
    home = _home(exercise, surveys)
    assert home
    private = [name for name, file in home.program.modules.items() if file in home.texts]
    required = {function.name for each in key.exercises for function in each.functions}
    text = home.texts[home.outlines[0].file]
    functions = []
    for function in exercise.functions:
        source, defined = helper_source(text, function.name, private)
        contains = tuple(sorted(defined & required - {function.name}))
        found = tuple(answered[exercise.id, function.name])
        functions.append(replace(function, checks=found, source=source, contains=contains))
    return replace(exercise, functions=tuple(functions))


def _judges(assignment: Assignment) -> dict[str, str]:
    functions = (f for exercise in assignment.exercises for f in exercise.spec.functions.values())
    files = {c.judge.partition(":")[0] for f in functions for c in f.checks if c.judge}
    return {name: decode_source((assignment.folder / name).read_bytes()) for name in sorted(files)}
