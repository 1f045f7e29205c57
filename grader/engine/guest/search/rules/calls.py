"""Edits to calls: another function, other arguments, or a conversion more or less."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches

from grader.engine.guest.search.code import Code, Edit, called, plus
from grader.engine.guest.search.rules.classics import IN_PLACE
from grader.engine.guest.search.variables import NUMBERS, SEQUENCES, SIZED, Variables

CONFUSED = (
    ("min", "max"),
    ("any", "all"),
    ("sum", "len"),
    ("int", "float", "round"),
    ("floor", "ceil"),
    ("list", "tuple", "sorted"),
    ("set", "list"),
    ("append", "extend"),
    ("add", "append"),
    ("remove", "pop"),
    ("sort", "reverse"),
    ("index", "find", "count"),
    ("lower", "upper"),
    ("islower", "isupper", "isalpha"),
    ("isalpha", "isalnum", "isdigit"),
    ("startswith", "endswith"),
    ("keys", "values", "items"),
)
ORDERING = ("sort", "sorted", "min", "max")
# What a value of each type may have needed doing to it, and the kind of mistake that leaves it out.
CONVERSIONS = {
    "str": (
        ("text where a number is needed", "int({})"),
        ("text where a number is needed", "float({})"),
        ("capitals are not allowed for", "{}.lower()"),
        ("capitals are not allowed for", "{}.upper()"),
    ),
    "int": (
        ("negatives are not allowed for", "abs({})"),
        ("a number where text is needed", "str({})"),
    ),
    "float": (("not a whole number", "int({})"), ("not a whole number", "round({})")),
    "list": (
        ("not in order", "sorted({})"),
        ("back to front", "{}[::-1]"),
        ("repeats are not allowed for", "set({})"),
    ),
    "set": (("not in order", "sorted({})"), ("the wrong type", "list({})")),
    "tuple": (("the wrong type", "list({})"),),
}


def functions(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Call a function that is often confused with this one, or do without the call."""
    if not isinstance(node, ast.Call) or not (name := called(node)):
        return
    end = code.span(node.func)[1]
    others = [other for group in CONFUSED if name in group for other in group]
    if name in variables.outer:
        others += [other for other, assignment in variables.outer.items() if not assignment][:8]
    for other in others:
        splice = (end - len(name), end, other)
        yield Edit("the wrong function", (node.lineno,), (splice,), name, f"{name} {other}")
    if isinstance(node.func, ast.Attribute):
        owner = node.func.value
        if not isinstance(code.parents[node], ast.Expr):
            yield code.put("a call too many", node, code.source(owner), name, name)
        elif name in ("sort", "reverse") and isinstance(owner, ast.Name):
            arguments = ", ".join([owner.id, *map(code.source, node.keywords)])
            new = f"sorted({arguments})" if name == "sort" else f"{owner.id}[::-1]"
            yield code.put("changes the original", node, f"{owner.id} = {new}", owner.id)
    elif node.args and name not in ("print", "input", "range"):
        is_argument = isinstance(code.parents[node], ast.Call | ast.Return | ast.Assign)
        inner = code.source(node.args[0]) if is_argument else code.operand(node.args[0])
        yield code.put("a call too many", node, inner, name, name)
    if isinstance(node.func, ast.Name) and variables.types(name) & {*SEQUENCES, "dict"}:
        inside = ", ".join(map(code.source, node.args))
        yield code.put("the wrong brackets", node, f"{name}[{inside}]", family="all")


def misspelt_methods(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Try the methods whose names are like one that the value does not have."""
    if not isinstance(node, ast.Attribute):
        return
    for type_name in sorted(variables.type_of(node.value) & SIZED):
        methods = dir(getattr(builtins, type_name))
        if node.attr not in methods:
            end = code.span(node)[1]
            for method in get_close_matches(node.attr, methods, 2):
                splice = (end - len(node.attr), end, method)
                yield Edit("no such method", (node.lineno,), (splice,), node.attr, method)


def arguments(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Give a call other arguments."""
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Attribute):
        new = f"{code.source(node.value)}({code.source(node.slice)})"
        yield code.put("the wrong brackets", node, new, family="all")
    if not isinstance(node, ast.Call) or (name := called(node)) in ("print", "input"):
        return
    given = [code.source(argument) for argument in (*node.args, *node.keywords)]

    def call(kind: str, *new: str) -> Edit:
        return code.put(kind, node, f"{code.source(node.func)}({', '.join(new)})", name)

    if len(node.args) > 1:
        yield call("the wrong order", given[1], given[0], *given[2:])
    for n in range(len(given)) if len(given) > 1 or name in ("split", "pop", "sort") else ():
        is_direction = given[n].startswith("reverse")
        yield call(
            "back to front" if is_direction else "the wrong arguments", *given[:n], *given[n + 1 :]
        )
    if name in ("sort", "sorted") and "reverse" not in [keyword.arg for keyword in node.keywords]:
        yield call("back to front", *given, "reverse=True")
    if name in ORDERING and "key" not in [keyword.arg for keyword in node.keywords]:
        whole = node.args[0] if node.args else getattr(node.func, "value", node)
        items = variables.item_types(whole)
        keys = ("lambda item: item[1]", "lambda item: item[0]") if items & {"tuple", "list"} else ()
        for key in ("len",) if "str" in items else keys:
            yield call("compares the wrong part", *given, f"key={key}")
    match name, given:
        case "range", [end]:
            yield call("starts in the wrong place", "1", end)
            yield call("starts in the wrong place", "2", end)
            yield call("off by one", "1", plus(end, 1))
            yield call("goes the wrong way", plus(end, -1), "-1", "-1")
        case "range", [start, end]:
            yield call("goes the wrong way", start, end, "-1")
            yield call("goes the wrong way", plus(end, -1), plus(start, -1), "-1")
        case "pop", []:
            yield call("the wrong end", "0")
        case "append", [item]:
            owner = code.source(getattr(node.func, "value", node))
            yield code.put("the wrong end", node, f"{owner}.insert(0, {item})")
        case "insert", [_, item]:
            owner = code.source(getattr(node.func, "value", node))
            yield code.put("the wrong end", node, f"{owner}.append({item})")
    if name in variables.outer:
        for extra in variables.near(node)[:4]:
            yield call("the wrong arguments", *given, extra)


def conversions(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Convert a value before it is used."""
    parent = code.parents[node]
    if not isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.BinOp | ast.ListComp):
        return
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) or isinstance(parent, ast.Expr):
        return
    if (isinstance(parent, ast.Subscript) and node is parent.value) or called(parent) == "len":
        return
    if isinstance(parent, ast.Attribute) and parent.attr in IN_PLACE | {"pop"}:
        return  # the method would change a copy
    types, source = variables.type_of(node), code.source(node)
    is_result = isinstance(parent, ast.Return)
    if any(isinstance(part, ast.Div | ast.Pow) for part in ast.walk(node)):
        types |= {"float"}
    elif types <= NUMBERS and not is_result and not isinstance(parent, ast.Call | ast.AugAssign):
        types &= {"float"} if variables.type_of(parent) <= NUMBERS else NUMBERS
    for name in sorted(types):
        for kind, form in CONVERSIONS.get(name, ()):
            if not _could_matter(form, node, code, variables):
                continue
            inner = code.operand(node) if form[0] == "{" else source
            yield code.put(kind, node, form.format(inner), source, form + source)
    if "list" in types and isinstance(node, ast.Name) and isinstance(parent, ast.Assign):
        yield code.put("not a copy", node, f"list({source})", source)
    if "list" in types and called(parent) in ("append", "extend"):
        yield code.put("not a copy", node, f"list({source})", source)
    if is_result and "list" in types:
        yield code.put("the wrong type", node, f'"".join({source})', source)
    if is_result and types & NUMBERS:
        yield code.put("the wrong type", node, f"bool({source})", source)


def _could_matter(form: str, node: ast.AST, code: Code, variables: Variables) -> bool:
    """Refuse to convert twice, or to switch a test off by making its two sides unlike."""
    parent = code.parents[node]
    if form == f"{called(parent)}({{}})":
        return False
    if form == "{}.upper()" and isinstance(parent, ast.Call | ast.Compare):
        texts = (each.value for each in code.nodes if isinstance(each, ast.Constant))
        return called(parent) == "print" or any(isinstance(t, str) and t.isupper() for t in texts)
    made = {"str({})": {"str"}, "int({})": NUMBERS, "float({})": NUMBERS, "set({})": {"set"}}
    if form not in made or not isinstance(parent, ast.Compare):
        return True
    other = parent.comparators[0] if node is parent.left else parent.left
    return bool((variables.type_of(other) | variables.item_types(other)) & made[form])


def items_for_lists(node: ast.AST, code: Code, variables: Variables) -> Iterator[Edit]:
    """Mend `xs += x`, where `x` is one item, and `xs.append([x])`."""
    match node:
        case (
            ast.AugAssign(target=a, op=ast.Add(), value=b)
            | ast.BinOp(left=a, op=ast.Add(), right=b)
        ):
            for side, other in ((a, b), (b, a)):
                types = variables.type_of(side)
                if types & {"list", "tuple"} and not isinstance(
                    getattr(other, "ctx", None), ast.Store
                ):
                    form = "[{}]" if "list" in types else "({},)"
                    is_list = variables.type_of(other) & {"list", "tuple"}
                    kind = "a list is spread out" if is_list else "an item for a list"
                    source = code.source(other)
                    yield code.put(kind, other, form.format(source), source)
        case ast.List(elts=[item], ctx=ast.Load()) | ast.Tuple(elts=[item], ctx=ast.Load()):
            yield code.put("a list for an item", node, code.operand(item))


RULES = (functions, misspelt_methods, arguments, conversions, items_for_lists)
