"""Works out which names depend on each top-level statement, so that a slow one runs only for them.

Names are matched by spelling alone, across modules and attributes. That errs towards running it.
"""

import ast
import sys
from collections.abc import Iterable, Mapping
from types import CodeType
from typing import Any

from grader.engine.guest.parsing import Statement
from grader.engine.guest.scopes import DEFINITIONS, FUNCTIONS, bound_name, own_nodes

EVERYONE = "*"
# With these, code changes or reads what it does not name.
WIDE_CHANGES = {"exec", "globals", "setattr", "setrecursionlimit", "getcontext", "chdir", "open"}
WIDE_READS = {"eval", "exec", "globals", "getattr", "vars"}
Edges = dict[str, set[str]]


def dependents(files: Mapping[str, list[Statement]]) -> list[dict[str, Any]]:
    """Return a plain `SetUp` for each top-level statement that is not a definition."""
    statements = [(file, *statement) for file, found in files.items() for statement in found]
    changeable = _changeable([node for _, node, _ in statements])
    definitions: Edges = {}
    for _, node, code in statements:
        for name in _binds(node):  # a variable too may hold a function
            definitions.setdefault(name, set()).update(_mentions(code))
    functions = {node.name for _, node, _ in statements if isinstance(node, DEFINITIONS)}
    readers: Edges = {}
    loose = []
    for file, node, code in statements:
        mentions, changes = _mentions(code), _binds(node)
        if not isinstance(node, FUNCTIONS):
            reached = _closure(mentions, definitions)
            changes |= reached & changeable
            changes |= {EVERYONE} if reached & WIDE_CHANGES else set()
        if not isinstance(node, DEFINITIONS):
            loose.append((file, node.lineno, _is_try_out(node, mentions, functions), changes))
        for name in mentions:
            readers.setdefault(name, set()).update(changes)
    return [
        {
            "place": {"file": file, "line": line},
            "is_try_out": tries,
            "needed_by": sorted(_closure(changes | (WIDE_READS if changes else set()), readers)),
        }
        for file, line, tries, changes in loose
    ]


def _is_try_out(statement: ast.stmt, mentions: set[str], functions: set[str]) -> bool:
    """Say whether importing the file makes this statement loop, or call the student's code."""
    if "__name__" in mentions or isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    calls = any(isinstance(node, ast.Call) for node in own_nodes([statement]))
    return isinstance(statement, ast.For | ast.While) or (calls and bool(mentions & functions))


def _closure(names: Iterable[str], edges: Edges) -> set[str]:
    reached, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += edges.get(name, ())
    return reached


def _mentions(code: CodeType) -> set[str]:
    """Return the global names and the attributes in the code, but no local variables."""
    inner = (_mentions(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def _binds(statement: ast.stmt) -> set[str]:
    """Return the names and attributes that the statement gives a value."""
    names = set()
    for node in own_nodes([statement]):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names |= {bound_name(node), *node.name.split(".")}  # a star is EVERYONE
        elif isinstance(node, ast.Name | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            names.add(node.id if isinstance(node, ast.Name) else node.attr)
    return names


def _changeable(statements: list[ast.stmt]) -> set[str]:
    """Return the names whose values could be changed by whatever uses them."""
    names = set()
    for statement in statements:
        if not _is_fixed(statement):
            names |= _binds(statement) - {EVERYONE}
        for node in ast.walk(statement):
            if isinstance(node, ast.Global):
                names.update(node.names)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                names.add(node.attr)
    return names


def _is_fixed(statement: ast.stmt) -> bool:
    """Say whether it makes a function or a plain constant, or imports from Python's own library."""
    if isinstance(statement, ast.Import):
        return all(alias.name in sys.stdlib_module_names for alias in statement.names)
    if isinstance(statement, ast.ImportFrom):
        return statement.module in sys.stdlib_module_names
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, FUNCTIONS)
