"""Edits that move, drop or reshape statements."""

import ast
from collections.abc import Iterator

from grader.engine.guest.search.code import JUMPS, LOOPS, Code, Edit, names_in
from grader.engine.guest.search.variables import Variables

COMPOUND = (ast.For, ast.While, ast.If)
MOST_MOVED = 3  # statements that change their indentation together


def dropped(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Take out a statement, a branch, or the test around some statements."""
    if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef | ast.ClassDef):
        return
    line, block = (node.lineno,), code.block(node)
    if code.stands_alone(node):
        rest = f"{code.indent(node)}pass\n" if len(block) == 1 else ""
        if not isinstance(node, ast.Pass) and not (rest and _is_whole_branch(node, code)):
            kind = "stops too soon" if isinstance(node, JUMPS) else "a line too many"
            yield Edit(kind, line, ((*code.extent(node), rest),))
    if not isinstance(node, ast.If):
        return
    if code.is_elif(node):
        yield Edit("a branch too many", line, ((*code.extent(node, node.body[-1]), ""),))
    elif node.orelse and code.is_elif(following := node.orelse[0]):
        removal = (code.span(node)[0], code.span(following)[0] + len("el"), "")
        yield Edit("a branch too many", line, (removal,))
    elif all(map(code.stands_alone, node.body)):
        body = code.moved(node.body, code.indent(node))
        yield Edit("a test too many", line, ((*code.extent(node), body),))
    if node.orelse and not code.is_elif(node.orelse[0]):
        removal = (code.extent(node.body[-1])[1], code.extent(node)[1], "")
        yield Edit("a branch too many", (node.orelse[0].lineno,), (removal,))
        if code.stands_alone(node.orelse[0]):
            always = (*removal[:2], code.moved(node.orelse, code.indent(node)))
            yield Edit("belongs outside the if", (node.orelse[0].lineno,), (always,))


def outdented(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Move statements out of a loop or an `if`, to just after it or just before it."""
    if not isinstance(node, ast.stmt) or not code.stands_alone(node):
        return
    block = code.block(node)
    tail = block[block.index(node) :]
    holders = [a for a in code.ancestors(node) if isinstance(a, COMPOUND) and not code.is_elif(a)]
    for holder in holders[:2]:
        indent, (start, end) = code.indent(holder), code.extent(holder)
        in_loop = isinstance(holder, LOOPS)
        kind = "belongs after the loop" if in_loop else "belongs outside the if"
        for moved in ([node], tail) if len(tail) <= MOST_MOVED else ([node],):
            if len(moved) < len(block):
                splices = (
                    (*code.extent(node, moved[-1]), ""),
                    (end, end, code.moved(moved, indent)),
                )
                yield Edit(kind, (node.lineno,), splices)
        if in_loop and len(block) > 1 and isinstance(node, ast.Assign):
            splices = ((start, start, code.moved([node], indent)), (*code.extent(node), ""))
            yield Edit("belongs before the loop", (node.lineno,), splices)


def indented(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Move a statement into the loop or `if` before it, or an assignment into a later loop."""
    if (
        not isinstance(node, ast.stmt)
        or isinstance(node, ast.Return)
        or not code.stands_alone(node)
    ):
        return
    block = code.block(node)
    place = block.index(node)
    earlier = block[place - 1] if place else None
    while isinstance(earlier, COMPOUND) and code.stands_alone(earlier.body[-1]):
        end = code.extent(earlier.body[-1])[1]
        moved = code.moved([node], code.indent(earlier.body[-1]))
        kind = "belongs inside the loop" if isinstance(earlier, LOOPS) else "belongs inside the if"
        if isinstance(earlier, LOOPS) and _only_overwrites(node, earlier):
            kind = "needs a turn"
        yield Edit(kind, (node.lineno,), ((end, end, moved), (*code.extent(node), "")))
        earlier = earlier.body[-1]
    if isinstance(node, ast.Assign) and len(block) > 1:
        for loop in block[place + 1 :]:
            if isinstance(loop, LOOPS) and code.stands_alone(loop.body[0]):
                splices = ((*code.extent(node), ""), code.before(loop.body[0], code.source(node)))
                is_stale = not _changed_in(loop).isdisjoint(names_in(node))
                kind = "is not set afresh" if is_stale else "needs a turn"
                yield Edit(kind, (node.lineno,), splices, code.source(node.targets[0]))


def reordered(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Exchange a statement with the next, or move the last of a loop's to its start."""
    if not isinstance(node, ast.stmt) or not code.stands_alone(node):
        return
    block = code.block(node)
    following = block[block.index(node) + 1 :]
    if following and code.stands_alone(other := following[0]):
        if set(names_in(node)) & set(names_in(other)) or isinstance(node, JUMPS):
            first, second = code.extent(node), code.extent(other)
            splices = ((*first, code.text[slice(*second)]), (*second, code.text[slice(*first)]))
            yield Edit("lines in the wrong order", (node.lineno,), splices)
        match node, other:
            case ast.Assign(targets=[a], value=b), ast.Assign(targets=[c], value=d):
                a_, b_, c_, d_ = map(code.source, (a, b, c, d))
                if b_ == c_ or a_ in names_in(d):
                    both = f"{code.indent(node)}{a_}, {c_} = {b_}, {d_}\n"
                    splice = (*code.extent(node, other), both)
                    yield Edit("overwritten before it is used", (node.lineno,), (splice,), a_)
    if len(block) > 2 and isinstance(code.parents[node], LOOPS) and code.stands_alone(block[0]):
        text = code.text[slice(*code.extent(node))]
        at = code.extent(block[-1])[1] if node is block[0] else code.extent(block[0])[0]
        yield Edit(
            "lines in the wrong order", (node.lineno,), ((*code.extent(node), ""), (at, at, text))
        )


def keywords(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Try `elif` for `if`, `while` for `if`, `continue` for `break`, and the like."""
    match node:
        case ast.If():
            start = code.span(node)[0]
            line, block = (node.lineno,), code.block(node)
            if not code.is_elif(node):
                earlier = block[: block.index(node)]
                if earlier and isinstance(earlier[-1], ast.If):
                    yield Edit("if for elif", line, ((start, start, "el"),), family="all")
                if not node.orelse:
                    yield Edit("if for while", line, ((start, start + 2, "while"),))
                return
            yield Edit("elif for if", line, ((start, start + 2, ""),), family="all")
            if not node.orelse:
                colon = code.text.index(":", code.span(node.test)[1])
                yield Edit("a case is left out", line, ((start, colon, "else"),))
        case ast.While(orelse=[]):
            start = code.span(node)[0]
            yield Edit("while for if", (node.lineno,), ((start, start + 5, "if"),))
        case ast.Break():
            yield code.put("stops too soon", node, "continue")
        case ast.Continue() | ast.Pass() if code.loop(node):
            yield code.put("goes on too long", node, "break")
            if isinstance(node, ast.Pass):
                yield code.put("pass for continue", node, "continue")


def first_verdict(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Where a loop returns the first item's True or False, let one of the two wait for the rest."""
    if not isinstance(node, ast.Return) or not isinstance(node.value, ast.Call | ast.Compare):
        return
    if (loop := code.loop(node)) and code.stands_alone(node):
        for test, early in (
            (code.source(node.value), True),
            (f"not {code.operand(node.value)}", False),
        ):
            new = f"if {test}:\n{code.indent(node)}{code.step}return {early}"
            splices = ((*code.span(node), new), code.after(loop, f"return {not early}"))
            yield Edit("returns too soon", (node.lineno,), splices)


def branches(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Test the branches of an `if` in another order."""
    if not isinstance(node, ast.If) or code.is_elif(node):
        return
    chain = [node]
    while chain[-1].orelse and code.is_elif(following := chain[-1].orelse[0]):
        assert isinstance(following, ast.If)
        chain.append(following)
    # From just after each keyword to the end of its body.
    spans = [
        (code.text.index("if", code.span(n)[0]) + 2, code.extent(n.body[-1])[1]) for n in chain
    ]
    texts = [code.text[start:end] for start, end in spans]
    orders = [texts[::-1], [texts[-1], *texts[:-1]]]
    orders += [[*texts[:n], texts[n + 1], texts[n], *texts[n + 2 :]] for n in range(len(texts) - 1)]
    for order in orders:
        splices = tuple((*span, text) for span, text in zip(spans, order, strict=True))
        yield Edit("branches in the wrong order", (node.lineno,), splices)


def _only_overwrites(node: ast.stmt, loop: ast.stmt) -> bool:
    """Say whether the statement, were it in the loop, would leave just what its last turn did."""
    if not isinstance(node, ast.Assign):
        return False
    whole, *positions = names_in(node.targets[0]) or [""]
    is_used = whole in names_in(loop) or whole in names_in(node.value)
    return not is_used and _changed_in(loop).isdisjoint(positions)


def _changed_in(loop: ast.stmt) -> set[str]:
    """Return the names that the loop assigns, or may change through an item or a method."""
    names = set()
    for node in ast.walk(loop):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store() | ast.Del())
                | ast.Attribute(value=ast.Name(id=name))
            ):
                names.add(name)
    return names


def _is_whole_branch(node: ast.stmt, code: Code) -> bool:
    """Say whether an edit that drops the `if` or `else` around the statement does as well."""
    holder = code.parents[node]
    return isinstance(holder, ast.If) and (not holder.orelse or node in holder.orelse)


RULES = (dropped, outdented, indented, reordered, keywords, first_verdict, branches)
