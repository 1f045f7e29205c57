"""Finds the questions whose answer is thrown away, such as "Press Enter to quit"."""

import ast
import re
from collections.abc import Iterator

from grader.engine.guest.scopes import FUNCTIONS, own_nodes

ASKERS = ("input", "getpass", "readline")
ASKS = re.compile("|".join(ASKERS))


def pause_lines(body: list[ast.stmt], text: str) -> list[int]:
    """Return the lines of the statements that wait for an answer and never look at it."""
    asking = {number for number, line in enumerate(text.split("\n"), 1) if ASKS.search(line)}
    module = ast.Module(body, [])
    lines: list[int] = []
    for statement, scope, loops in _statements(module, module, [], asking):
        if _is_pause(statement, scope, loops):
            lines += range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
    return lines


def _statements(
    node: ast.AST, scope: ast.AST, loops: list[ast.stmt], asking: set[int]
) -> Iterator[tuple[ast.stmt, ast.AST, list[ast.stmt]]]:
    """Yield each statement on the `asking` lines, with the function and the loops around it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ExceptHandler | ast.match_case):
            yield from _statements(child, scope, loops, asking)
        elif isinstance(child, ast.stmt):
            if asking.isdisjoint(range(child.lineno, (child.end_lineno or child.lineno) + 1)):
                continue
            yield child, scope, loops
            if isinstance(child, FUNCTIONS):
                yield from _statements(child, child, [], asking)
            else:
                around = [*loops, child] if isinstance(child, ast.For | ast.While) else loops
                yield from _statements(child, scope, around, asking)


def _is_pause(statement: ast.stmt, scope: ast.AST, loops: list[ast.stmt]) -> bool:
    match statement:
        case ast.Expr(value):
            return _is_question(value)
        case ast.Assign([ast.Name(name)], value) if _is_question(value):
            # In a loop, the lines above it come again.
            return not _is_read(name, scope, (loops[0] if loops else statement).lineno)
    return False


def _is_question(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in ASKERS:
            return True
        case ast.Call(ast.Attribute(receiver, "strip" | "lower" | "upper")):
            return _is_question(receiver)
    return False


def _is_read(name: str, scope: ast.AST, line: int) -> bool:
    """Say whether the variable may be read from this line on, or by another function."""
    earlier = {
        node for node in own_nodes(ast.iter_child_nodes(scope)) if getattr(node, "lineno", 0) < line
    }
    for node in ast.walk(scope):
        if isinstance(node, ast.Global | ast.Nonlocal) and name in node.names:
            return True
        is_use = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id == name
        if is_use and node not in earlier:
            return True
    return False
