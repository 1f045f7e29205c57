"""Specs and a reference in, an answer key out."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from grader.compile import functions
from grader.compile.checks import with_defaults
from grader.compile.functions import Job
from grader.compile.helpers import helper_source
from grader.compile.packages import packages_of, with_parts_used
from grader.compile.progress import Advance
from grader.compile.reference_files import (
    home_of,
    import_problems,
    survey_reference,
    what_is_lacking,
    with_source_rules,
)
from grader.compile.seeds import case_seed, draw_seed
from grader.compile.soundness import Places, unsound
from grader.compile.spares import Oracle
from grader.decoding import decode_lines
from grader.engine.cores import cores
from grader.engine.demands.demand import Context, Subject
from grader.engine.intake.packages import load_packages
from grader.engine.intake.survey import Survey
from grader.engine.model.key import Check, Exercise, Function, Key
from grader.engine.model.report import RubricItem
from grader.engine.run.session import Session
from grader.engine.sandbox.launcher import Sandbox
from grader.spec.assignment import Assignment, shares
from grader.spec.course import Course
from grader.spec.loading import load_assignment
from grader.spec.models import parse_target
from grader.spec.problems import SpecError, SpecProblem

Owner = tuple[str, str]  # an exercise and one of its functions
Answered = dict[Owner, list[tuple[Job, Context]]]
Failures = list[tuple[Owner, SpecProblem]]


@dataclass(frozen=True)
class Compiled:
    """A key and its problems. It lacks the checks that have them, and is then unfit to grade."""

    key: Key
    problems: list[SpecProblem]
    places: Places  # each check's file and line
    incomplete: frozenset[str]  # the functions that lack a check
    advice: list[SpecProblem]


def compile_key(course: Course, seed: int | None, advance: Advance = lambda *_: None) -> Key:
    """Compile the course's assignment. Raises `SpecError` if it has any problem."""
    with Sandbox() as sandbox:
        compiled = compile_and_verify(course, load_assignment(course.specs), seed, sandbox, advance)
    if compiled.problems:
        raise SpecError(compiled.problems)
    return compiled.key


def compile_and_verify(
    course: Course,
    assignment: Assignment,
    seed: int | None,
    sandbox: Sandbox,
    advance: Advance = lambda *_: None,
) -> Compiled:
    """Compile the assignment, and add what shows when its key is put to use on the reference."""
    compiled = compile_assignment(course, assignment, seed, sandbox, advance)
    found = unsound(compiled.key, compiled.places, course.reference, sandbox)
    problems = [*compiled.problems, *(problem for problem in found if not problem.advice)]
    advice = [*compiled.advice, *(problem for problem in found if problem.advice)]
    return replace(compiled, problems=problems, advice=advice)


def compile_assignment(
    course: Course,
    assignment: Assignment,
    seed: int | None,
    sandbox: Sandbox,
    advance: Advance = lambda *_: None,
) -> Compiled:
    """Compile all that can be compiled, and collect the problems of the rest."""
    key = _skeleton(assignment, seed)
    surveys = survey_reference(course, key, with_source_rules(assignment), sandbox)
    key = replace(key, packages=with_parts_used(key.packages, surveys.values()))
    load_packages(key.packages, sandbox)
    answered, unanswered = _run_jobs(list(_jobs(assignment, key, surveys, sandbox)), advance)
    exercises, unsettled = _settled(key, answered, surveys)
    texts = {text for file in surveys.values() for text in file.texts.values()}
    jobs = [(owner, job) for owner, pairs in answered.items() for job, _ in pairs]
    failures = [*unanswered, *unsettled]
    return Compiled(
        key=replace(key, exercises=exercises, draw_seed=draw_seed(key.seed, texts)),
        problems=[*import_problems(course, surveys), *(problem for _, problem in failures)],
        places={(*owner, job.check.name): job.place for owner, job in jobs},
        incomplete=frozenset(function for (_, function), _ in failures),
        advice=[replace(j.place, message=j.advice, advice=True) for _, j in jobs if j.advice],
    )


def oracle_for(course: Course, subject: Subject, check: Check, sandbox: Sandbox) -> Oracle:
    """Return the reference, ready to answer further cases of a check in a compiled key."""
    assignment, key, function = load_assignment(course.specs), subject.key, subject.function
    loaded, exercise = next(
        (loaded, exercise)
        for loaded, exercise in zip(assignment.exercises, key.exercises, strict=True)
        if function in exercise.functions
    )
    home = home_of(exercise, survey_reference(course, key, [], sandbox))
    assert home
    written = loaded.spec.functions[function.signature]
    spec = with_defaults(written.checks[function.checks.index(check)], written)
    session = Session(sandbox, home.program, function, "shrinking")
    return Oracle(session, Subject(key, function, home), spec, assignment.folder, check)


def _run_jobs(
    jobs: list[tuple[Owner, Job | SpecProblem]], advance: Advance
) -> tuple[Answered, Failures]:
    """Run the reference on every check that could be written out, on all cores."""
    failures = [(owner, job) for owner, job in jobs if isinstance(job, SpecProblem)]
    answered: Answered = {}
    pool = ThreadPoolExecutor(cores())
    try:
        started = [(o, j, pool.submit(functions.run, j)) for o, j in jobs if isinstance(j, Job)]
        for number, (owner, job, future) in enumerate(started, 1):
            result = future.result()
            if isinstance(result, SpecProblem):
                failures.append((owner, result))
            else:
                answered.setdefault(owner, []).append((job, result))
            advance(number, len(started))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for the rest
    return answered, failures


def _settled(
    key: Key, answered: Answered, surveys: dict[str, Survey]
) -> tuple[tuple[Exercise, ...], Failures]:
    """Return the exercises with their final checks, leaving out whatever has none."""
    exercises = []
    failures: Failures = []
    for exercise in key.exercises:
        home = home_of(exercise, surveys)
        finished = []
        for function in exercise.functions:
            owner = exercise.id, function.name
            checks, problems = functions.settled(answered.get(owner, []))
            failures += [(owner, problem) for problem in problems]
            if checks and home:
                finished.append(_finished(key, function, checks, home))
        if finished:
            exercises.append(replace(exercise, functions=tuple(finished)))
    return tuple(exercises), failures


def _skeleton(assignment: Assignment, seed: int | None) -> Key:
    """Make the key without its checks: enough to find and survey the reference."""
    spec = assignment.spec
    exercises = []
    for loaded in assignment.exercises:
        targets = {signature: parse_target(signature) for signature in loaded.spec.functions}
        exercise = Exercise(
            id=loaded.id,
            title=loaded.title,
            files=assignment.files_of(loaded),
            functions=tuple(
                Function(t.name, t.kind, text, (), tests=loaded.spec.functions[text].module_tested)
                for text, t in targets.items()
            ),
            extra_credit=loaded.spec.extra_credit,
            group=loaded.spec.choose_one,
        )
        exercises.append(exercise)
    provided = [name for name in spec.provided if (assignment.folder / name).is_file()]
    return Key(
        id=assignment.id,
        title=spec.title or assignment.id,
        seed=spec.seed if seed is None else seed,
        files=tuple(dict.fromkeys([spec.file, *(file for e in exercises for file in e.files)])),
        exercises=tuple(exercises),
        forgive=spec.forgive,
        follow_through=spec.follow_through,
        diagnosis=spec.diagnosis,
        provided={n: decode_lines((assignment.folder / n).read_bytes()) for n in provided},
        packages=packages_of(assignment),
        rubric=tuple(
            RubricItem(name, item.title or name, round(float(item.points), 2), item.description)
            for name, item in spec.rubric.items()
        ),
    )


def _jobs(
    assignment: Assignment, key: Key, surveys: dict[str, Survey], sandbox: Sandbox
) -> Iterator[tuple[Owner, Job | SpecProblem]]:
    for loaded, exercise in zip(assignment.exercises, key.exercises, strict=True):
        home = home_of(exercise, surveys)
        worth = shares(loaded.spec.points, [f.points for f in loaded.spec.functions.values()])
        for function, points in zip(exercise.functions, worth, strict=True):
            owner = exercise.id, function.name
            if home and any(f.name == function.name for o in home.outlines for f in o.faults):
                continue  # the syntax error is reported
            if (lack := what_is_lacking(exercise, function, home)) or not home:
                yield owner, loaded.document.problem(("functions", function.signature), lack)
                continue
            seed = f"{case_seed(key.seed)}/{exercise.id}/{function.name}/reference"
            session = Session(sandbox, home.program, function, seed)
            subject = Subject(key, function, home)
            for job in functions.jobs(loaded, session, subject, points, assignment.folder):
                yield owner, job


def _finished(key: Key, function: Function, checks: tuple[Check, ...], home: Survey) -> Function:
    private = [name for name, file in home.program.modules.items() if file in home.texts]
    required = {each.name for exercise in key.exercises for each in exercise.functions}
    # A variable is no helper: what is worked out from a wrong one is wrong.
    readable = not home.outlines[0].faults and function.kind != "variable"
    text = home.texts[home.outlines[0].file] if readable else ""
    source, defined = helper_source(text, function.name, private)
    contains = tuple(sorted(defined & required - {function.name}))
    return replace(function, checks=checks, source=source, contains=contains)
