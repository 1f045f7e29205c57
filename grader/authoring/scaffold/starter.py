"""What a template takes from the reference: the imports and the methods that the specs call for.

Anything more, such as an import that only the solution's own method needs, would be a hint.
"""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path

from grader.decoding import decode_code
from grader.spec.assignment import Assignment, LoadedExercise
from grader.spec.models import FunctionSpec

KINDS_OF_METHOD = ("classmethod", "property", "setter", "staticmethod")


def read_reference(file: Path) -> ast.Module:
    """Parse a file of the reference. One that is missing or broken counts as empty."""
    try:
        return ast.parse(decode_code(file.read_bytes()))
    except (OSError, SyntaxError, ValueError):  # `grader validate` says which
        return ast.Module([], [])


def method_heads(reference: ast.Module, name: str, function: FunctionSpec) -> list[str]:
    """Return the `def` line, with any decorator, of each method that students must write.

    Those are the class's special methods, and the ones that its description or checks name.
    """
    named = set(re.findall(r"\w+", " ".join([function.description, *_code_of(function)])))
    heads = []
    for method in methods_of(reference, name):
        if _is_special(method.name) or method.name in named:
            decorators = [f"@{ast.unparse(each)}" for each in method.decorator_list]
            kept = [each for each in decorators if each.endswith(KINDS_OF_METHOD)]
            returns = f" -> {ast.unparse(method.returns)}" if method.returns else ""
            heads.append(
                "\n".join([*kept, f"def {method.name}({ast.unparse(method.args)}){returns}"])
            )
    return heads


def methods_of(reference: ast.Module, name: str) -> list[ast.FunctionDef]:
    """Return the methods that the class `name` defines, if the reference has such a class."""
    classes = [node for node in reference.body if isinstance(node, ast.ClassDef)]
    body = next((node.body for node in classes if node.name == name), [])
    return [node for node in body if isinstance(node, ast.FunctionDef)]


def _is_special(method: str) -> bool:
    """Whether Python itself calls a method of this name, as it does `__init__`."""
    return method.startswith("__") and method.endswith("__")


def needed_imports(
    file: Path, assignment: Assignment, exercises: Sequence[LoadedExercise], stubs: str
) -> list[str]:
    """Return the imports in the reference's `file` that any solution would need.

    Those are of provided and tested modules, of libraries, and of what the specs name. `stubs` is
    the template's code, whose defaults, annotations and base classes must be defined.
    """
    functions = [function for e in exercises for function in e.spec.functions.values()]
    prose = " ".join([f.description for f in functions] + [e.spec.description for e in exercises])
    words = {word for function in functions for word in _words_of(function)}
    words |= {node.id for node in ast.walk(ast.parse(stubs)) if isinstance(node, ast.Name)}
    words |= set(re.findall(r"(\w+)\.\w", prose))
    provided = {Path(name).stem for name in assignment.spec.provided}
    provided |= {Path(f.module_tested).stem for f in functions if f.module_tested}
    lines = []
    for node in read_reference(file).body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        kept = copy(node)
        kept.names = []
        for alias in node.names:
            path = alias.name if isinstance(node, ast.Import) else node.module or ""
            module = path.partition(".")[0]
            if module not in provided and file.with_name(f"{module}.py").exists():
                continue  # another part of the solution
            is_library = module not in sys.stdlib_module_names
            is_named = not words.isdisjoint({module, alias.name, alias.asname})
            if module in {*provided, "__future__"} or is_library or is_named:
                kept.names.append(alias)
        if kept.names:
            lines.append(ast.unparse(kept))
    return lines


def _code_of(function: FunctionSpec) -> Iterator[str]:
    yield function.setup
    for check in function.checks:
        yield from (f"{case.setup}\n{case.call}" for case in (check, *check.cases))


def _words_of(function: FunctionSpec) -> Iterator[str]:
    """Yield what the function `needs`, and its checks' keys, such as `turtle`."""
    for part in (function, *function.checks):
        yield from (word for need in part.needs for word in re.findall(r"\w+", need))
        yield from part.model_fields_set
