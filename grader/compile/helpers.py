"""Cuts one function out of the reference, with only what it needs, for follow-through."""

import ast
from collections.abc import Collection

from grader.engine.intake.imports import imported_modules


def helper_source(
    text: str, name: str, private: Collection[str], also: Collection[str] = ()
) -> tuple[str, set[str]]:
    """Return the source and the names it defines; nothing if it needs a `private` module."""
    body = ast.parse(text).body
    # random.seed(1) or math.sqrt(2) in a statement does not make that statement part of a module.
    modules = set[str]().union(*(_binds(node) for node in body if imported_modules(node)))
    nodes = [(node, _binds(node) - (set() if imported_modules(node) else modules)) for node in body]
    needed = [name, *also]
    for wanted in needed:
        for node in (node for node, bound in nodes if wanted in bound):
            used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            needed += sorted(used - set(needed))
    kept = [(node, bound) for node, bound in nodes if bound & {*needed, "*"}]
    defined = {bound_name for _, bound in kept for bound_name in bound}
    parts = [part for node, _ in kept for part in ast.walk(node)]
    imported = {module for part in parts for module in imported_modules(part)}
    if name not in defined or imported & set(private):
        return "", set()
    return "\n".join(_as_written(text, node) for node, _ in kept), defined


def _as_written(text: str, node: ast.stmt) -> str:
    """Copy the statement. Unparsing may use syntax too new for the Python that runs the key."""
    parts = [*getattr(node, "decorator_list", ()), node]
    return "\n".join("@" * (p is not node) + (ast.get_source_segment(text, p) or "") for p in parts)


def _binds(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return {n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}
    if isinstance(node, ast.If) and "__name__" in ast.dump(node.test):
        return set()
    # A loop that fills a table, or DECK.append(...): what it assigns to, or calls a method of.
    names = set()
    for part in ast.walk(node):
        if isinstance(part, ast.stmt) and part is not node:
            names |= _binds(part)
        elif isinstance(part, ast.Attribute) and isinstance(part.value, ast.Name):
            names.add(part.value.id)
    return names
