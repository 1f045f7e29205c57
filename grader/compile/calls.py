"""The code that a case runs, with its values written in so that a student can type it."""

import ast
from collections import Counter
from contextlib import suppress
from copy import copy

from grader.compile.generating import Values
from grader.engine.guest.values import encode
from grader.engine.model.key import Case
from grader.engine.model.values import show
from grader.spec.checks import REPEAT
from grader.spec.models import Target


def make_case(
    code: str, answers: list[str], target: Target, values: Values, setup: str = ""
) -> Case:
    """Make a case from its code and answers. Raises ValueError, for the instructor."""
    lines = [line for answer in answers for line in answer.removesuffix("\n").split("\n")]
    endless = len(lines) > 1 and lines[-1] == REPEAT
    if target.kind == "program" and code:
        raise ValueError("a program is run as a whole, so it takes no `call`; remove it")
    program = target.kind == "program"
    given = {*values, *_assigned(setup)}
    own = [] if program else ast.parse(code or _usual_call(target, given)).body
    if not own and not program:
        raise ValueError("the `call` holds no code; write one")
    body = _with_values([*ast.parse(setup).body, *own], values) if own or setup else []
    ahead = body[: len(body) - len(own)] if setup else []
    body = body[len(ahead) :]
    last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
    variables = _arguments(last, target) | values
    return Case(
        call=ast.unparse(last) if last else "",
        setup="\n".join(map(ast.unparse, body[:-1] if last else body)),
        answers=tuple(lines[:-1] if endless else lines),
        endless=endless,
        options={"setup": "\n".join(map(ast.unparse, ahead))} if setup else {},
        variables={name: encode(value) for name, value in variables.items()},
    )


def _assigned(code: str) -> set[str]:
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _usual_call(target: Target, given: set[str]) -> str:
    if target.kind == "variable":
        return target.name
    if target.kind == "class":
        raise ValueError(f"add a `call` that makes a {target.name} and ends with what to compare")
    words: list[str] = []
    for place, name in enumerate(target.parameters):
        if name in given:
            in_place = place == len(words) and name not in target.by_keyword
            words.append(name if in_place else f"{name}={name}")
        elif name not in target.optional:
            raise ValueError(f"nothing gives `{name}` a value; add `call`, `each` or `cases`")
    return f"{target.name}({', '.join(words)})"


def _with_values(body: list[ast.stmt], values: Values) -> list[ast.stmt]:
    """Write the values into the code. One that could change between its uses gets a name."""
    tree = ast.Module(body, [])
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    uses = Counter(node.id for node in names)
    rebound = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    rebound |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    spelled = {name: _spelled(name, value) for name, value in values.items()}
    named = [n for n in values if n in rebound or (uses[n] > 1 and _is_mutable(spelled[n]))]
    bindings = [ast.parse(f"{name} = {ast.unparse(spelled.pop(name))}").body[0] for name in named]
    return [*bindings, *_Substitute(spelled).visit(tree).body]


def _spelled(name: str, value: object) -> ast.expr:
    try:
        tree = ast.parse(repr(value), mode="eval").body
        ast.literal_eval(tree)
    except (SyntaxError, ValueError):
        message = f"`{name}` came out as {show(value)}, which cannot be written in a call"
        raise ValueError(f"{message}; generate plain values and build it in `call`") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Set):  # whose order would follow this process's hash seed
            node.elts.sort(key=ast.unparse)
    return tree


def _is_mutable(value: ast.expr) -> bool:
    return any(
        isinstance(node, ast.List | ast.Dict | ast.Set | ast.Call) for node in ast.walk(value)
    )


class _Substitute(ast.NodeTransformer):
    def __init__(self, spelled: dict[str, ast.expr]) -> None:
        self._spelled = spelled

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return copy(self._spelled.get(node.id, node))  # each use may need brackets of its own


def _arguments(call: ast.expr | None, target: Target) -> Values:
    values = {}
    if isinstance(call, ast.Call) and getattr(call.func, "id", "") == target.name:
        given = list(zip(target.parameters, call.args, strict=False))
        given += [(keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg]
        for name, argument in given:
            with suppress(ValueError, TypeError):
                values[name] = ast.literal_eval(argument)
    return values
