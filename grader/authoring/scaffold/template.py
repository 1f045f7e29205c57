"""The files that students start from: a documented stub for everything that the specs ask for."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.authoring.scaffold.notebooks import code_cell, notebook_text, prose_cell
from grader.authoring.scaffold.starter import method_heads, needed_imports, read_reference
from grader.decoding import decode_lines
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.spec.assignment import Assignment, LoadedExercise
from grader.spec.course import Course
from grader.spec.loading import load_assignment
from grader.spec.models import parse_target
from grader.spec.problems import short_path

WIDTH = 88
INDENT = "    "
MARK = "# Your code goes here."


def template_files(course: Course) -> dict[str, str]:
    """Return the text of each file of the template, by name.

    The stubs hold no code, so each counts as not attempted and earns nothing.
    """
    assignment = load_assignment(course.specs)
    homes: dict[str, list[LoadedExercise]] = {}
    for exercise in assignment.exercises:
        homes.setdefault(assignment.files_of(exercise)[0], []).append(exercise)
    return {
        file: (_notebook if file.endswith(".ipynb") else _module)(
            assignment, exercises, course.reference_file(file)
        )
        for file, exercises in homes.items()
    }


def write_template(course: Course, *, force: bool = False) -> list[Path]:
    """Write the template, and return the files that changed.

    Without `force`, raises `GraderError` and writes nothing if a file would be replaced.
    """
    files = template_files(course)
    wanted = {course.template / name: text for name, text in files.items()}
    changes = {
        path: text
        for path, text in wanted.items()
        if not path.exists() or decode_lines(path.read_bytes()) != text
    }
    if not force and (taken := [short_path(path) for path in changes if path.exists()]):
        raise GraderError(
            f"{', '.join(taken)} would be replaced, with any changes made by hand;"
            " pass --force to do that"
        )
    for path, text in changes.items():
        write_atomically(path, text)
    return list(changes)


def stub(signature: str, description: str, methods: Sequence[str] = ()) -> str:
    """Return a function or class with its description, these `def` lines, and no code."""
    target = parse_target(signature)
    if target.kind == "variable":
        remark = "\n".join(_paragraphs([description], WIDTH - 2))
        return textwrap.indent(f"{remark}\n", "# ").lstrip() + f"{target.name} = ...  {MARK}\n"
    is_class = target.kind == "class"
    head, gap = (signature, "\n") if is_class else (f"def {signature}", "")
    body = _docstring([description], INDENT) if description.strip() else f"{INDENT}pass\n"
    if methods:
        stubs = [f"{method}:\n{INDENT}pass  {MARK}\n" for method in methods]
        about = [body] if description.strip() else []
        return f"{head}:\n" + "\n".join(about + [textwrap.indent(s, INDENT) for s in stubs])
    return f"{head}:\n{body}{gap}{INDENT}{MARK}\n"


def _module(assignment: Assignment, exercises: list[LoadedExercise], reference: Path) -> str:
    title = assignment.spec.title or assignment.id
    programs = [exercise for exercise in exercises if _is_program(exercise)]
    if programs == exercises:
        about = [text for exercise in programs for text in _about(assignment, exercise)]
        usage = f"Write the program in this file. To check it, run {assignment.id}tester.py."
        if any(f.module_tested for e in programs for f in e.spec.functions.values()):
            usage = "Write your tests in this file. To run them, type: python -m pytest"
        return _docstring([title, *about, usage], "") + _imports(reference, assignment, exercises)
    usage = (
        f"To check your work, keep {assignment.id}tester.py in this folder, put this line at the"
        " top of this file, and call test():"
    )
    line = f"{INDENT}from {assignment.id}tester import *"
    advice = "Write your code where it is marked. Keep the names and parameters as they are."
    # A program comes after the functions that it may call.
    ordered = sorted(exercises, key=_is_program)
    code = "\n\n".join(_sections(assignment, ordered, reference))
    imports = _imports(reference, assignment, exercises, code)
    return _docstring([title, advice, usage, line], "") + f"{imports}\n{code}"


def _notebook(assignment: Assignment, exercises: list[LoadedExercise], reference: Path) -> str:
    cells, stubs = [], dict[str, str]()
    for exercise in exercises:
        heading, *about = _about(assignment, exercise)
        cells.append(prose_cell(f"## {heading}", *about))
        if _is_program(exercise):
            cells.append(code_cell(MARK))
            continue
        for signature, function in exercise.spec.functions.items():
            if (name := parse_target(signature).name) not in stubs:
                methods = method_heads(read_reference(reference), name, function)
                stubs[name] = stub(signature, function.description, methods)
                cells.append(code_cell(stubs[name]))
    imports = _imports(reference, assignment, exercises, "\n".join(stubs.values()))
    tester = f"{assignment.id}tester"
    title = f"# {assignment.spec.title or assignment.id}"
    advice = "Write your code where it is marked. It is graded by running the cells from the top."
    usage = (
        f"Keep `{tester}.py` and `autotester_base.py` beside this notebook; in Colab, upload them"
        " under Files. Save the notebook, and run this cell."
    )
    first = [prose_cell(title, assignment.spec.description, advice)]
    first += [code_cell(imports)] if imports else []
    last = [prose_cell("## Check your work", usage), code_cell(f"import {tester}; {tester}.test()")]
    return notebook_text([*first, *cells, *last])


def _imports(
    reference: Path, assignment: Assignment, exercises: list[LoadedExercise], stubs: str = ""
) -> str:
    lines = needed_imports(reference, assignment, exercises, stubs)
    return "\n" + "\n".join(lines) + "\n" if lines else ""


def _sections(
    assignment: Assignment, exercises: list[LoadedExercise], reference: Path
) -> Iterator[str]:
    written = set()
    for exercise in exercises:
        about = _paragraphs(_about(assignment, exercise), WIDTH - 2)
        yield (
            textwrap.indent("\n".join(about), "# ", lambda line: True).replace("# \n", "#\n") + "\n"
        )
        if _is_program(exercise):
            yield '# Your program goes here, under `if __name__ == "__main__":`.\n'
            continue
        for signature, function in exercise.spec.functions.items():
            # Two choices in one file may share a name, which can be defined only once.
            if (name := parse_target(signature).name) not in written:
                written.add(name)
                methods = method_heads(read_reference(reference), name, function)
                yield stub(signature, function.description, methods)


def _is_program(exercise: LoadedExercise) -> bool:
    return parse_target(next(iter(exercise.spec.functions))).kind == "program"


def _about(assignment: Assignment, exercise: LoadedExercise) -> list[str]:
    """Return an exercise's heading and description, and a program's own, which has no stub."""
    own = [f.description for f in exercise.spec.functions.values() if _is_program(exercise)]
    return [_heading(assignment, exercise), exercise.spec.description, *own]


def _heading(assignment: Assignment, exercise: LoadedExercise) -> str:
    spec = exercise.spec
    notes = [f"{float(spec.points):g} point{'' if spec.points == 1 else 's'}"]
    if spec.extra_credit:
        notes.append("extra credit")
    rivals = [
        other.title
        for other in assignment.exercises
        if spec.choose_one and other.spec.choose_one == spec.choose_one and other is not exercise
    ]
    if rivals:
        notes.append(f"do either this or {' or '.join(rivals)}")
    return f"{exercise.title} ({'; '.join(notes)})"


def _docstring(texts: Iterable[str], indent: str) -> str:
    escaped = (text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"') for text in texts)
    body = "\n\n".join(_paragraphs(escaped, WIDTH - len(indent) - 3))
    one_line = "\n" not in body and not body.endswith('"')
    return textwrap.indent(f'"""{body}"""\n' if one_line else f'"""{body}\n"""\n', indent)


def _paragraphs(texts: Iterable[str], width: int) -> list[str]:
    """Wrap each paragraph, except an indented one, which is an example."""
    return [
        paragraph.rstrip()
        if paragraph.startswith(" ")
        else textwrap.fill(paragraph.strip(), width, break_long_words=False, break_on_hyphens=False)
        for text in texts
        for paragraph in text.split("\n\n")
        if paragraph.strip()
    ]
