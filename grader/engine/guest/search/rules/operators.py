"""Edits to comparisons, conditions and arithmetic."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from grader.engine.guest.search.code import Code, Edit
from grader.engine.guest.search.variables import NUMBERS, SIZED, Variables

SYMBOLS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
ORDERINGS = ("<", "<=", ">", ">=", "==", "!=")
AT_THE_EDGE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
OPPOSITE = {"==": "!=", "!=": "==", "in": "not in", "not in": "in", "is": "is not", "is not": "is"}
BY_VALUE = {"is": "==", "is not": "!="}
CONFUSED = {
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+", "**", "/"),
    "/": ("//", "%", "*"),
    "//": ("/", "%"),
    "%": ("//", "/"),
    "**": ("*",),
    "^": ("**",),
    "&": ("and",),
    "|": ("or",),
}


def comparisons(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Try the other comparisons."""
    if not isinstance(node, ast.Compare):
        return
    lefts = (node.left, *node.comparators)
    for left, op, right in zip(lefts, node.ops, node.comparators, strict=False):
        old = SYMBOLS[type(op)]
        choices = [
            ("wrong when equal", AT_THE_EDGE.get(old)),
            ("compares the wrong way round", MIRRORED.get(old)),
            ("tests the opposite", OPPOSITE.get(old)),
            ("is for ==", BY_VALUE.get(old)),
            *(("the wrong comparison", new) for new in ORDERINGS if old in ORDERINGS),
        ]
        if old in ("==", "!=") and variables.type_of(right) & SIZED:
            choices.append(("the wrong comparison", "in" if old == "==" else "not in"))
        for kind, new in choices:
            if new:
                splice = code.operator(left, right, new)
                yield Edit(kind, (node.lineno,), (splice,), family=f"{old} {new}")
                if new in (AT_THE_EDGE.get(old), MIRRORED.get(old)):
                    yield Edit(kind, (node.lineno,), (splice,), family="all")
    match node:
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[right]):
            yield _exchanged(left, right, code)
        case ast.Compare(
            left=left,
            ops=[op],
            comparators=[ast.List(elts=[]) | ast.Tuple(elts=[]) | ast.Constant(value=None | False)],
        ) if variables.type_of(left) & SIZED:
            test = ">" if isinstance(op, ast.NotEq | ast.IsNot) else "=="
            new = f"len({code.source(left)}) {test} 0"
            yield code.put("tests for empty wrongly", node, new, code.source(left))


def conditions(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Change `and` and `or`, drop a part of a condition, or turn one round."""
    match node:
        case ast.BoolOp(op=op, values=values):
            other = "or" if isinstance(op, ast.And) else "and"
            splices = [code.operator(a, b, other) for a, b in pairwise(values)]
            yield Edit("and for or", (node.lineno,), tuple(splices), family=other)
            for splice in splices if len(splices) > 1 else ():
                yield Edit("and for or", (node.lineno,), (splice,))
            joiner = " and " if other == "or" else " or "
            parts = [
                code.operand(v) if isinstance(v, ast.BoolOp) else code.source(v) for v in values
            ]
            for n in range(len(parts)):
                yield code.put("tests too much", node, joiner.join(parts[:n] + parts[n + 1 :]))
            yield code.put("tests in the wrong order", node, joiner.join(parts[::-1]))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield code.put("tests the opposite", node, code.source(operand))
            if isinstance(operand, ast.Name) and "NoneType" in variables.type_of(operand):
                yield code.put(
                    "takes zero for None", node, f"{operand.id} is None", operand.id, "all"
                )
        case ast.Name(id=name) if _is_tested(node, code) and "NoneType" in variables.types(name):
            yield code.put("takes zero for None", node, f"{name} is not None", name, "all")
    if _is_tested(node, code) and isinstance(node, ast.Name | ast.Call | ast.BinOp):
        yield code.put("tests the opposite", node, f"not {code.source(node)}")


def missing_bound(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Have a condition first test that the position which it looks at exists."""
    if not isinstance(node, ast.While | ast.If):
        return
    test = code.operand(node.test) if isinstance(node.test, ast.BoolOp) else code.source(node.test)
    for part in ast.walk(node.test):
        if isinstance(part, ast.Subscript) and not isinstance(part.slice, ast.Slice):
            whole, position = code.source(part.value), code.source(part.slice)
            for first in (f"{position} < len({whole}) and", f"{position} >= len({whole}) or"):
                yield code.put("looks past the end", node.test, f"{first} {test}", whole)
    if isinstance(node, ast.While):
        for name in variables.having({"list"}, node):
            yield code.put("runs on when empty", node.test, f"{name} and {test}", name)


def arithmetic(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Try another operator, another order, or one term fewer."""
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            old = SYMBOLS.get(type(op), "")
            is_number = not (variables.type_of(left) | variables.type_of(right)) & SIZED
            for new in CONFUSED.get(old, ()) if is_number else ():
                splice = code.operator(left, right, new)
                yield Edit(_operator_kind(old, new), (node.lineno,), (splice,), family=old + new)
            if old not in ("+", "*") or not is_number:
                yield _exchanged(left, right, code)
            if old == "//":
                divisor = code.operand(right)
                up = f"({code.operand(left)} + {divisor} - 1) // {divisor}"
                yield code.put_loose("rounds down", node, up)
            dropped = old + code.source(right)
            yield code.put("a term too many", node, code.source(left), family=dropped)
            yield code.put("a term too many", node, code.operand(right))
            if old in ("+", "-"):
                yield from _bracketed(node, old, code)
        case ast.AugAssign(target=target, op=op, value=value):
            old = SYMBOLS.get(type(op), "")
            for new in CONFUSED.get(old, ()) if variables.type_of(target) <= NUMBERS else ():
                splice = code.operator(target, value, f"{new}=")
                yield Edit(_operator_kind(old, new), (node.lineno,), (splice,))
            yield Edit(
                "adds instead of replacing", (node.lineno,), (code.operator(target, value, "="),)
            )
            if variables.type_of(target) & SIZED:
                name = code.source(target)
                yield code.put("the wrong order", node, f"{name} = {code.source(value)} + {name}")
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value) if code.loop(
            node
        ):
            for new in ("+=", "*=") if variables.type_of(target) <= NUMBERS else ("+=",):
                splice = code.operator(target, value, new)
                yield Edit(
                    "replaces instead of adding",
                    (node.lineno,),
                    (splice,),
                    code.source(target),
                    new,
                )
        case ast.Call(func=ast.Name(id="int" | "round"), args=[ast.BinOp(op=ast.Div()) as ratio]):
            number, divisor = code.operand(ratio.left), code.operand(ratio.right)
            yield code.put_loose("rounds down", node, f"({number} + {divisor} - 1) // {divisor}")
        case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
            yield code.put("the wrong sign", node, code.operand(operand))


def _bracketed(node: ast.BinOp, symbol: str, code: Code) -> Iterator[Edit]:
    """Turn `a + b / 2` into `(a + b) / 2`, and `2 * a + b` into `2 * (a + b)`."""
    left, right = node.left, node.right
    if isinstance(right, ast.BinOp) and (tight := SYMBOLS.get(type(right.op))):
        total = f"({code.source(left)} {symbol} {code.operand(right.left)})"
        yield code.put("brackets are missing", node, f"{total} {tight} {code.operand(right.right)}")
    if isinstance(left, ast.BinOp) and (tight := SYMBOLS.get(type(left.op))):
        total = f"({code.operand(left.right)} {symbol} {code.source(right)})"
        yield code.put("brackets are missing", node, f"{code.operand(left.left)} {tight} {total}")


def _operator_kind(old: str, new: str) -> str:
    return "the wrong division" if {old, new} == {"/", "//"} else "the wrong operator"


def _exchanged(left: ast.expr, right: ast.expr, code: Code) -> Edit:
    splices = ((*code.span(left), code.operand(right)), (*code.span(right), code.operand(left)))
    return Edit("the wrong order", (left.lineno,), splices)


def _is_tested(node: ast.AST, code: Code) -> bool:
    parent = code.parents[node]
    return isinstance(parent, ast.BoolOp) or node is getattr(parent, "test", None)


RULES = (comparisons, conditions, missing_bound, arithmetic)
