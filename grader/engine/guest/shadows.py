"""Gives functions back what a top-level variable hid from them, as `int = int(input())` does.

A *tool* is a name that the functions only ever call, or take attributes of. It is given back only
if the variable's value cannot be used so, and the functions would have crashed.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.engine.guest.scopes import DEFINITIONS, FUNCTIONS, scope_of

CALLED = "__call__"
TAKES_A_FUNCTION = {"map": 0, "filter": 0, "defaultdict": 0, "isinstance": 1}  # in which place


def tools_at_risk(body: list[ast.stmt]) -> dict[str, list[str]]:
    """Return the tools that the top level assigns over, each with the attributes that it needs."""
    definitions = [node for node in body if isinstance(node, DEFINITIONS)]
    bound = Counter(name for n in body if n not in definitions for name in scope_of([n]))
    earlier = {*dir(builtins), *(node.name for node in definitions)}
    names = {name for name, times in bound.items() if times > 1 or name in earlier}
    needs: dict[str, set[str]] = {}
    for definition in definitions if names else ():
        for name, need in _uses(definition):
            if name in names:
                needs.setdefault(name, set()).add(need)
    return {name: sorted(needed) for name, needed in needs.items() if "" not in needed}


def _uses(definition: ast.stmt) -> Iterator[tuple[str, str]]:
    """Yield each global name in its functions with the attribute needed; "" for a plain value."""
    for function in (node for node in ast.walk(definition) if isinstance(node, FUNCTIONS)):
        local = scope_of([function.args, *function.body])
        needs: dict[ast.AST, str] = {}
        for node in (inner for statement in function.body for inner in ast.walk(statement)):
            if isinstance(node, ast.Call):
                needs |= dict.fromkeys(_called_by(node), CALLED)
            elif isinstance(node, ast.Attribute):
                needs[node.value] = node.attr
            elif isinstance(node, ast.Name) and node.id not in local:
                yield node.id, needs.get(node, "")


def _called_by(call: ast.Call) -> Iterator[ast.expr]:
    yield call.func
    yield from (keyword.value for keyword in call.keywords if keyword.arg == "key")
    place = TAKES_A_FUNCTION.get(getattr(call.func, "id", ""), len(call.args))
    for argument in call.args[place : place + 1]:
        yield from argument.elts if isinstance(argument, ast.Tuple) else [argument]


class Shadows:
    """Follows the tools of each file while it loads."""

    def __init__(self, tools: Mapping[str, Mapping[str, Sequence[str]]]) -> None:
        self._tools = tools
        self._usable: dict[tuple[str, str], object] = {}
        self._hidden_at: dict[tuple[str, str], int] = {}

    def follow(self, file: str, line: int, namespace: dict[str, Any]) -> None:
        """Look at the file's tools after the statement on this line."""
        for name, needs in self._tools.get(file, {}).items():
            value = namespace.get(name, getattr(builtins, name, None))
            if _has_all(value, needs):
                self._usable[file, name] = value
                self._hidden_at.pop((file, name), None)
            elif name in namespace:
                self._hidden_at.setdefault((file, name), line)

    def give_back(self, file: str, namespace: dict[str, Any]) -> list[tuple[str, int]]:
        """Restore the hidden tools of a loaded file. Return each, with the line that hid it."""
        restored = []
        for name, needs in self._tools.get(file, {}).items():
            usable = self._usable.pop((file, name), getattr(builtins, name, None))
            line = self._hidden_at.pop((file, name), 0)
            if line and _has_all(usable, needs):
                namespace[name] = usable
                restored.append((name, line))
        return restored


def _has_all(value: object, attributes: Sequence[str]) -> bool:
    try:
        return all(hasattr(value, attribute) for attribute in attributes)
    except Exception:  # from the student's own __getattr__
        return True
