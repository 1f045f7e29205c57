"""Adds an exercise to a course: a spec to edit, and a stub in the reference if it has none."""

import ast
import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from grader.authoring import schema
from grader.authoring.scaffold import drafts
from grader.authoring.scaffold.faults import faulty_versions, module_under_test
from grader.authoring.scaffold.notebooks import notebook_text, with_code
from grader.authoring.scaffold.starter import methods_of, read_reference
from grader.authoring.scaffold.template import stub
from grader.decoding import decode, decode_code
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.engine.guest.variables import variables_set
from grader.engine.intake.notebook import is_notebook
from grader.spec.assignment import Assignment
from grader.spec.course import ASSIGNMENT_FILE, Course
from grader.spec.loading import read_assignment
from grader.spec.models import Target, checked_signature, parse_target
from grader.spec.problems import SpecError, short_path

Definition = ast.FunctionDef | ast.ClassDef
EXERCISE = """\
points: {points:g}
functions:
  {signature}:
    description: {description}
{settings}    checks:
{checks}"""


@dataclass(frozen=True)
class Added:
    """What `add_exercise` wrote."""

    spec: Path
    stub: Path | None  # the reference's file, if the code is still to be written
    has_total: bool  # assignment.yaml states a total, which has just changed


def add_exercise(course: Course, wanted: str, points: float) -> Added:
    """Draft a spec for `wanted`, and put a stub in the reference if it has no code for it.

    `wanted` is a signature, or just the name of something that the reference defines.
    """
    assignment, problems = read_assignment(course.specs)
    if assignment is None:
        raise SpecError(problems)
    if not 0 <= points < 1e6:
        raise GraderError(f"an exercise cannot be worth {points:g} points")
    is_program = wanted.endswith((".py", ".ipynb"))
    reference = course.reference_file(wanted if is_program else assignment.spec.file)
    defined = {} if is_program else _definitions(reference)
    variables = variables_set(read_reference(reference).body)
    is_variable = wanted.strip() in variables and wanted.strip() not in defined
    signature = _signature(f"variable {wanted.strip()}" if is_variable else wanted.strip(), defined)
    target = parse_target(signature)
    path = _free_path(assignment, target)
    written = defined.get(target.name)
    settings = drafts.picture_key(read_reference(reference), target)
    checks, faults = _first_checks(signature, reference, draws=bool(settings)), dict[Path, str]()
    if is_program and (module := module_under_test(reference)):
        settings = f"tests: {module.name}\n"
        checks, faults = faulty_versions(module, assignment.folder)
    text = EXERCISE.format(
        points=points,
        signature=_yaml_text(signature),
        description=_yaml_text(" ".join(((written and ast.get_docstring(written)) or "").split())),
        settings=textwrap.indent(settings, " " * 4),
        checks=textwrap.indent(checks, " " * 6),
    )
    for file, code in faults.items():
        write_atomically(file, code)
    wired = (course.root / schema.FOLDER_IN_COURSE).is_dir()
    write_atomically(path, (schema.modeline(path.name) if wired else "") + text)
    missing = not reference.exists() if is_program else target.name not in (*defined, *variables)
    if missing:
        _append(reference, "# The program goes here.\n" if is_program else stub(signature, ""))
    return Added(path, reference if missing else None, assignment.spec.points is not None)


def _definitions(file: Path) -> dict[str, Definition]:
    try:
        body = ast.parse(decode_code(file.read_bytes())).body if file.exists() else []
    except SyntaxError as error:
        raise GraderError(f"{short_path(file)}:{error.lineno}: {error.msg}; fix it first") from None
    return {node.name: node for node in body if isinstance(node, Definition)}


def _signature(wanted: str, defined: dict[str, Definition]) -> str:
    if isinstance(node := defined.get(wanted), ast.FunctionDef):
        return f"{wanted}({ast.unparse(node.args)})"
    if node:
        return f"class {wanted}"
    if wanted.isidentifier():
        advice = f'write it there first, or give its parameters, as in "{wanted}(n)"'
        raise GraderError(f"the reference has no {wanted}; {advice}")
    try:
        return checked_signature(wanted)
    except ValueError as error:
        raise GraderError(f"{wanted!r}: {error}") from None


def _free_path(assignment: Assignment, target: Target) -> Path:
    path = assignment.folder / f"{target.name.partition('.')[0]}.yaml"
    if path.name.lower() == ASSIGNMENT_FILE:
        raise GraderError(f"an exercise cannot be called {path.stem}; choose another name")
    for exercise in assignment.exercises:
        if any(parse_target(text).name == target.name for text in exercise.spec.functions):
            raise GraderError(f"{target.name} is already in {exercise.document.file}; edit that")
    # Windows and macOS would take Area.yaml for area.yaml.
    for other in assignment.folder.glob("*.y*ml"):
        if other.stem.lower() == path.stem.lower():
            raise GraderError(f"{short_path(other)} already exists; edit that")
    return path


def _first_checks(signature: str, reference: Path, *, draws: bool) -> str:
    target = parse_target(signature)
    if target.kind == "variable":
        return f"- {target.name}\n"
    if target.kind == "class":
        return drafts.class_checks(target.name, methods_of(read_reference(reference), target.name))
    if target.kind == "program":
        return drafts.WITHOUT_PARAMETERS if draws else drafts.program_checks()
    (definition,) = ast.parse(f"def {signature}: pass").body
    assert isinstance(definition, ast.FunctionDef)
    if isinstance(written := _definitions(reference).get(target.name), ast.FunctionDef):
        definition.body = written.body
    return drafts.function_checks(definition, is_slow=draws)


def _yaml_text(text: str) -> str:
    plain = re.fullmatch(r"[^\W\d][\w ,.()=+*/'?-]*", text)
    return text if plain else json.dumps(text, ensure_ascii=False)


def _append(file: Path, code: str) -> None:
    """Add code to the end of a file, in the file's own encoding and line endings."""
    data = file.read_bytes() if file.exists() else b""
    old, encoding = decode(data)
    if file.suffix == ".ipynb":
        if old and not is_notebook(old):
            raise GraderError(f"{short_path(file)} is not a whole notebook; fix it first")
        write_atomically(file, with_code(old or notebook_text([]), code))
        return
    newline = "\r\n" if "\r\n" in old else "\n"
    gap = ("" if old.endswith("\n") else "\n") + "\n\n" if old else ""
    write_atomically(file, (old + (gap + code).replace("\n", newline)).encode(encoding))
