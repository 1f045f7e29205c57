"""The constructs and names that a function uses, itself or through the student's other code.

Where it cannot be told which method `x.walk()` means, the student gets the benefit of the doubt.
"""

import ast
import builtins
from collections.abc import Collection, Iterable

from grader.engine.guest.scopes import (
    DEFINITIONS,
    FUNCTIONS,
    Scope,
    Unit,
    bound_name,
    lookup,
    own_nodes,
    scope_of,
    words_of,
)
from grader.engine.guest.variables import statements_behind

CONSTRUCTS: dict[type, tuple[str, ...]] = {
    ast.While: ("while", "loop"),
    ast.For: ("for", "loop"),
    ast.comprehension: ("comprehension", "loop"),
    ast.If: ("if",),
    ast.IfExp: ("if",),
    ast.Try: ("try",),
    ast.With: ("with",),
    ast.Lambda: ("lambda",),
    ast.Global: ("global",),
    ast.Break: ("break",),
    ast.Continue: ("continue",),
    ast.Slice: ("slice",),
}
SELVES = ("self", "cls")


def source_usage(
    modules: dict[str, list[ast.stmt]],
    wanted: Collection[str],
    ignored: Collection[str],
    required: Collection[str],
) -> dict[str, dict[str, dict[str, list[str]]]]:
    """Return the words that each `wanted` name surely uses and perhaps uses, by module and name.

    A name that ends in .py is the whole program. Imports of `ignored` modules do not count.
    """
    graph = _Graph({name: _in_force(body) for name, body in modules.items()}, ignored, required)
    found: dict[str, dict[str, dict[str, list[str]]]] = {module: {} for module in modules}
    for module, scope in graph.globals.items():
        for name in wanted:
            if unit := scope.get("" if name.endswith((".py", ".ipynb")) else name):
                if name not in required:  # a variable
                    unit = graph.unit_for(statements_behind(name, modules[module]), module)
                found[module][name] = {
                    "surely": words_of(unit, doubtful=False),
                    "perhaps": words_of(unit, doubtful=True),
                }
    return found


class _Graph:
    def __init__(
        self,
        modules: dict[str, list[ast.stmt]],
        ignored: Collection[str],
        required: Collection[str],
    ) -> None:
        self._ignored, self._required = ignored, required
        self._methods: dict[str, list[Unit]] = {}
        self._starred: set[str] = set()  # the words of each `from module import *`
        self._on_objects: list[tuple[Unit, str]] = []
        self._fields = {
            node.attr
            for body in modules.values()
            for statement in body
            for node in ast.walk(statement)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        self.globals = {module: scope_of(body) for module, body in modules.items()}
        for module, body in modules.items():
            for node in (n for n in own_nodes(body) if isinstance(n, ast.ImportFrom)):
                if node.names[0].name == "*" and node.module in modules:
                    self.globals[module] = self.globals[node.module] | self.globals[module]
        for module, body in modules.items():
            program = self.globals[module][""] = Unit()
            self._read_all(body, program, [self.globals[module]], None)
        for unit, name in self._on_objects:
            unit.may_use += self._methods.get(name, [])

    def unit_for(self, statements: list[ast.stmt], module: str) -> Unit:
        """Return a unit that uses what these top-level statements do."""
        unit, known = Unit(), len(self._on_objects)
        self._read_all(statements, unit, [self.globals[module]], None)
        for user, name in self._on_objects[known:]:
            user.may_use += self._methods.get(name, [])
        return unit

    def _read_all(
        self, nodes: Iterable[ast.AST], unit: Unit, scopes: list[Scope], owner: Unit | None
    ) -> None:
        for node in nodes:
            self._read(node, unit, scopes, owner)

    def _read(self, node: ast.AST, unit: Unit, scopes: list[Scope], owner: Unit | None) -> None:
        """Adds to `unit` what `node` uses. `owner` is the class that `self` stands for."""
        if not _is_main_guard(node):
            unit.words.update(CONSTRUCTS.get(type(node), ()))
        if isinstance(node, DEFINITIONS):
            self._define(node, lookup(node.name, scopes) or Unit(node.name), scopes, owner)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self._import(node, unit, scopes)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            self._assign(node, node.value, unit, scopes, owner)
        elif isinstance(node, ast.Lambda):
            self._read(node.body, unit, [scope_of([node.args]), *scopes], owner)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            self._refer(node.func, True, unit, scopes, owner)
            self._read_all([*node.args, *node.keywords], unit, scopes, owner)
        elif isinstance(node, ast.Name | ast.Attribute):
            self._refer(node, False, unit, scopes, owner)
        elif not isinstance(node, ast.arg | ast.AnnAssign):  # an annotation uses nothing
            self._read_all(ast.iter_child_nodes(node), unit, scopes, owner)

    def _define(
        self,
        node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef,
        unit: Unit,
        scopes: list[Scope],
        owner: Unit | None,
    ) -> None:
        self._read_all(node.decorator_list, unit, scopes, owner)
        if isinstance(node, FUNCTIONS):
            unit.runs = True
            self._read(node.args, unit, scopes, owner)
            self._read_all(node.body, unit, [scope_of([node.args, *node.body]), *scopes], owner)
            return
        self._read_all(node.bases, unit, scopes, owner)
        methods = [part for part in node.body if isinstance(part, FUNCTIONS)]
        unit.methods = {method.name: Unit(method.name, defined=True) for method in methods}
        for method in methods:
            self._methods.setdefault(method.name, []).append(unit.methods[method.name])
            self._define(method, unit.methods[method.name], scopes, unit)
        self._read_all((part for part in node.body if part not in methods), unit, scopes, owner)

    def _assign(
        self,
        node: ast.Assign | ast.AnnAssign,
        value: ast.expr,
        unit: Unit,
        scopes: list[Scope],
        owner: Unit | None,
    ) -> None:
        """Note an assignment, so that whatever reads the variable uses what made its value."""
        made = Unit()
        made.runs = isinstance(value, ast.Lambda)
        self._read(value, made, scopes, owner)
        unit.uses.append(made)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            self._read(target, unit, scopes, owner)
            if isinstance(target, ast.Name) and (variable := scopes[0].get(target.id)):
                callable_value = isinstance(value, ast.Lambda | ast.Name)
                (variable.uses if callable_value else variable.values).append(made)

    def _import(self, node: ast.Import | ast.ImportFrom, unit: Unit, scopes: list[Scope]) -> None:
        for alias in node.names:
            module = alias.name if isinstance(node, ast.Import) else node.module or ""
            if module in self._ignored:
                continue
            bound = lookup(bound_name(alias), scopes) or Unit()
            words = {"import", module, module.partition(".")[0]}
            if isinstance(node, ast.Import):
                bound.module = module
            elif source := self.globals.get(module, {}).get(alias.name):
                bound.uses.append(source)
            elif alias.name == "*":
                self._starred |= words
            else:
                words |= {alias.name, f"{module}.{alias.name}"}
            bound.words |= words
            unit.words |= words

    def _refer(
        self,
        node: ast.Name | ast.Attribute,
        called: bool,
        unit: Unit,
        scopes: list[Scope],
        owner: Unit | None,
    ) -> None:
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Load):
                self._use(node.id, lookup(node.id, scopes), called, unit)
            return
        self._read(node.value, unit, scopes, owner)
        receiver = getattr(node.value, "id", "")
        holder = owner if receiver in SELVES else lookup(receiver, scopes)
        if holder and holder.module:
            unit.words.add(f"{holder.module}.{node.attr}")
            self._use(node.attr, self.globals.get(holder.module, {}).get(node.attr), called, unit)
        elif holder and node.attr in holder.methods:
            unit.uses.append(holder.methods[node.attr])
        elif called or node.attr not in self._fields:
            unit.words.add(node.attr)
            if not node.attr.startswith("__"):  # super().__init__() is no recursion
                self._on_objects.append((unit, node.attr))

    def _use(self, name: str, found: Unit | None, called: bool, unit: Unit) -> None:
        """Note the use of a name. A `max` that the student defined does not count as Python's."""
        if found:
            unit.uses.append(found)
        elif not hasattr(builtins, name):
            unit.words |= self._starred
        if not found or (name in self._required if found.defined else called):
            unit.words.add(name)


def _in_force(body: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements, keeping only the last definition of each name."""
    last = {node.name: node for node in body if isinstance(node, DEFINITIONS)}
    return [node for node in body if not isinstance(node, DEFINITIONS) or last[node.name] is node]


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "'__name__'" in ast.dump(node.test)
