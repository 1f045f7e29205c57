"""The first checks of a new exercise, as YAML for the instructor to edit."""

import ast
import textwrap

from grader.spec.models import Target, function_target

# By a parameter's type: small values, then larger ones.
NUMBERS = ("1..20", "21..1000")
VALUES = {
    "bool": ("[true, false]", "[true, false]"),
    "float": ("0.0..10.0", "10.0..1000.0"),
    "list": ("{list: 1..9, size: 1..4}", "{list: -99..99, size: 1..9}"),
    "str": ("{text: abc, size: 1..4}", '{text: "abcAB ", size: 1..12}'),
}
WITH_PARAMETERS = """\
- name: small values
  generate: {{{small}}}
- name: larger values
  hidden: true
  generate: {{{large}}}
"""
A_FEW_CASES = """\
- name: small values
  generate: {{{small}}}
  count: 3
"""
TAKE_A_LIST = {"enumerate", "len", "list", "max", "min", "reversed", "set", "sorted", "sum"}
TURTLE_CALLS = {"forward", "fd", "backward", "back", "goto", "setpos", "circle"}
PLOT_CALLS = {"plot", "bar", "barh", "hist", "scatter", "pie"}
RANDOM_CALLS = {"choice", "choices", "randint", "random", "randrange", "sample", "shuffle"}
SAMPLED = "  sample: 400  # add a check with `dice` or `draws` too, to say what comes up\n"
WITHOUT_PARAMETERS = """\
- name: a typical run
  input: []  # the answers to type
"""
# For a class that has no method yet, and so no state to look at.
BARE_CLASS = """\
- name: a new object
  call: |
    thing = {name}()
    isinstance(thing, {name})  # change this to an attribute, or a method's result
"""


def function_checks(definition: ast.FunctionDef, *, is_slow: bool = False) -> str:
    """Draft the checks of a function, with values that suit its parameters."""
    calls = (node.func for node in ast.walk(definition) if isinstance(node, ast.Call))
    draws = any(ast.unparse(called).rpartition(".")[2] in RANDOM_CALLS for called in calls)
    if not (values := _values(definition)):
        return f"- name: has the right odds\n{SAMPLED}" if draws else WITHOUT_PARAMETERS
    small, large = (_mapping(values, size) for size in (0, 1))
    if draws:
        return A_FEW_CASES.format(small=small) + SAMPLED
    return (A_FEW_CASES if is_slow else WITH_PARAMETERS).format(small=small, large=large)


def picture_key(reference: ast.Module, target: Target) -> str:
    """Draft `turtle` or `plot` for a program or function of the reference that seems to draw."""
    is_program = target.kind == "program"
    own = [n for n in reference.body if isinstance(n, ast.FunctionDef) and n.name == target.name]
    nodes = [node for top in ([reference] if is_program else own) for node in ast.walk(top)]
    called = {ast.unparse(n.func).rpartition(".")[2] for n in nodes if isinstance(n, ast.Call)}
    imports = (n for n in ast.walk(reference) if isinstance(n, ast.Import | ast.ImportFrom))
    imported = " ".join(map(ast.unparse, imports))
    if "turtle" in imported and called & TURTLE_CALLS:
        return f"turtle: {'same' if is_program else 'shape'}\n"
    if ("matplotlib" in imported or "pandas" in imported) and called & PLOT_CALLS:
        return "plot: [data]  # add title and labels, if the description gives them\n"
    return ""


def program_checks() -> str:
    """Draft the checks of a whole program."""
    return f"{WITHOUT_PARAMETERS}  shows: numbers\n"


def class_checks(name: str, methods: list[ast.FunctionDef]) -> str:
    """Draft a check for a new object, and one for each public method.

    Each ends with plain values: an object by itself would be compared by its address in memory.
    """
    constructor = next((method for method in methods if method.name == "__init__"), None)
    given = _values(constructor, skip=1) if constructor else {}
    making = f"thing = {name}({_arguments(constructor, given)})"
    state = _state(methods, constructor)
    checks = [_check("a new object", given, [making, state])] if state else []
    for method in methods:
        if method.name.startswith("_") or method.decorator_list:
            continue
        own = _values(method, skip=1)
        renamed = {f"new_{each}" if each in given else each: own[each] for each in own}
        call = f"thing.{method.name}({_arguments(method, renamed)})"
        if _returns_value(method) or state:
            lines = [making, call] if _returns_value(method) else [making, call, state]
            checks.append(_check(method.name, given | renamed, lines))
    return "".join(checks) or BARE_CLASS.format(name=name)


def _state(methods: list[ast.FunctionDef], constructor: ast.FunctionDef | None) -> str:
    """Return an expression for what an object holds: its text, else its public attributes."""
    if any(m.name in ("__str__", "__repr__") for m in methods):
        return "str(thing)"
    nodes = ast.walk(constructor) if constructor else ()
    names = [n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)]
    return ", ".join(f"thing.{name}" for name in dict.fromkeys(names) if name[0] != "_")


def _check(name: str, values: dict[str, tuple[str, str]], lines: list[str]) -> str:
    generate = f"  generate: {{{_mapping(values, 0)}}}\n" if values else ""
    code = textwrap.indent("\n".join(lines), "    ")
    return f"- name: {name}\n{generate}  call: |\n{code}\n"


def _values(definition: ast.FunctionDef, skip: int = 0) -> dict[str, tuple[str, str]]:
    """Return the values for each parameter that has no default, after the first `skip`."""
    target = function_target(definition)
    nodes = [node for node in ast.walk(definition.args) if isinstance(node, ast.arg)]
    kinds = {n.arg: ast.unparse(n.annotation).partition("[")[0] for n in nodes if n.annotation}
    required = [name for name in target.parameters[skip:] if name not in target.optional]
    kinds = _kinds_by_use(definition) | kinds
    return {name: VALUES.get(kinds.get(name, "").lower(), NUMBERS) for name in required}


def _kinds_by_use(definition: ast.FunctionDef) -> dict[str, str]:
    """Guess which names hold a list or a text, from what the code does with them."""
    lists, texts = [], []
    for node in ast.walk(definition):
        match node:
            case ast.For(iter=used) | ast.comprehension(iter=used) | ast.Subscript(value=used):
                lists.append(ast.unparse(used))
            case ast.Call(func=ast.Name(id=called), args=[used]) if called in TAKE_A_LIST:
                lists.append(ast.unparse(used))
            case ast.Attribute(value=ast.Name(id=name), attr=method) if hasattr(list, method):
                lists.append(name)
            case ast.Attribute(value=ast.Name(id=name), attr=method) if hasattr(str, method):
                texts.append(name)
    return dict.fromkeys(lists, "list") | dict.fromkeys(texts, "str")


def _arguments(definition: ast.FunctionDef | None, values: dict[str, tuple[str, str]]) -> str:
    if not definition:
        return ""
    by_keyword = function_target(definition).by_keyword
    pairs = zip(_values(definition, skip=1), values, strict=True)
    return ", ".join(f"{name}={value}" if name in by_keyword else value for name, value in pairs)


def _mapping(values: dict[str, tuple[str, str]], size: int) -> str:
    return ", ".join(f"{name}: {sizes[size]}" for name, sizes in values.items())


def _returns_value(method: ast.FunctionDef) -> bool:
    """Whether it returns something other than the object itself."""
    returned = [node.value for node in ast.walk(method) if isinstance(node, ast.Return)]
    return any(value and ast.unparse(value) not in ("self", "None") for value in returned)
