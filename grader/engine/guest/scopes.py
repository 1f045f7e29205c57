"""The named pieces of a student's code, and which of them a name means where it is used."""

import ast
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


class Unit:
    """A function, class, method, variable or imported name."""

    def __init__(self, name: str = "", *, defined: bool = False) -> None:
        self.name = name
        self.defined = defined  # by `def` or `class`
        self.runs = False  # it is a function, so a way back to it is recursion
        self.module = ""  # what an `import` made it stand for
        self.words: set[str] = set()
        self.uses: list[Unit] = []
        self.may_use: list[Unit] = []  # methods called on an object of unknown class
        self.values: list[Unit] = []  # the expressions that were assigned to it
        self.methods: dict[str, Unit] = {}


Scope = dict[str, Unit]


def lookup(name: str, scopes: list[Scope]) -> Unit | None:
    """Return what the name means in the first of the scopes that has it."""
    return next((scope[name] for scope in scopes if name in scope), None) if name else None


def scope_of(body: Iterable[ast.AST]) -> Scope:
    """Return a unit for each name that these statements bind."""
    names, defined, outer = [], set(), set()
    for node in own_nodes(body):
        if isinstance(node, DEFINITIONS):
            names.append(node.name)
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.alias) and node.name != "*":
            names.append(bound_name(node))
        elif isinstance(node, ast.Global | ast.Nonlocal):
            outer.update(node.names)
    return {name: Unit(name, defined=name in defined) for name in names if name not in outer}


def own_nodes(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield all that is in these statements, but for the insides of functions and classes."""
    pending = list(body)
    for node in pending:
        yield node
        if not isinstance(node, (*DEFINITIONS, ast.Lambda)):
            pending += ast.iter_child_nodes(node)


def bound_name(alias: ast.alias) -> str:
    """Return the name that an import gives a value."""
    return alias.asname or alias.name.partition(".")[0]


def words_of(start: Unit, *, doubtful: bool) -> list[str]:
    """Return the words of every unit that `start` leads to or, if `doubtful`, may lead to."""

    def callees(unit: Unit) -> list[Unit]:
        return unit.uses + unit.may_use if doubtful else unit.uses

    def reach(units: list[Unit], *, with_parts: bool) -> set[Unit]:
        reached, pending = set(), list(units)
        while pending:
            if (unit := pending.pop()) not in reached:
                reached.add(unit)
                pending += callees(unit)
                pending += [*unit.methods.values(), *unit.values] if with_parts else []
        return reached

    units = reach([start], with_parts=True)
    words = {word for unit in units for word in unit.words}
    if doubtful:
        words |= {unit.name for unit in units - {start} if unit.defined}
    if any(unit.runs and unit in reach(callees(unit), with_parts=False) for unit in units):
        words.add("recursion")
    return sorted(words)
