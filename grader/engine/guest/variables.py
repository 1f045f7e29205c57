"""The variables that a file's text gives a value."""

import ast

from grader.engine.guest.scopes import DEFINITIONS, scope_of


def variables_set(nodes: list[ast.stmt]) -> dict[str, int]:
    """Return each top-level name with the last line that sets it. A blank to fill in is none."""
    lines: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            declared = (each for each in ast.walk(node) if isinstance(each, ast.Global))
            lines |= {n: each.lineno for each in declared for n in each.names if n not in lines}
        elif not is_blank(node):
            lines |= dict.fromkeys(scope_of([node]), node.lineno)
    return lines


def is_blank(node: ast.AST) -> bool:
    """Say whether the statement is such as a template has: `total = ...` or `total = None`."""
    value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else False
    return value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))
