"""Grades a function, class or method under the required name, if its own can mean nothing else."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from grader.engine.guest.outline import is_filler
from grader.engine.guest.scopes import DEFINITIONS, FUNCTIONS, bound_name, scope_of
from grader.engine.guest.variables import is_blank, variables_set

SHORTEST_WITH_A_SLIP = 4  # letters; `add` and `odd` are different words
SHORTEST_WITH_TWO_SLIPS = 10
CONTAINERS = (list, dict, set, str)  # whose methods a class may inherit
Bodies = dict[str, list[ast.stmt]]
Wanted = dict[str, Any]  # a `name`, its `kind` and its `signature`


class Renamed(NamedTuple):
    """A definition that is graded under another name."""

    module: str
    line: int
    written: str
    meant: str


def put_right(
    main: str, bodies: Bodies, wanted: list[Wanted], required: Collection[str]
) -> list[Renamed]:
    """Give the `wanted` names to what the module `main` has under near ones, and list those.

    The student's own spelling keeps working. A `required` name is never taken for another.
    """
    taken = {*required, *(each["name"] for each in wanted)}
    methods = [each["name"] for each in wanted if each["kind"] == "method"]
    visible = list(_visible(main, bodies))
    named = [each for each in wanted if each["kind"] != "method"]
    return _rename(main, bodies, visible, named, taken) + _add_methods(visible, methods)


def is_near(written: str, meant: str) -> bool:
    """Say whether two names differ only in capitals, underscores and a slip of the fingers."""
    written, meant = _plain(written), _plain(meant)
    if re.findall(r"\d+", written) != re.findall(r"\d+", meant):
        return False
    slips = (len(meant) >= SHORTEST_WITH_A_SLIP) + (len(meant) >= SHORTEST_WITH_TWO_SLIPS)
    return _within(written, meant, slips)


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _within(a: str, b: str, slips: int) -> bool:
    """Say whether so many letters added, left out, changed or swapped make `a` into `b`."""
    if abs(len(a) - len(b)) > slips:
        return False
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    if a == b or not slips:
        return a == b
    mended = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1:2] + a[:1] + a[2:], b)]
    return any(_within(rest, other, slips - 1) for rest, other in mended)


def _sole_matches(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of near (written, meant) pairs, keep those with no rival. The same letters beat a slip."""
    near = {pair for pair in pairs if is_near(*pair)}
    alike = {(written, meant) for written, meant in near if _plain(written) == _plain(meant)}
    settled = {name for pair in alike for name in pair}
    near = alike | {pair for pair in near if settled.isdisjoint(pair)}
    names = [name for pair in near for name in pair]
    return {w: m for w, m in sorted(near) if names.count(w) == names.count(m) == 1}


def _visible(main: str, bodies: Bodies) -> Iterator[tuple[str, ast.stmt]]:
    """Yield the module's statements, and those that it takes by name from the student's others."""
    for node in bodies[main]:
        yield main, node
        if isinstance(node, ast.ImportFrom) and node.module in bodies and node.module != main:
            names = {alias.name for alias in node.names if not alias.asname}
            for other in bodies[node.module]:
                if "*" in names or _name_of(other) in names:
                    yield node.module, other


def _name_of(node: ast.stmt) -> str:
    if isinstance(node, ast.Assign):
        return getattr(node.targets[0], "id", "")
    return node.name if isinstance(node, DEFINITIONS) else ""


def _rename(
    main: str,
    bodies: Bodies,
    visible: list[tuple[str, ast.stmt]],
    wanted: list[Wanted],
    taken: Collection[str],
) -> list[Renamed]:
    # A stub that was left in the template does not count as the function.
    written = [(module, node) for module, node in visible if not _is_stub(node)]
    present = set(scope_of(node for _, node in written))
    if any(each["kind"] == "variable" for each in wanted):  # a function may set it
        present.update(variables_set([node for _, node in written]))
    candidates = [(name, n) for _, n in written if (name := _name_of(n)) and name not in taken]
    matches = _sole_matches(
        (name, each["name"])
        for each in wanted
        if each["name"] not in present
        for name, node in candidates
        if is_near(name, each["name"]) and _could_be(node, each)
    )
    renamed = []
    for module, node in written:
        if meant := matches.get(name := _name_of(node)):
            renamed.append(Renamed(module, node.lineno, name, meant))
    for module in {main, *(each.module for each in renamed)} if renamed else ():
        bodies[module][:] = list(_respelled(bodies[module], matches))
    return list({each.meant: each for each in renamed}.values())


def _is_stub(node: ast.stmt) -> bool:
    return is_filler(node) if isinstance(node, DEFINITIONS) else is_blank(node)


def _could_be(node: ast.stmt, wanted: Wanted) -> bool:
    """Say whether it is of the right kind, and can be called as the spec's signature is."""
    if isinstance(node, ast.Assign):
        return bool(
            wanted["kind"] == ("function" if type(node.value) is ast.Lambda else "variable")
        )
    if not isinstance(node, FUNCTIONS):
        return bool(wanted["kind"] == "class")
    if wanted["kind"] != "function":
        return False
    if not wanted["signature"] or _plain(node.name) == _plain(wanted["name"]):
        return True
    model: Any = ast.parse(f"def {wanted['signature']}: pass").body[0]
    given, own = (len(each.args.posonlyargs + each.args.args) for each in (model, node))
    return own - len(node.args.defaults) <= given and (given <= own or bool(node.args.vararg))


def _respelled(body: list[ast.stmt], matches: dict[str, str]) -> Iterator[ast.stmt]:
    """Yield the statements with each match bound under both names, and no stub in its way."""
    assigned = {}
    for node in body:
        name = _name_of(node)
        if isinstance(node, DEFINITIONS) and name in matches.values():
            continue
        yield node
        if isinstance(node, DEFINITIONS) and name in matches:
            node.name = matches[name]
            yield _alias(name, node.name, node)
        elif isinstance(node, ast.ImportFrom):
            for written in sorted(matches.keys() & map(bound_name, node.names)):
                yield from _there_and_back(written, matches[written], node)
        elif name in matches:
            assigned[name] = node
    for name, node in assigned.items():  # only now has a variable its final value
        yield from _there_and_back(name, matches[name], node)


def _there_and_back(written: str, meant: str, place: ast.stmt) -> list[ast.stmt]:
    # Back, so that the student's name too gets the reference's helper in follow-through.
    return [_alias(meant, written, place), _alias(written, meant, place)]


def _add_methods(visible: list[tuple[str, ast.stmt]], wanted: list[str]) -> list[Renamed]:
    classes = [(m, node) for m, node in visible if isinstance(node, ast.ClassDef) and wanted]
    anywhere = {name for _, node in classes for name in scope_of(node.body)}
    renamed = []
    for module, node in classes:
        methods = [part for part in node.body if isinstance(part, FUNCTIONS)]
        written = {method.name: method for method in methods if not is_filler(method)}
        stubs = {method.name for method in methods} - written.keys()
        present = scope_of(node.body).keys() - stubs
        if node.bases:
            present |= (anywhere - stubs).union(*map(dir, CONTAINERS))
        # `_init_` for `__init__` is no other spelling: Python itself would not have called it.
        missing = [name for name in wanted if name not in present and not name.startswith("__")]
        own = [name for name in written if name not in wanted and not name.startswith("__")]
        for name, meant in _sole_matches((a, b) for a in own for b in missing).items():
            node.body.append(_alias(meant, name, written[name]))
            renamed.append(Renamed(module, written[name].lineno, name, meant))
    return renamed


def _alias(name: str, value: str, place: ast.stmt) -> ast.stmt:
    statement = ast.Assign([ast.Name(name, ast.Store())], ast.Name(value, ast.Load()))
    return ast.fix_missing_locations(ast.copy_location(statement, place))
