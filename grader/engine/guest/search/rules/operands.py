"""Edits to the values in an expression: constants, variables, positions and results."""

import ast
from collections.abc import Iterator

from grader.engine.guest.search.code import LOOPS, Code, Edit, called, names_in, plus
from grader.engine.guest.search.variables import NUMBERS, SEQUENCES, SIZED, Variables, alike

WORDS = {"true": "True", "false": "False", "none": "None", "null": "None"}
TAKES_POSITIONS = ("range", "insert", "pop", "append")


def constants(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Try the constants that are near this one."""
    if not isinstance(node, ast.Constant) or called(code.parents[node]) == "input":
        return
    value, typed = node.value, code.source(node)
    if isinstance(value, bool):
        yield code.put("True for False", node, str(not value), family="all")
    elif isinstance(value, int | float):
        parent = code.parents[node]
        match parent:
            case ast.BinOp(op=ast.Add() | ast.Sub()) if node is parent.right and value == 1:
                yield code.put("off by one", parent, code.source(parent.left), family="no one")
                yield code.put("off by one", node, "2")
                return
        is_end = (
            isinstance(parent, ast.Call) and called(parent) == "range" and node in parent.args[1:2]
        )
        for step in (1, -1):
            family = f"{'end' if is_end else value} {step}"
            yield code.put("off by one", node, repr(value + step), family=family if is_end else "")
            # The same number in several places stands for something, and is no mere bound.
            yield code.put("the wrong number", node, repr(value + step), family=family)
        for other in (0, 1, 2, -value):
            yield code.put("the wrong number", node, repr(other), family=f"{value} {other}")
    elif isinstance(value, str):
        if value.lower() in WORDS or value.isdecimal():
            new = WORDS.get(value.lower(), value)
            yield code.put("quotes around a value", node, new, typed, "all")
        for change in (str.lower, str.upper, str.title):
            yield code.put("the wrong capitals", node, change(typed), family=change.__name__)
        yield code.put("the wrong text", node, '""' if value else '" "')
        if isinstance(code.parents[node], ast.Return | ast.Assign | ast.IfExp):
            for text in _texts(code)[:6]:
                yield code.put("the wrong text", node, text)


def names(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Try another variable."""
    if not isinstance(node, ast.Name) or node.id == "self":
        return
    parent, name = code.parents[node], node.id
    is_callee = isinstance(parent, ast.Call) and node is parent.func
    if variables.is_unknown(node):
        for other in variables.outer if is_callee else variables.near(node):
            yield code.put("an unknown name", node, other, name, f"{name} {other}")
        if name.lower() in WORDS:
            yield code.put("an unknown name", node, WORDS[name.lower()], name, "word")
        yield code.put("text without quotes", node, f'"{name}"', name, "all")
        if "self" in names_in(code.scope(node)):
            yield code.put("self is missing", node, f"self.{name}", name, "all")
    elif (not is_callee and not isinstance(parent, ast.For | ast.Tuple)) or isinstance(
        node.ctx, ast.Load
    ):
        loop = code.loop(node)
        for other in () if is_callee else variables.near(node, loop.end_lineno if loop else None):
            if alike(variables.types(name), variables.types(other)):
                family = "" if variables.is_local(name, node) else f"{name} {other}"
                yield code.put("the wrong variable", node, other, name, family)
        if isinstance(node.ctx, ast.Store) and "self" in variables.near(node) + names_in(
            code.scope(node)
        ):
            yield code.put("self is missing", node, f"self.{name}", name, "all")


def positions(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Mend a mix-up of an item, its position, a part of it and the length of the whole."""
    parent = code.parents[node]
    if not isinstance(node, ast.Name | ast.Subscript) or not isinstance(node.ctx, ast.Load):
        return
    types, source = variables.type_of(node), code.source(node)
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
        yield code.put("an item for its position", node, code.operand(node.slice), family=source)
        yield code.put("a part for the whole", node, code.source(node.value), source, source)
    if (isinstance(parent, ast.Subscript) and node is parent.value) or isinstance(
        parent, ast.Attribute
    ):
        return
    if types & {"tuple", "list"} and called(parent) != "len":
        for index in (0, 1, -1) if "list" in types else (0, 1):
            yield code.put("the whole for a part", node, f"{source}[{index}]", source)
    if types & SIZED and isinstance(parent, ast.Compare | ast.BinOp | ast.Return):
        yield code.put("a list for its length", node, f"len({source})", source, source)
    if isinstance(node, ast.Name) and _is_loop_variable(node, code):
        for whole in variables.having({*SEQUENCES, "dict"}, node):
            if whole != source and not isinstance(parent, ast.Subscript):
                new = f"{whole}[{source}]"
                yield code.put("a position for its item", node, new, source, new)
                yield code.put("an item for its position", node, f"{whole}.index({source})")


def parts_compared(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Compare one part of two tuples, and not the whole of them."""
    match node:
        case ast.Compare(left=left, comparators=[right]):
            if all(variables.type_of(side) & {"tuple", "list"} for side in (left, right)):
                for index in ("[1]", "[0]"):
                    ends = (code.span(side)[1] for side in (left, right))
                    splices = tuple((end, end, index) for end in ends)
                    yield Edit("compares the wrong part", (node.lineno,), splices, family=index)


def bounds(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Add or take one where a number is a position, a limit or a result."""
    parent = code.parents[node]
    if isinstance(node, ast.Slice):
        ends = [code.source(end) if end else "" for end in (node.lower, node.upper)]
        step = f":{code.source(node.step)}" if node.step else ""
        for lower, upper in (ends[::-1], ("", ends[1]), (ends[0], ""), ("1", ends[1])):
            yield code.put("the wrong slice", node, f"{lower}:{upper}{step}")
    if isinstance(node, ast.For) and variables.type_of(node.iter) & SEQUENCES:
        for part in ("[1:]", "[:-1]"):
            yield code.put("one item too many", node.iter, code.operand(node.iter) + part)
    if not isinstance(node, ast.Name | ast.Call | ast.BinOp) or variables.type_of(node) - NUMBERS:
        return
    is_position = isinstance(parent, ast.Slice) or node is getattr(parent, "slice", None)
    is_argument = called(parent) in TAKES_POSITIONS and node is not getattr(parent, "func", None)
    is_value = isinstance(parent, ast.Return | ast.Compare | ast.Assign) and variables.type_of(node)
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    if is_position or is_argument or is_value or called(node) == "len":
        source = code.source(node)
        for one in (1, -1):
            yield code.put_loose("off by one", node, plus(source, one), family=f"{source}{one}")
    if is_position:
        for whole in variables.having(SEQUENCES, node)[:3]:
            new = f"{code.operand(node)} % len({whole})"
            yield code.put("does not wrap round", node, new)


def starting_values(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Start a variable that a later loop uses with another value."""
    if not isinstance(node, ast.Assign) or not isinstance(target := node.targets[0], ast.Name):
        return
    block, types = code.block(node), variables.type_of(node.value) | variables.type_of(target)
    later = block[block.index(node) + 1 :]
    if not any(isinstance(each, LOOPS) and target.id in names_in(each) for each in later):
        return
    lists = [name for name in variables.having(SEQUENCES, node) if name != target.id]
    values = [f"{name}[0]" for name in lists]
    if types & NUMBERS:
        values += ["0", "1", 'float("-inf")', 'float("inf")', *(f"len({name})" for name in lists)]
    if types & SIZED:
        values += ["[]", '""', "{}", "0", *(f"{name}[:1]" for name in lists)]
    for value in values:
        yield code.put("the wrong starting value", node.value, value, target.id, value)._replace(
            lines=(node.lineno,)
        )


def results(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Return something else."""
    if not isinstance(node, ast.Return):
        return
    for value in possible_results(node, code, variables):
        yield code.put("returns the wrong thing", node, f"return {value}")
    if getattr(node.value, "value", None) is True and node is code.scope(node).body[-1]:
        for name in variables.having({"int", "list"}, node):
            test = f"len({name})" if "list" in variables.types(name) else name
            yield code.put("returns without looking", node, f"return {test} == 0", name)
    if node.value and variables.type_of(node.value) & SEQUENCES:
        whole, types = code.operand(node.value), variables.type_of(node.value)
        for name in variables.having({"int"}, node)[:3]:
            yield code.put("returns too much", node.value, f"{whole}[:{name}]")
        others = [name for name in variables.having(types, node) if name not in names_in(node)]
        rests = [f"{name}[{n}:]" for name in others for n in _positions_in(name, code)] or others
        for rest in (*rests, " + ".join(rests)) if rests else ():
            yield code.put(
                "leaves something out", node.value, f"{code.source(node.value)} + {rest}"
            )


def possible_results(node: ast.stmt, code: Code, variables: Variables) -> list[str]:
    """Return what the function might return just after a statement."""
    near = variables.near(node, node.end_lineno)
    lengths = [f"len({name})" for name in near if variables.types(name) & SIZED]
    return [*near[::-1], *lengths, *plain_results(code.scope(node), code, variables)]


def plain_results(function: ast.FunctionDef, code: Code, variables: Variables) -> list[str]:
    """Return the usual answers for a special case, of the types that the function returns."""
    usual = {
        "bool": ["False", "True"],
        "int": ["0", "-1", "1"],
        "float": ["0"],
        "list": ["[]"],
        "tuple": ["()"],
        "dict": ["{}"],
        "set": ["set()"],
        "str": ['""', *_texts(code)[:6]],
    }
    types = variables.types(f"{function.name}()")
    values = [v for name, each in usual.items() if name in types or not types for v in each]
    return list(dict.fromkeys([*values, "None", "False", "0"]))


def _texts(code: Code) -> list[str]:
    constants = (node for node in code.nodes if isinstance(node, ast.Constant))
    return list(dict.fromkeys(code.source(c) for c in constants if isinstance(c.value, str)))


def _positions_in(name: str, code: Code) -> list[str]:
    """Return the variables that the list is indexed by."""
    found = [
        node.slice.id
        for node in code.nodes
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Name)
        if code.source(node.value) == name
    ]
    return list(dict.fromkeys(found))


def _is_loop_variable(node: ast.Name, code: Code) -> bool:
    loops = (
        each for each in code.nodes if isinstance(each, ast.For | ast.comprehension | ast.While)
    )
    heads = (loop.test if isinstance(loop, ast.While) else loop.target for loop in loops)
    return any(node.id in names_in(head) for head in heads)


RULES = (starting_values, constants, bounds, parts_compared, names, positions, results)
