"""What can be said of a file without running it."""

import ast
from collections.abc import Collection, Iterable
from typing import Any

from grader.engine.guest.scopes import DEFINITIONS
from grader.engine.guest.variables import variables_set


def outline(nodes: list[ast.stmt], package: str, modules: Collection[str]) -> dict[str, Any]:
    """Return a plain `Part` for each definition, and one named "" for the rest of the file.

    The file lies in `package`, and `modules` are those of the submission.
    """
    defined = {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}
    functions = {name for name, node in defined.items() if isinstance(node, ast.FunctionDef)}
    loose = [node for node in nodes if not isinstance(node, DEFINITIONS)]
    contents = {"": _Contents(loose, functions, package)}
    contents |= {name: _Contents([node], functions, package) for name, node in defined.items()}
    # `helpers.search` is the student's function, and `re.search` is not.
    own = {name for c in contents.values() for name, module in c.imported if module in modules}
    parts = {name: each.as_part(own) for name, each in contents.items()}
    parts[""] |= {"empty": all(map(is_filler, nodes)), "aliases": _aliases(loose)}
    parts[""]["variables"] = variables_set(nodes)
    for name, node in defined.items():
        parts[name] |= {"empty": is_filler(node), "line": node.lineno}
    return parts


def _aliases(statements: list[ast.stmt]) -> dict[str, list[str]]:
    return {
        target.id: [name.id for name in ast.walk(node.value) if isinstance(name, ast.Name)]
        for node in statements
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }


class _Contents:
    """The names, imports and loops in some statements."""

    def __init__(self, roots: Iterable[ast.AST], functions: Collection[str], package: str) -> None:
        self.imported: list[tuple[str, str]] = []  # a name, and the module that it may stand for
        self._package = package
        self._loaded, self._stored = set[str](), set[str]()
        self._attributes: set[tuple[str, str]] = set()  # with the name that each is taken of
        self._loops: list[dict[str, Any]] = []
        self._uncalled: list[ast.Name] = []
        pending: list[Any] = list(roots)
        for node in pending:  # quicker than ast.walk, and every submission passes through here
            kind = type(node)
            if kind is ast.Name:
                (self._loaded if type(node.ctx) is ast.Load else self._stored).add(node.id)
                continue
            self._note(node, kind)
            first = len(pending)
            for field in node._fields:
                child = getattr(node, field, None)
                if type(child) is list:
                    pending += [item for item in child if isinstance(item, ast.AST)]
                elif isinstance(child, ast.expr | ast.arguments):
                    pending.append(child)
            if kind not in (ast.Call, ast.keyword, ast.Attribute, ast.Dict):
                names = (child for child in pending[first:] if type(child) is ast.Name)
                self._uncalled += [name for name in names if name.id in functions]

    def as_part(self, own_modules: Collection[str]) -> dict[str, Any]:
        taken = {attribute for owner, attribute in self._attributes if owner in own_modules}
        return {
            "names": sorted(self._loaded - self._stored | taken),
            "imports": sorted({module for _, module in self.imported}),
            "loops": self._loops,
            "uncalled": {n.id: n.lineno for n in self._uncalled if n.id not in self._stored},
        }

    def _note(self, node: Any, kind: type) -> None:
        if kind is ast.Attribute:
            owner = getattr(node.value, "id", "") or getattr(node.value, "attr", "")
            self._attributes.add((owner, node.attr))
        elif kind is ast.arg:
            self._stored.add(node.arg)
        elif kind is ast.Import:
            for alias in node.names:
                self._import(alias.name, alias.asname)
        elif kind is ast.ImportFrom:
            above = self._package.rsplit(".", node.level - 1)[0] if node.level else ""
            for alias in node.names:
                self._import(".".join(filter(None, (above, node.module, alias.name))), alias.asname)
        elif kind is ast.While or kind is ast.For:
            word = kind.__name__.lower()
            self._loops.append({"first": node.lineno, "last": node.end_lineno, "kind": word})

    def _import(self, module: str, name: str | None) -> None:
        """Note the module and the packages around it."""
        while module:
            package, _, last = module.rpartition(".")
            self.imported.append((name or last, module))
            module, name = package, None


def is_filler(node: ast.AST) -> bool:
    """Say whether this is the sort of thing that a template holds in place of an answer."""
    if isinstance(node, ast.ClassDef) and any(getattr(b, "id", "") != "object" for b in node.bases):
        # What it inherits may be all that it needs, as with an exception.
        methods = [part for part in node.body if isinstance(part, DEFINITIONS)]
        return bool(methods) and all(map(is_filler, node.body))
    if isinstance(node, DEFINITIONS):
        return all(map(is_filler, node.body))
    if isinstance(node, ast.Raise):
        return "NotImplemented" in ast.dump(node)
    if isinstance(node, ast.Return):
        return node.value is None or getattr(node.value, "value", 0) is None
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom)
