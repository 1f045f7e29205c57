"""What can be said of a file without running it."""

import ast
from collections.abc import Collection, Iterable
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def outline(nodes: list[ast.stmt]) -> dict[str, Any]:
    """One entry for each definition, and one named "" for the rest of the file."""
    defined = {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}
    functions = {name for name, node in defined.items() if isinstance(node, ast.FunctionDef)}
    loose = [node for node in nodes if not isinstance(node, DEFINITIONS)]
    parts = {"": {**_contents(loose, functions), "empty": all(map(_is_filler, nodes))}}
    parts[""]["aliases"] = {
        target.id: [name.id for name in ast.walk(node.value) if isinstance(name, ast.Name)]
        for node in loose
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    for name, node in defined.items():
        parts[name] = {**_contents([node], functions), "line": node.lineno}
        parts[name]["empty"] = _is_filler(node)
    return parts


def _contents(roots: Iterable[ast.AST], functions: Collection[str]) -> dict[str, Any]:
    names, imports, stored = set[str](), set[str](), set[str]()
    loops, bare = [], []
    pending: list[Any] = list(roots)
    for node in pending:  # quicker than ast.walk, and every submission passes through here
        kind = type(node)
        if kind is ast.Name:
            (names if type(node.ctx) is ast.Load else stored).add(node.id)
            continue
        if kind is ast.Attribute:
            names.add(node.attr)
        elif kind is ast.arg:
            stored.add(node.arg)
        elif kind is ast.Import:
            imports.update(alias.name for alias in node.names)
        elif kind is ast.ImportFrom:
            imports.add(node.module or "")
            imports.update(f"{node.module}.{alias.name}" for alias in node.names)
        elif kind is ast.While or kind is ast.For:
            word = kind.__name__.lower()
            loops.append({"first": node.lineno, "last": node.end_lineno, "kind": word})
        first = len(pending)
        for field in node._fields:
            child = getattr(node, field, None)
            if type(child) is list:
                pending += [item for item in child if isinstance(item, ast.AST)]
            elif isinstance(child, ast.expr | ast.arguments):
                pending.append(child)
        if kind not in (ast.Call, ast.keyword, ast.Attribute, ast.Dict):
            bare += [c for c in pending[first:] if type(c) is ast.Name and c.id in functions]
    return {
        "names": sorted(names - stored),
        "imports": sorted(imports),
        "loops": loops,
        "uncalled": {name.id: name.lineno for name in bare if name.id not in stored},
    }


def _is_filler(node: ast.AST) -> bool:
    """Whether this is the sort of thing that a template holds in place of an answer."""
    if isinstance(node, DEFINITIONS):
        return all(map(_is_filler, node.body))
    if isinstance(node, ast.Raise):
        return "NotImplemented" in ast.dump(node)
    if isinstance(node, ast.Return):
        return node.value is None or getattr(node.value, "value", 0) is None
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom)


def is_definition(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef)


def is_assignment(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign)
