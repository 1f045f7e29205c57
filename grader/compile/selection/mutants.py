"""Faulty copies of a Python file, each with one small mistake of the kind that students make."""

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
DROPPABLE = (
    *(ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Delete),
    *(ast.Return, ast.Raise, ast.Break, ast.Continue),
)
OTHER_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Mult, ast.Div),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
FORGETTABLE = ("abs", "reversed", "sorted")
FORGETTABLE_METHODS = ("casefold", "copy", "lower", "lstrip", "rstrip", "strip", "upper")
NOT_BEHAVIOUR = ("annotation", "returns", "format_spec", "pattern", "type_params")
# Elsewhere a string is usually wording, which is free.
HOLDS_DATA = (ast.Compare, ast.Return, ast.IfExp, ast.Assign)


@dataclass(frozen=True)
class Mutant:
    """A copy of a file with one change."""

    file: str
    line: int
    change: str
    names: frozenset[str]  # what the changed top-level statement defines
    source: str  # of the whole file


def mutants(file: str, text: str, *, is_program: bool = False) -> list[Mutant]:
    """Return every different mutant of the file, in the order of their lines.

    Code under the main guard is changed only in a program, since it runs nowhere else.
    """
    tree = ast.parse(text)
    found: dict[str, Mutant] = {}
    original = ast.unparse(tree)
    for parent, node, top in _nodes(tree, is_program):
        for variant in _variants(node, parent):
            _swap(parent, node, variant)
            source, after = ast.unparse(tree), ast.unparse(_context(variant, node, parent))
            _swap(parent, variant, node)
            if source != original:
                before = ast.unparse(_context(node, node, parent))
                dropped = isinstance(variant, ast.Pass)
                change = f"dropped `{before}`" if dropped else f"`{before}` became `{after}`"
                found.setdefault(source, Mutant(file, node.lineno, change, _binds(top), source))
    return sorted(found.values(), key=lambda mutant: mutant.line)


def names_used_on_import(text: str) -> set[str]:
    """Return the names that the file's top level uses when it is imported."""
    statements = [s for s in ast.parse(text).body if not isinstance(s, DEFINITIONS)]
    nodes = [node for s in statements if not _is_main_guard(s) for node in ast.walk(s)]
    loaded = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    renamed = {n.name for n in nodes if isinstance(n, ast.alias) and n.asname}
    return loaded | renamed | {n.attr for n in nodes if isinstance(n, ast.Attribute)}


def _nodes(tree: ast.Module, is_program: bool) -> list[tuple[ast.AST, Any, ast.stmt]]:
    """Return each node that bears on behaviour, with its parent and its top-level statement."""
    found: list[tuple[ast.AST, Any, ast.stmt]] = [
        (tree, top, top) for top in tree.body if is_program or not _is_main_guard(top)
    ]
    for _, node, top in found:  # grows as it is read
        if _is_docstring(node):
            continue
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if field not in NOT_BEHAVIOUR:
                found += [(node, child, top) for child in children if isinstance(child, ast.AST)]
    return found


def _variants(node: ast.AST, parent: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield from (ast.Constant(number + 1), _signed(number - 1))
        case ast.Constant(value=str(text)) if isinstance(parent, HOLDS_DATA):
            yield ast.Constant(f"{text}?")
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for other in OTHER_OPERATORS[type(operator)]:
                    yield _with(node, ops=[*operators[:index], other(), *operators[index + 1 :]])
        case ast.BinOp(op=kind) | ast.BoolOp(op=kind) | ast.AugAssign(op=kind):
            yield from (_with(node, op=other()) for other in OTHER_OPERATORS.get(type(kind), ()))
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Call(func=ast.Name(id="range"), args=[_, *_] as arguments):
            stop = min(len(arguments) - 1, 1)
            for bound in _off_by_one(arguments[stop]):
                yield _with(node, args=[*arguments[:stop], bound, *arguments[stop + 1 :]])
        case ast.Call(func=ast.Name(id=name)) if name in OPPOSITES:
            yield _with(node, func=ast.Name(OPPOSITES[name]))
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in FORGETTABLE:
            yield argument
        case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in FORGETTABLE_METHODS:
            yield owner
        case ast.Slice(lower=lower, upper=upper):
            yield from (_with(node, lower=bound) for bound in _off_by_one(lower))
            yield from (_with(node, upper=bound) for bound in _off_by_one(upper))
        case ast.Tuple(elts=[first, second, *rest]) if isinstance(parent, ast.Return):
            yield _with(node, elts=[second, first, *rest])
    if isinstance(node, ast.BoolOp):  # one of its conditions is forgotten
        for forgotten in node.values:
            yield _with(node, values=[value for value in node.values if value is not forgotten])
    if isinstance(node, DROPPABLE) and not _is_docstring(node):
        yield ast.Pass()


def _off_by_one(bound: ast.expr | None) -> list[ast.expr]:
    """Return the bound plus one and minus one."""
    # A bound that is, or ends in, a number is left out: that number has mutants of its own.
    last = bound.right if isinstance(bound, ast.BinOp) else bound
    if bound is None or isinstance(last, ast.Constant | ast.Starred):
        return []
    return [ast.BinOp(bound, sign, ast.Constant(1)) for sign in (ast.Add(), ast.Sub())]


def _signed(number: float) -> ast.expr:
    return ast.Constant(number) if number >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-number))


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _swap(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list) and old in value:
            value[value.index(old)] = new


def _context(shown: ast.AST, changed: ast.AST, parent: ast.AST) -> ast.AST:
    """Return the node to quote for a change: a constant alone would not say which is meant."""
    is_one_line = isinstance(parent, (ast.expr, ast.keyword, *DROPPABLE))
    return parent if isinstance(changed, ast.Constant) and is_one_line else shown


def _binds(statement: ast.stmt) -> frozenset[str]:
    if isinstance(statement, DEFINITIONS):
        return frozenset([statement.name])
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
