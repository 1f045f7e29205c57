"""Checks a template, which may have been edited by hand, against the specs."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grader.decoding import decode_code
from grader.engine.grading import grade_submission
from grader.engine.model.key import Key
from grader.engine.sandbox.launcher import Sandbox
from grader.intake.reading import read_path
from grader.spec.assignment import Assignment
from grader.spec.course import Course, has_code
from grader.spec.models import Target, function_target, parse_target
from grader.spec.problems import SpecProblem, short_path

RENEW = "`grader template --force` writes it afresh"
Definitions = dict[str, ast.FunctionDef | ast.ClassDef]


def template_problems(
    course: Course, assignment: Assignment, key: Key, sandbox: Sandbox, complete: bool
) -> Iterator[SpecProblem]:
    """Yield each way in which the template disagrees with the specs, or earns points.

    `complete` says that every exercise could be read, so that what is left over is unasked.
    """
    if not has_code(course.template):
        problem = assignment.document.problem(
            (), "there is no template; `grader template` writes one"
        )
        yield replace(problem, advice=True)
        return
    files: dict[str, Definitions] = {}
    for name in dict.fromkeys(assignment.files_of(e)[0] for e in assignment.exercises):
        path = course.template / name
        try:
            body = ast.parse(decode_code(path.read_bytes())).body
        except FileNotFoundError:
            yield SpecProblem(
                short_path(path), 1, "this file is missing; `grader template` writes it"
            )
        except (SyntaxError, ValueError) as error:
            line, cause = getattr(error, "lineno", 1) or 1, error.args[0]
            yield SpecProblem(short_path(path), line, f"this is not valid Python: {cause}; {RENEW}")
        else:
            files[name] = {n.name: n for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef)}
            yield from _disagreements(
                short_path(path), files[name], _asked(assignment, name), complete
            )
    if key.exercises:
        yield from _when_graded(course, key, files, sandbox)


def _asked(assignment: Assignment, file: str) -> dict[str, tuple[str, str]]:
    """Return each function's signature and description. Of two of one name, the first counts."""
    asked: dict[str, tuple[str, str]] = {}
    for exercise in (e for e in assignment.exercises if assignment.files_of(e)[0] == file):
        for signature, function in exercise.spec.functions.items():
            if (target := parse_target(signature)).kind in ("function", "class"):
                asked.setdefault(target.name, (signature, function.description))
    return asked


def _disagreements(
    file: str, defined: Definitions, asked: dict[str, tuple[str, str]], complete: bool
) -> Iterator[SpecProblem]:
    for name, (signature, description) in asked.items():
        if not (node := defined.get(name)):
            yield SpecProblem(file, 1, f"the template has no {signature}; {RENEW}")
            continue
        found = (
            function_target(node) if isinstance(node, ast.FunctionDef) else Target(name, "class")
        )
        if found != parse_target(signature):
            yield SpecProblem(file, node.lineno, f"the specs ask for {signature}; {RENEW}")
        elif " ".join(description.split()) not in " ".join((ast.get_docstring(node) or "").split()):
            message = f"this lacks the spec's description of {name}; {RENEW}"
            yield SpecProblem(file, node.lineno, message, advice=True)
    for name, node in defined.items():
        is_stub = all(
            isinstance(part, ast.Pass) for part in node.body[bool(ast.get_docstring(node)) :]
        )
        if complete and is_stub and name not in asked:
            message = f"no spec asks for {name}; remove it, or add an exercise"
            yield SpecProblem(file, node.lineno, message, advice=True)


def _when_graded(
    course: Course, key: Key, files: dict[str, Definitions], sandbox: Sandbox
) -> Iterator[SpecProblem]:
    report = grade_submission(key, read_path(course.template), sandbox)
    for note in report.notes:
        if note.location and note.location.file in files:
            path = short_path(course.template / note.location.file)
            yield SpecProblem(path, note.location.line, note.message)
    for exercise, result in zip(key.exercises, report.exercises, strict=True):
        earning = {c.function: c.name for c in result.checks if c.status == "passed" and c.score}
        for name, check in earning.items():
            node = files.get(exercise.files[0], {}).get(name)
            message = f"the template earns points for {name}, as in {check!r}"
            yield SpecProblem(
                short_path(course.template / exercise.files[0]),
                node.lineno if node else 1,
                f"{message}; take the code out, or make the check stricter",
            )
