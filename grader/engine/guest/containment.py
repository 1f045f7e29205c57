"""Tells whether code is *contained*: all that it can change goes when its modules are reloaded.

The test is an allow-list. Whatever it does not know counts against the code, which costs only
time: such code gets a fresh process for each check.
"""

import ast
import builtins
import sys
from collections.abc import Collection, Iterable, Iterator
from typing import Any

# Libraries that keep nothing between calls, or only what each request rigs afresh.
LIBRARIES = frozenset(
    """__future__ abc bisect cmath collections collections.abc copy dataclasses datetime enum
    fractions functools heapq itertools json math numbers operator random re statistics string sys
    textwrap time typing""".split()  # noqa: SIM905
)
BUILTINS = frozenset(
    """abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict divmod
    enumerate exit filter float format frozenset hasattr hash hex input int isinstance issubclass
    iter len list map max min next object oct ord pow print property quit range repr reversed round
    set slice sorted staticmethod str sum super tuple type zip Ellipsis NotImplemented
    __doc__ __file__ __name__""".split()  # noqa: SIM905
)
OF_SYS = frozenset(
    """argv exit float_info getrecursionlimit maxsize platform setrecursionlimit stderr stdin
    stdout version version_info""".split()  # noqa: SIM905
)
SPECIAL_ATTRIBUTES = frozenset(
    """__class__ __doc__ __eq__ __hash__ __init__ __len__ __lt__ __name__ __repr__
    __str__""".split()  # noqa: SIM905
)
# What the libraries above offer that leads into the interpreter, or runs after a check is over.
WAYS_OUT = frozenset(
    """__del__ attrgetter get_type_hints gi_frame methodcaller mro register
    update_wrapper""".split()  # noqa: SIM905
)
_OTHER_BUILTINS = {
    *("help", "copyright", "credits", "license", "__builtins__"),
    *(
        name
        for name, value in vars(builtins).items()
        if not (isinstance(value, type) and issubclass(value, BaseException))
    ),
} - BUILTINS


def is_contained(statements: Iterable[ast.AST], modules: Collection[str]) -> bool:
    """Say whether the statements are contained, given that the `modules` beside them are."""
    names: set[str] = set()
    attributes: set[str] = set()  # of anything but `self`
    own: set[str] = set()  # what it defines with `def`, or has on `self`
    imported: set[str] = set()
    for node in _nodes(statements):
        kind = type(node)
        if kind is ast.Name:
            names.add(node.id)
        elif kind is ast.Attribute:
            if getattr(node.value, "id", "") == "self" and not node.attr.endswith("__"):
                own.add(node.attr)
            elif type(node.ctx) is ast.Load:
                attributes.add(node.attr)
            else:
                return False
        elif kind is ast.FunctionDef:
            own.add(node.name)
        elif kind is ast.Import:
            imported.update(alias.name for alias in node.names)
        elif kind is ast.ImportFrom:
            if node.level or (node.module == "sys" and node.names[0].name == "*"):
                return False
            imported.add(node.module)
            attributes.update(alias.name for alias in node.names)
        elif kind is ast.AsyncFunctionDef or _may_finish_late(node):
            return False
    return (
        all(module in LIBRARIES or module in modules for module in imported)
        and names.isdisjoint(_OTHER_BUILTINS)
        and WAYS_OUT.isdisjoint(names | attributes | own)
        and all(_is_plain(attribute, own) for attribute in attributes)
        and ("sys" not in imported or attributes & vars(sys).keys() <= OF_SYS | SPECIAL_ATTRIBUTES)
    )


def _is_plain(attribute: str, own: Collection[str]) -> bool:
    """Say whether the attribute is neither a library's private part, nor a module that it uses."""
    if attribute.endswith("__"):
        return attribute in SPECIAL_ATTRIBUTES
    if attribute.startswith("_"):
        return attribute in own
    return attribute != "sys" and (
        attribute in LIBRARIES or attribute not in sys.stdlib_module_names
    )


def _may_finish_late(node: Any) -> bool:
    """Say whether a generator could be left inside this statement, to leave it when collected."""
    is_guard = type(node).__name__ in ("Try", "TryStar", "With")
    return is_guard and any(type(each) in (ast.Yield, ast.YieldFrom) for each in _nodes([node]))


def _nodes(roots: Iterable[ast.AST]) -> Iterator[Any]:
    """Yield what `ast.walk` would, but for operators and contexts, in a third of its time."""
    pending: list[Any] = list(roots)
    for node in pending:
        yield node
        if type(node) is ast.Name or type(node) is ast.Constant:
            continue
        for child in vars(node).values():
            if type(child) is list:
                pending += [item for item in child if isinstance(item, ast.AST)]
            elif isinstance(child, ast.AST) and child._fields:
                pending.append(child)
