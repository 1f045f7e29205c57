"""Edits that add a statement which the student left out."""

import ast
from collections.abc import Iterator

from grader.engine.guest.search.code import (
    JUMPS,
    LOOPS,
    Code,
    Edit,
    always_leaves,
    body_of,
    called,
    names_in,
)
from grader.engine.guest.search.rules.operands import plain_results, possible_results
from grader.engine.guest.search.variables import NUMBERS, SIZED, Variables

# The test for each special case, and the words for it. The narrowest comes first.
SHORT = (("len({}) == 0", "`{}` is empty"), ("len({}) < 2", "`{}` has fewer than two items"))
SMALL = (
    ("{} == 0", "`{}` is 0"),
    ("{} == 1", "`{}` is 1"),
    ("{} == 2", "`{}` is 2"),
    ("{} < 0", "`{}` is negative"),
    ("{} <= 0", "`{}` is 0 or less"),
    ("{} < 2", "`{}` is less than 2"),
)
PREPARATIONS = {
    "int": (("negatives are not allowed for", "abs({})"),),
    "str": (
        ("capitals are not allowed for", "{}.lower()"),
        ("spaces are not allowed for", '{}.replace(" ", "")'),
    ),
    "list": (
        ("changes the original", "list({})"),
        ("repeats are not allowed for", "list(set({}))"),
        ("not in order", "sorted({})"),
    ),
    "tuple": (("the wrong type", "list({})"),),
}


def special_cases(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Answer at once for an empty or very small argument, or for a variable that came out so."""
    if not isinstance(node, ast.FunctionDef):
        return
    body, parameters = body_of(node), [argument.arg for argument in node.args.args]
    places = [(name, body[0]) for name in parameters]
    places += [(name, each) for each in body[1:] for name in _at_risk(each, code, variables)]
    returned = variables.types(f"{node.name}()")
    answers = plain_results(node, code, variables)
    answers += [name for name in parameters if variables.types(name) & returned]
    for name, statement in places:
        types = variables.types(name)
        small = SMALL if statement is body[0] else SMALL[:1]
        tests = SHORT if types & SIZED else small if types & NUMBERS else ()
        for test, words in tests if code.stands_alone(statement) else ():
            kind = "the empty case" if test == SHORT[0][0] else "a special case"
            line = node.lineno if statement is body[0] else statement.lineno
            for answer in answers:
                guard = code.before(
                    statement, f"if {test.format(name)}:", f"{code.step}return {answer}"
                )
                yield Edit(kind, (line,), (guard,), words.format(name))


def preparations(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Copy or tidy an argument before it is used."""
    if isinstance(node, ast.FunctionDef) and code.stands_alone(first := body_of(node)[0]):
        for name in (argument.arg for argument in node.args.args):
            for type_name in sorted(variables.types(name)):
                for kind, form in PREPARATIONS.get(type_name, ()):
                    splice = code.before(first, f"{name} = {form.format(name)}")
                    yield Edit(kind, (node.lineno,), (splice,), name)


def final_return(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Return something where the function would run off its end."""
    if not isinstance(node, ast.FunctionDef) or always_leaves(node.body):
        return
    last = node.body[-1]
    if code.stands_alone(last):
        for value in possible_results(last, code, variables):
            splice = code.after(last, f"return {value}")
            yield Edit("a return is missing", (last.end_lineno or last.lineno,), (splice,))


def first_values(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Give a value before a loop to a variable that only the loop sets."""
    if not isinstance(node, (*LOOPS, ast.If)) or code.loop(node) or not code.stands_alone(node):
        return
    earlier = variables.near(node, node.lineno - 1)
    for name in names_in(node):
        used = next(n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id == name)
        if name in earlier or not (variables.is_local(name, node) or variables.is_unknown(used)):
            continue
        if isinstance(node, ast.For) and name in names_in(node.target):
            continue
        for value in ("0", "[]", '""', "False", "True", "1"):
            splice = code.before(node, f"{name} = {value}")
            yield Edit("has no first value", (node.lineno,), (splice,), name)


def loop_steps(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Move a `while` loop on, where a turn can end without doing so."""
    if not isinstance(node, ast.stmt) or not code.stands_alone(node):
        return
    loop = code.loop(node)
    if not isinstance(loop, ast.While) or node is not code.block(node)[-1]:
        return
    counters = [name for name in names_in(loop.test) if variables.types(name) & NUMBERS]
    for step in (f"{name} {sign}= 1" for name in counters for sign in "+-"):
        if isinstance(node, ast.Continue):
            yield Edit("the loop does not move on", (node.lineno,), (code.before(node, step),))
        elif not isinstance(node, JUMPS):
            yield Edit("the loop does not move on", (loop.lineno,), (code.after(node, step),))


def stale_values(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Give the present item to a variable that a loop reads, as the one before, but never sets."""
    if not isinstance(node, ast.For) or not code.stands_alone(last := node.body[-1]):
        return
    inside = [each for statement in node.body for each in ast.walk(statement)]
    changed = [n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    item = code.source(node.target)
    items = [n for n in inside if isinstance(n, ast.Subscript) and code.source(n.slice) == item]
    block = code.block(node)
    for earlier in block[: block.index(node)]:
        match earlier:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Subscript() | ast.Constant()):
                if name in names_in(node) and name not in changed:
                    splice = code.after(
                        last, f"{name} = {code.source(items[0]) if items else item}"
                    )
                    yield Edit("is never brought up to date", (earlier.lineno,), (splice,), name)


def branch_endings(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Leave a loop once a branch has been taken, or add the `else` that a test in a loop lacks."""
    if not isinstance(node, ast.If) or not (loop := code.loop(node)):
        return
    for block in (node.body, node.orelse):
        if block and code.stands_alone(block[-1]) and not isinstance(block[-1], JUMPS):
            yield Edit("goes on too long", (block[-1].lineno,), (code.after(block[-1], "break"),))
    if node.orelse:
        return
    steps = [f"{name} = {value}" for name, value in _first_values(loop, code)]
    if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name):
        steps += _ways_to_keep(loop.target.id, node, variables)
    for step in steps:
        splice = code.after(node, "else:", code.step + step)
        yield Edit("a case is left out", (node.lineno,), (splice,))


def nothing_found(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Keep the item for which a searching loop found no place."""
    if not isinstance(node, LOOPS) or node.orelse or not code.stands_alone(node):
        return
    if any(isinstance(each, ast.Break) and code.loop(each) is node for each in ast.walk(node)):
        for item in variables.near(node, node.lineno - 1)[-3:]:
            for step in _ways_to_keep(item, node, variables):
                splice = code.after(node, "else:", code.step + step)
                yield Edit("nothing found is not allowed for", (node.lineno,), (splice,))


def last_run(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Repeat after a loop what a branch in it does when a run of items ends."""
    match node:
        case ast.If(orelse=[]):
            pass
        case ast.Expr(value=call) | ast.Assign(value=call) if called(call) in ("append", "max"):
            pass
        case _:
            return
    if (loop := code.loop(node)) and code.parents[node] is not loop and code.stands_alone(node):
        end = code.extent(loop)[1]
        splice = (end, end, code.moved([node], code.indent(loop)))
        yield Edit("the last one is left out", (node.lineno,), (splice,))


def used_items(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Take out of one list the item that a loop has just put in another."""
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append"), args=[item])):
            if code.loop(node) and code.stands_alone(node):
                for name in variables.having({"list"}, node):
                    splice = code.after(node, f"{name}.remove({code.source(item)})")
                    yield Edit("is used again", (node.lineno,), (splice,), name)


def _ways_to_keep(item: str, node: ast.stmt, variables: Variables) -> list[str]:
    """Return a statement for each list or text that the node uses, which adds the item to it."""
    used = [name for name in names_in(node) if name != item]
    appends = [f"{name}.append({item})" for name in used if "list" in variables.types(name)]
    return appends + [f"{name} += {item}" for name in used if "str" in variables.types(name)]


def _first_values(loop: ast.stmt, code: Code) -> Iterator[tuple[str, str]]:
    block = code.block(loop)
    for statement in block[: block.index(loop)]:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant() as value):
                yield name, code.source(value)


def _at_risk(statement: ast.stmt, code: Code, variables: Variables) -> list[str]:
    """Return the variables that must not be empty, or zero, when the statement runs."""
    found = []
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant() | ast.UnaryOp()):
                found.append(name)
            case ast.Call(func=ast.Name(id="min" | "max"), args=[ast.Name(id=name)]):
                found.append(name)
            case ast.BinOp(op=ast.Div() | ast.FloorDiv(), right=divisor):
                found += names_in(divisor)
    earlier = variables.near(statement, statement.lineno - 1)
    return [name for name in dict.fromkeys(found) if name in earlier]


RULES = (
    final_return,
    preparations,
    special_cases,
    first_values,
    loop_steps,
    stale_values,
    branch_endings,
    nothing_found,
    last_run,
    used_items,
)
