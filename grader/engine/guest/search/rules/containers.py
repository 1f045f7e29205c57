"""Edits to the ways in which lists and dictionaries are filled and read."""

import ast
from collections.abc import Iterator

from grader.engine.guest.search.code import Code, Edit, called, names_in
from grader.engine.guest.search.rules.operands import plain_results
from grader.engine.guest.search.variables import Variables

POSITION = "position"  # the name of a counter that an edit brings in


def missing_keys(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Allow for a key that a dictionary does not have yet."""
    if not isinstance(node, ast.Subscript) or "dict" not in variables.type_of(node.value):
        return
    kind, parent = "a key may be missing", code.parents[node]
    whole, key = code.source(node.value), code.source(node.slice)
    if (
        isinstance(parent, ast.AugAssign)
        and isinstance(parent.op, ast.Add)
        and node is parent.target
    ):
        total = f"{whole}.get({key}, 0) + {code.source(parent.value)}"
        yield code.put(kind, parent, f"{code.source(node)} = {total}", whole, "all")
    elif isinstance(parent, ast.Attribute) and parent.attr == "append":
        yield code.put(kind, node, f"{whole}.setdefault({key}, [])", whole, "all")
    elif isinstance(node.ctx, ast.Load):
        for default in (", 0", "", f", {key}"):
            yield code.put(kind, node, f"{whole}.get({key}{default})", whole, f"get{default}")


def list_building(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Mend `xs[i] = x` where the list is too short, and `xs.clear()` where it is still needed."""
    match node:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))], value=value):
            if "list" in variables.types(name) and code.loop(node):
                new = f"{name}.append({code.source(value)})"
                yield code.put("assigns past the end", node, new, name, "all")
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="clear")):
            if "list" in variables.types(name) and isinstance(code.parents[node], ast.Expr):
                yield code.put("changes the original", node, f"{name} = []", name)


def first_copies(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Count a loop's turns, where it looks its own item up with `index`."""
    if not isinstance(node, ast.For) or POSITION in names_in(code.scope(node)):
        return
    item = code.source(node.target)
    lookups = [
        each
        for each in ast.walk(node)
        if isinstance(each, ast.Call) and called(each) in ("index", "find")
        if list(map(code.source, each.args)) == [item]
    ]
    if lookups and isinstance(node.target, ast.Name):
        splices = (
            (*code.span(node.target), f"{POSITION}, {item}"),
            (*code.span(node.iter), f"enumerate({code.source(node.iter)})"),
            *((*code.span(each), POSITION) for each in lookups),
        )
        yield Edit("finds the first copy", (lookups[0].lineno,), splices, called(lookups[0]))


def leftovers(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Keep the group that a loop was still filling when it ended."""
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append"), args=[ast.Name(id=name)])):
            loop = code.loop(node)
            if loop and code.parents[node] is not loop and variables.types(name) & {"list", "str"}:
                splice = code.after(loop, f"if {name}:", code.step + code.source(node))
                yield Edit("the last one is left out", (node.lineno,), (splice,))


def empty_pops(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Leave a loop, or the function, before taking from a list that has run out."""
    if not isinstance(node, ast.Attribute) or node.attr != "pop" or not code.loop(node):
        return
    statement = next(each for each in code.ancestors(node) if isinstance(each, ast.stmt))
    function, name = code.scope(node), code.source(node.value)
    if function is not code.tree and code.stands_alone(statement):
        answers = [f"return {answer}" for answer in plain_results(function, code, variables)]
        for way_out in ("break", "continue", *answers):
            splice = code.before(statement, f"if not {name}:", code.step + way_out)
            yield Edit("the empty case", (node.lineno,), (splice,), f"`{name}` is empty")


RULES = (missing_keys, list_building, first_copies, leftovers, empty_pops)
