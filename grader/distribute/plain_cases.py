"""Tells which cases would make good examples: code that a student could type, and simple values."""

import ast
import builtins
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from grader.engine.demands.setup import setup_of
from grader.engine.model.key import Case, Function
from grader.engine.model.values import decode

EVERYDAY_CALLS = ("dict", "len", "list", "print", "range", "repr", "set", "str", "tuple")
SCAFFOLDING = (ast.Lambda, ast.comprehension, ast.NamedExpr, ast.IfExp, ast.BoolOp)
BEST_LENGTH = 4  # of a list, a text or a script


def without_scaffolding(case: Case, function: Function, known: Collection[str]) -> Case | None:
    """Return the case if its code is plain, else the bare call inside it, if it has one.

    `known` are the names that the assignment asks for.
    """
    # A `setup` is never shown, and without it the call makes sense only if it merely imports.
    if not all(isinstance(s, ast.Import | ast.ImportFrom) for s in ast.parse(setup_of(case)).body):
        return None
    tree = ast.parse(f"{case.setup}\n{case.call}")
    if function.kind not in ("function", "class") or _is_plain(tree, function, known):
        return case
    calls = _calls_of(function.name, tree)
    if function.kind == "class" or not calls or (len(calls) > 1 and (case.script or case.answers)):
        return None
    if any(isinstance(node, ast.Name) for node in ast.walk(calls[0]) if node is not calls[0].func):
        return None
    return replace(case, setup="", call=ast.unparse(calls[0]))


def showing_argument(case: Case) -> Case:
    """Name the list or dict that a call changes, and end with it, so that the change is seen."""
    call = ast.parse(case.call or "None", mode="eval").body
    if case.setup or not isinstance(call, ast.Call):
        return case
    for place, argument in enumerate(call.args):
        if isinstance(argument, ast.List | ast.Dict | ast.Set):
            call.args[place] = ast.Name("data")
            setup = f"data = {ast.unparse(argument)}\n{ast.unparse(call)}"
            return replace(case, setup=setup, call="data")
    return case


def oddness(case: Case) -> float:
    """Score how far a case is from the everyday one that a teacher would write on the board."""
    values = [decode(tagged) for tagged in case.variables.values()]
    scripts = [script for script in (case.script, case.answers) if script]
    repeats = len(values) - len(set(map(repr, values)))
    lengths = sum(abs(len(script) - BEST_LENGTH) / 2 for script in scripts)
    return sum(map(_oddness, values)) + 2 * repeats + lengths


def _oddness(value: Any) -> float:
    if isinstance(value, bool) or value is None:
        return 0
    if isinstance(value, int | float):
        return len(repr(value)) + 5 * (value < 0) + 2 * (abs(value) < 3)
    if isinstance(value, str | list | tuple):
        shape = abs(len(value) - BEST_LENGTH) + 4 * (len(value) < 2)
        repeats = len(value) - len(set(map(repr, value)))
        if isinstance(value, str):
            return shape + repeats + 4 * (value != " ".join(value.split()))
        return shape + repeats + max(map(_oddness, value), default=0)
    return len(repr(value)) / 10


def _is_plain(tree: ast.Module, function: Function, known: Collection[str]) -> bool:
    statements = [each for each in tree.body if isinstance(each, ast.Assign | ast.Expr)]
    if not statements or len(statements) < len(tree.body) or any(_scaffolding(tree, known)):
        return False
    if function.kind == "class":
        return True
    # What a function returns is to be seen whole, and not after `round` or `==`.
    whole = [statement.value for statement in statements]
    calls = _calls_of(function.name, tree)
    is_last_plain = isinstance(whole[-1], ast.Name) or whole[-1] in calls
    return bool(calls) and is_last_plain and all(call in whole for call in calls)


def _scaffolding(tree: ast.Module, known: Collection[str]) -> Iterator[ast.AST]:
    for node in ast.walk(tree):
        if (
            isinstance(node, SCAFFOLDING)
            or (isinstance(node, ast.Attribute) and node.attr.startswith("_"))
            or (hasattr(builtins, _callee(node)) and _callee(node) not in (*known, *EVERYDAY_CALLS))
        ):
            yield node


def _calls_of(name: str, tree: ast.Module) -> list[ast.Call]:
    return [n for n in ast.walk(tree) if isinstance(n, ast.Call) and _callee(n) == name]


def _callee(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
