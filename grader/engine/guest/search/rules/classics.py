"""The classic mistakes: shapes of code that every teacher knows by sight."""

import ast
import builtins
import sys
from collections.abc import Iterator

from grader.engine.guest.search.code import Code, Edit, always_leaves, body_of, called, names_in
from grader.engine.guest.search.variables import NUMBERS, SIZED, Variables

IN_PLACE = frozenset({"sort", "reverse", "append", "extend", "insert", "remove", "add", "update"})
RESIZING = frozenset({"append", "insert", "remove", "pop"})
NEW_VALUE = frozenset({"lower", "upper", "strip", "replace", "title", "capitalize", "split"})
CONVERTERS = frozenset({"sorted", "abs", "int", "float", "str", "round", "list"})
NO_ARGUMENTS = frozenset(
    {"sort", "reverse", "copy", "pop", "clear", "keys", "values", "items", "close", "read"}
    | {"isdigit", "isalpha", "isupper", "islower", "isalnum", "isspace", "readlines"}
    | NEW_VALUE - {"replace"}
)
HOMES = {
    **dict.fromkeys(
        ("sqrt", "pi", "floor", "ceil", "factorial", "gcd", "log", "sin", "cos"), "math"
    ),
    **dict.fromkeys(("randint", "randrange", "choice", "shuffle", "uniform"), "random"),
}


def return_in_loop(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Move out of a loop the `return` that ends its first turn, with or without an `else`."""
    if not isinstance(node, ast.Return) or not (loop := code.loop(node)):
        return
    holder, after = code.parents[node], code.after(loop, code.source(node))
    skips = any(isinstance(each, ast.Continue) for each in ast.walk(loop))
    has_one_turn = always_leaves(loop.body) and not skips
    if holder is loop:
        kind = "returns inside the loop" if has_one_turn else "returns too soon"
        if len(loop.body) > 1 and code.stands_alone(node):
            yield Edit(kind, (node.lineno,), ((*code.extent(node), ""), after))
    elif isinstance(holder, ast.If):
        kind = "decides inside the loop" if has_one_turn else "returns too soon"
        if holder.orelse == [node]:
            removal = (code.extent(holder.body[-1])[1], code.extent(node)[1], "")
        elif code.is_elif(holder) and holder.body == [node] and not holder.orelse:
            removal = (*code.extent(holder), "")
        else:
            removal = (*code.span(node), "continue")
        yield Edit(kind, (node.lineno,), (removal, after))


def half_comparison(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Complete `x == "y" or "yes"`."""
    match node:
        case ast.BoolOp(values=[ast.Compare(ops=[ast.Eq() | ast.NotEq() as op]) as first, *rest]):
            if all(_is_plain_value(value) for value in rest):
                values = ", ".join(map(code.source, (*first.comparators, *rest)))
                test = "in" if isinstance(op, ast.Eq) else "not in"
                new = f"{code.source(first.left)} {test} ({values})"
                yield code.put("half a comparison", node, new, code.source(rest[0]), "all")


def missing_import(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Import a standard module that is used, or a well-known name from one."""
    if not isinstance(node, ast.Name) or not variables.is_unknown(node):
        return
    if node.id in sys.stdlib_module_names and isinstance(code.parents[node], ast.Attribute):
        line = f"import {node.id}"
    elif node.id in HOMES:
        line = f"from {HOMES[node.id]} import {node.id}"
    else:
        return
    yield Edit("an import is missing", (node.lineno,), ((0, 0, f"{line}\n"),), line)


def print_for_return(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Return what is printed."""
    if code.scope(node) is code.tree:
        return
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, shown])):
            kind = "prints instead of returning"
            yield code.put(kind, node, f"return {code.source(shown)}", family="all")
        case ast.Return(value=ast.Call(func=ast.Name(id="print"), args=[*_, shown]) as call):
            yield code.put("prints instead of returning", call, code.source(shown), family="all")


def input_as_text(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Convert what `input()` gives to a number."""
    if called(node) == "input" and called(code.parents[node]) not in ("int", "float", "eval"):
        for convert in ("int", "float"):
            new = f"{convert}({code.source(node)})"
            yield code.put("input left as text", node, new, family=convert)


def result_of_none(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Mend `xs = xs.sort()` and `return xs.append(x)`."""
    if not isinstance(node, ast.Assign | ast.Return) or not isinstance(node.value, ast.Call):
        return
    call, kind = node.value, "uses a method's None"
    if not isinstance(call.func, ast.Attribute) or (method := call.func.attr) not in IN_PLACE:
        return
    whole = call.func.value
    if not variables.type_of(whole) <= SIZED | {"NoneType"} or code.source(whole) == "self":
        return  # a method of the student's own may well return something
    owner = code.source(whole)
    if isinstance(node, ast.Assign) and code.source(node.targets[0]) == owner:
        yield code.put(kind, node, code.source(call), method, "all")
    elif isinstance(whole, ast.Name) and code.stands_alone(node):
        splices = (code.before(node, code.source(call)), (*code.span(call), owner))
        yield Edit(kind, (node.lineno,), splices, method, "all")
    if method == "sort":
        arguments = ", ".join([owner, *map(code.source, call.keywords)])
        yield code.put(kind, call, f"sorted({arguments})", method)
    elif method == "reverse":
        yield code.put(kind, call, f"{owner}[::-1]", method)


def result_unused(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Keep the value of a line such as `text.lower()` or `count + 1`."""
    if not isinstance(node, ast.Expr):
        return
    value, kind = node.value, "a result is thrown away"
    match value:
        case ast.Compare(left=ast.Name() | ast.Subscript() as left, ops=[ast.Eq()]):
            splice = code.operator(left, value.comparators[0], "=")
            yield Edit("compares instead of assigning", (node.lineno,), (splice,), family="all")
            return
        case ast.Call() if called(value) in NEW_VALUE | CONVERTERS:
            names = [n for n in names_in(value) if variables.is_local(n, node)]
        case ast.BinOp():
            names = [n for n in names_in(value) if variables.is_local(n, node)]
        case ast.Call() if called(value) in variables.outer and variables.types(
            f"{called(value)}()"
        ):
            names = []
        case ast.Name() | ast.Constant() | ast.Compare() | ast.Subscript():
            names = []
        case _:
            return
    for name in names[:2]:
        yield code.put(kind, node, f"{name} = {code.source(value)}")
    if code.scope(node) is not code.tree:
        yield code.put(
            "a result is not returned", node, f"return {code.source(value)}", family="all"
        )


def never_called(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Put brackets after a method, or a function of the student's, that is only named."""
    parent = code.parents[node]
    if isinstance(parent, ast.keyword) or node is getattr(parent, "func", None):
        return
    match node:
        case ast.Attribute(value=owner, attr=name, ctx=ast.Load()) if name in NO_ARGUMENTS:
            types = variables.type_of(owner)
            is_sure = types and types <= SIZED | {"TextIOWrapper"}
            kind = "a method is never called" if is_sure else "never called"
            yield code.put(kind, node, f"{code.source(node)}()", name, "all")
        case ast.Name(id=name, ctx=ast.Load()) if variables.outer.get(name) == "":
            if not variables.is_local(name, node) and not isinstance(parent, ast.Attribute):
                for given in ("", *variables.near(node)[:3]):
                    yield code.put("never called", node, f"{name}({given})", name, f"({given})")


def changed_while_looping(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Loop over a copy of a list that the loop changes."""
    if not isinstance(node, ast.For) or not isinstance(node.iter, ast.Name):
        return
    name = node.iter.id
    for inner in ast.walk(node):
        match inner:
            case ast.Call(func=ast.Attribute(value=ast.Name(id=changed), attr=how)) if (
                how in RESIZING
            ):
                pass
            case ast.Subscript(value=ast.Name(id=changed), ctx=ast.Del()):
                pass
            case _:
                continue
        if changed == name:
            yield code.put("changed while looped over", node.iter, f"list({name})", name)


def shadowed_builtin(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Rename a variable that hides a built-in function which is called."""
    name = getattr(getattr(node, "func", None), "id", "")
    if not hasattr(builtins, name) or not variables.is_local(name, node):
        return
    inside = list(ast.walk(code.scope(node)))
    callees = [each.func for each in inside if isinstance(each, ast.Call)]
    uses = [
        each
        for each in inside
        if isinstance(each, ast.Name | ast.arg)
        and code.source(each) == name
        and each not in callees
    ]
    setters = [use.lineno for use in uses if not isinstance(getattr(use, "ctx", None), ast.Load)]
    if setters:
        splices = tuple((*code.span(use), f"my_{name}") for use in uses)
        yield Edit("hides a built-in", (min(setters),), splices, name)


def kept_between_calls(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Start each call with a new value, in place of a global one or a default argument."""
    if not isinstance(node, ast.FunctionDef) or not code.stands_alone(first := body_of(node)[0]):
        return
    kind = "kept between calls"
    for name in names_in(node):
        if variables.outer.get(name):
            declared = [s for s in node.body if isinstance(s, ast.Global) and name in s.names]
            splice = code.before(first, variables.outer[name])
            splice = code.after(declared[0], variables.outer[name]) if declared else splice
            uses = (n.lineno for n in ast.walk(node) if isinstance(n, ast.Name) and n.id == name)
            yield Edit(kind, (min(uses),), (splice,), name)
    for parameter, default in zip(node.args.args[::-1], node.args.defaults[::-1], strict=False):
        if isinstance(default, ast.List | ast.Dict):
            fresh = f"{code.step}{parameter.arg} = {code.source(default)}"
            renewal = code.before(first, f"if {parameter.arg} is None:", fresh)
            yield Edit(
                kind, (node.lineno,), ((*code.span(default), "None"), renewal), parameter.arg
            )


def wrong_thing_looped_over(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Mend `for i in len(xs)` and `range(xs)`."""
    if isinstance(node, ast.For | ast.comprehension):
        types, source = variables.type_of(node.iter), code.source(node.iter)
        if types and types <= NUMBERS:
            for new in (f"range({source})", f"range(1, {source} + 1)", f"str({source})"):
                yield code.put("loops over a number", node.iter, new)
    elif isinstance(node, ast.Call) and called(node) == "range":
        for bound in node.args:
            if variables.type_of(bound) & SIZED:
                yield code.put("range of a list", bound, f"len({code.source(bound)})")
                yield code.put("range of a list", node, code.source(bound))


def _is_plain_value(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (str, int) and bool(node.value)


RULES = (
    return_in_loop,
    half_comparison,
    missing_import,
    print_for_return,
    input_as_text,
    result_of_none,
    result_unused,
    never_called,
    changed_while_looping,
    shadowed_builtin,
    kept_between_calls,
    wrong_thing_looped_over,
)
