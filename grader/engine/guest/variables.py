"""The variables that a file's text gives a value."""

import ast
from collections.abc import Iterator

from grader.engine.guest.scopes import DEFINITIONS, own_nodes, scope_of


def variables_set(nodes: list[ast.stmt]) -> dict[str, int]:
    """Return each top-level name with the last line that sets it. A blank to fill in is none."""
    lines: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            declared = (each for each in _statements_in(node) if isinstance(each, ast.Global))
            lines |= {n: each.lineno for each in declared for n in each.names if n not in lines}
        elif not is_blank(node):
            lines |= dict.fromkeys(scope_of([node]), node.lineno)
    return lines


def is_blank(node: ast.AST) -> bool:
    """Say whether the statement is such as a template has: `total = ...` or `total = None`."""
    value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else False
    return value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))


def statements_behind(name: str, nodes: list[ast.stmt]) -> list[ast.stmt]:
    """Return the top-level statements that set or change a variable, or what it is made of."""
    loose = [node for node in _unguarded(nodes) if not isinstance(node, DEFINITIONS)]
    changes = {node: _changed(node) for node in loose}
    imports = (node for node in loose if isinstance(node, ast.Import | ast.ImportFrom))
    modules = scope_of(imports).keys()  # `plt.show()` changes nothing that a variable is made of
    names, found = [name], []
    for wanted in names:  # grows as it is read
        for node in loose:
            if wanted in changes[node] and node not in found:
                found.append(node)
                used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
                names += sorted(used - changes[node] - modules - set(names))
    return found


def _statements_in(node: ast.stmt) -> list[ast.AST]:
    """Return all that is nested in it, short of expressions, which are most of a tree."""
    found: list[ast.AST] = [node]
    for each in found:
        for block in ("body", "handlers", "orelse", "finalbody", "cases"):
            found += getattr(each, block, ())
    return found


def _unguarded(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        if isinstance(node, ast.If) and "'__name__'" in ast.dump(node.test):
            yield from node.body
        else:
            yield node


def _changed(statement: ast.stmt) -> set[str]:
    """Return the names that it assigns, or changes as `xs[0] = 1` and `xs.append(1)` do."""
    names = set()
    for node in own_nodes([statement]):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
            ):
                names.add(name)
    return names
