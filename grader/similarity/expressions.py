"""Writes an expression in one canonical form, whichever of the usual ways it was worded."""

import ast
import builtins
from collections.abc import Callable, Iterable

_BUILTINS = frozenset(dir(builtins))
_EMPTY = {"list": "List()", "tuple": "Tuple()", "dict": "Dict()", "str": "''"}
_COMMUTATIVE = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)
_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.Lt: ast.GtE,
    ast.Gt: ast.LtE,
    ast.In: ast.NotIn,
    ast.Is: ast.IsNot,
}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}
_TEXT = "text"  # any string that is long enough to be reworded
_MAX_EXACT_STRING = 2


class Wording:
    """Canonical forms under one way of naming variables. `parts` collects every compound one."""

    def __init__(self, variable: Callable[[str], str], own_names: frozenset[str]) -> None:
        self._variable = variable
        self._own_names = own_names  # what the student named, and so could rename
        self.parts: list[str] = []
        self.temporaries: dict[str, ast.expr] = {}  # each stands for its value, where it is read

    def of(self, node: ast.AST | None) -> str:
        """Return the form of an expression."""
        if isinstance(node, ast.Name) and node.id in self.temporaries:
            return self.of(self.temporaries.pop(node.id))
        if isinstance(node, ast.Name):
            is_fixed = node.id in _BUILTINS and node.id not in self._own_names
            return node.id if is_fixed else self._variable(node.id)
        if isinstance(node, ast.Constant):
            return _constant(node.value)
        if node is None:
            return ""
        if isinstance(node, (ast.Compare, ast.BoolOp)) or _is_not(node):
            return self.condition(node)
        form = self._compound(node)
        self.parts.append(form)
        return form

    def condition(self, node: ast.AST) -> str:
        """Return one form for a test and its opposite, since branches can be swapped."""
        form = min(self._both_ways(node))
        self.parts.append(form)
        return form

    def _compound(self, node: ast.AST) -> str:
        if (values := _formatted(node)) is not None:
            return _form(_TEXT, map(self.of, values))
        if isinstance(node, ast.BinOp):
            sides = [self.of(node.left), self.of(node.right)]
            commutes = isinstance(node.op, _COMMUTATIVE)
            return _form(type(node.op).__name__, sorted(sides) if commutes else sides)
        if isinstance(node, ast.Call):
            return self._call(node)
        if isinstance(node, ast.Attribute):
            name = "field" if node.attr in self._own_names else node.attr
            return f"{self.of(node.value)}.{name}"
        if isinstance(node, ast.IfExp):
            branches = sorted([self.of(node.body), self.of(node.orelse)])
            return _form("choice", [self.condition(node.test), *branches])
        if isinstance(node, ast.Slice):
            start = self.of(node.lower)
            return f"{'' if start == '0' else start}:{self.of(node.upper)}:{self.of(node.step)}"
        return _form(type(node).__name__, map(self.of, children(node)))

    def _call(self, node: ast.Call) -> str:
        is_library = isinstance(node.func, ast.Name) and node.func.id not in self._own_names
        name = node.func.id if isinstance(node.func, ast.Name) and is_library else ""
        name = name or self.of(node.func)
        arguments = [self.of(argument) for argument in node.args]
        arguments += sorted(self.of(keyword.value) for keyword in node.keywords)
        if name == "range":
            arguments = arguments[:2] if arguments[2:] == ["1"] else arguments
            arguments = arguments[1:] if arguments[:-1] == ["0"] else arguments
        if name == "print":  # the same as printing one formatted string
            shown = [argument for argument in arguments if argument != _TEXT]
            is_formatted = len(shown) == 1 and shown[0].startswith(f"{_TEXT}(")
            arguments = shown if is_formatted else [_form(_TEXT, shown)]
        return _EMPTY[name] if name in _EMPTY and not arguments else _form(name, arguments)

    def _both_ways(self, node: ast.AST) -> tuple[str, str]:
        """Return the form of a test and the form of its opposite."""
        if isinstance(node, ast.UnaryOp) and _is_not(node):
            holds, fails = self._both_ways(node.operand)
            return fails, holds
        if isinstance(node, ast.BoolOp):
            tests = [self._both_ways(value) for value in node.values]
            if isinstance(node.op, ast.And):
                return self._all(tests)
            fails, holds = self._all([(no, yes) for yes, no in tests])
            return holds, fails
        if isinstance(node, ast.Compare):
            sides = [self.of(side) for side in (node.left, *node.comparators)]
            tests = [
                (_compared(left, type(op), right), _compared(left, _OPPOSITES[type(op)], right))
                for left, op, right in zip(sides, node.ops, sides[1:], strict=False)
            ]
            return tests[0] if len(tests) == 1 else self._all(tests)
        form = self.of(node)
        return form, f"not {form}"

    def _all(self, tests: list[tuple[str, str]]) -> tuple[str, str]:
        self.parts += map(min, tests)
        holds, fails = zip(*tests, strict=True)
        return _form("and", sorted(holds)), _form("or", sorted(fails))


def children(node: ast.AST) -> list[ast.AST]:
    """Return what `ast.iter_child_nodes` yields, but for contexts, in half of its time."""
    found: list[ast.AST] = []
    for name in node._fields:
        child = getattr(node, name, None)
        if type(child) is list:
            found += [item for item in child if isinstance(item, ast.AST)]
        elif name != "ctx" and isinstance(child, ast.AST):
            found.append(child)
    return found


def _form(name: str, arguments: Iterable[str]) -> str:
    return f"{name}({','.join(arguments)})"


def _is_not(node: ast.AST) -> bool:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


def _is_string(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _constant(value: object) -> str:
    if isinstance(value, (str, bytes)) and len(value) > _MAX_EXACT_STRING:
        return _TEXT
    return f"{value:x}" if type(value) is int else repr(value)  # `repr` refuses a huge int


def _compared(left: str, operator: type[ast.cmpop], right: str) -> str:
    if operator in (ast.Gt, ast.GtE):
        return _compared(right, ast.Lt if operator is ast.Gt else ast.LtE, left)
    if operator in (ast.Eq, ast.Is, ast.NotEq, ast.IsNot):
        equal = operator in (ast.Eq, ast.Is)
        for one, other in (left, right), (right, left):
            if other in ("True", "False"):
                return one if equal == (other == "True") else f"not {one}"
        return _form("Eq" if equal else "NotEq", sorted([left, right]))
    return _form(operator.__name__, [left, right])


def _formatted(node: ast.AST) -> list[ast.expr] | None:
    """Return the values that an f-string, `format` or `%` puts into text, if it is one."""
    if isinstance(node, ast.JoinedStr):
        return [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod) and _is_string(node.left):
        return node.right.elts if isinstance(node.right, ast.Tuple) else [node.right]
    if isinstance(node, ast.Call) and isinstance(method := node.func, ast.Attribute):
        return node.args if method.attr == "format" and _is_string(method.value) else None
    return None
