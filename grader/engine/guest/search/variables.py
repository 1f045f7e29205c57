"""What a piece's variables are, and which types they had when it ran. It narrows the edits."""

import ast
import builtins
from collections.abc import Collection, Mapping

from grader.engine.guest.search.code import Code, called

Types = frozenset[str]  # the names of classes; empty where nothing is known
NUMBERS = frozenset({"int", "float"})
SEQUENCES = frozenset({"list", "tuple", "str"})
SIZED = SEQUENCES | {"dict", "set"}
_RESULTS = {
    **dict.fromkeys(("len", "int", "ord", "round", "abs", "sum", "count", "index", "find"), "int"),
    **dict.fromkeys(("str", "chr", "input", "lower", "upper", "strip", "join", "replace"), "str"),
    **dict.fromkeys(("list", "sorted", "split"), "list"),
    **{name: name for name in ("float", "tuple", "set", "dict", "range")},
}
_DISPLAYS = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Dict: "dict",
    ast.Set: "set",
    ast.Compare: "bool",
    ast.JoinedStr: "str",
}


class Variables:
    """A piece's variables, and the types that they were seen to have.

    `seen` has types by name: `xs` is a variable, `xs[]` its items, and `f()` a result.

    `outer` has the names that the file defines at its top level, each with its assignment if any.
    """

    def __init__(
        self, code: Code, seen: Mapping[str, Collection[str]], outer: Mapping[str, str]
    ) -> None:
        self._code = code
        self.outer = outer
        self._types = {name: frozenset(types) for name, types in seen.items()}
        self._bound: dict[ast.AST, dict[str, int]] = {}  # by scope: where each name is first set
        self._named = {name for node in code.nodes if (name := name_given(node))}
        for node in code.nodes:
            match node:
                case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                    # The variable of a comprehension is used before it is named.
                    holders = (a for a in code.ancestors(node) if isinstance(a, ast.stmt))
                    line = next(holders).lineno
                    self._bound.setdefault(code.scope(node), {}).setdefault(name, line)
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    self._types.setdefault(name, self.type_of(value))  # a crash came before it

    def near(self, node: ast.AST, line: int | None = None) -> list[str]:
        """Return the variables of the node's function that are set at or before a line."""
        bound = self._bound.get(self._code.scope(node), {})
        last = line or getattr(node, "lineno", 0)
        return [name for name, first in bound.items() if first <= last and name != "self"]

    def is_local(self, name: str, node: ast.AST) -> bool:
        """Say whether the node's function gives the name a value anywhere."""
        return name in self._bound.get(self._code.scope(node), {})

    def is_unknown(self, node: ast.Name) -> bool:
        """Say whether nothing defines the name."""
        scopes = self._code.ancestors(node)
        if any(node.id in self._bound.get(scope, {}) for scope in scopes):
            return False
        return not (node.id in self.outer or node.id in self._named or hasattr(builtins, node.id))

    def types(self, name: str) -> Types:
        """Return the types that were seen under a name."""
        return self._types.get(name, frozenset())

    def having(self, types: Collection[str], node: ast.AST, line: int | None = None) -> list[str]:
        """Return the variables near the node that had one of these types."""
        return [name for name in self.near(node, line) if not self.types(name).isdisjoint(types)]

    def type_of(self, node: ast.AST) -> Types:
        """Return the types that an expression is likely to have."""
        match node:
            case ast.Name(id=name):
                return self.types(name)
            case ast.Constant(value=value):
                return frozenset({type(value).__name__})
            case ast.Subscript(value=whole, slice=ast.Slice()):
                return self.type_of(whole)
            case ast.Subscript(value=whole):
                return self.item_types(whole)
            case ast.BinOp(left=left, right=right):
                return self.type_of(left) or self.type_of(right)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self.type_of(operand)
            case ast.Call(args=[whole]) if called(node) in ("min", "max"):
                return self.item_types(whole)
            case ast.Call() if called(node) in _RESULTS:
                return frozenset({_RESULTS[called(node)]})
            case ast.Call():
                return self.types(f"{called(node)}()")
        return frozenset({_DISPLAYS[type(node)]} if type(node) in _DISPLAYS else ())

    def item_types(self, node: ast.AST) -> Types:
        """Return the types that the items of an expression are likely to have."""
        return self.types(f"{node.id}[]") if isinstance(node, ast.Name) else frozenset()


def alike(one: Types, other: Types) -> bool:
    """Say whether a value of one could stand in for a value of the other, as far as is known."""
    one, other = one - {"NoneType"}, other - {"NoneType"}
    families = (NUMBERS, {"list", "tuple"})
    return not one or not other or bool(one & other) or any(one & f and other & f for f in families)


def name_given(node: ast.AST) -> str:
    """Return the name that a `def`, `class`, `import` or `except` binds, if the node is one."""
    return str(getattr(node, "asname", None) or getattr(node, "name", None) or "").partition(".")[0]
