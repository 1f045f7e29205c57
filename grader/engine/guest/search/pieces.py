"""Chooses the stretches of a file that a fix to one function may change."""

import ast
import re
from collections.abc import Collection

from grader.engine.guest import parsing
from grader.engine.guest.search.code import names_in
from grader.engine.guest.search.variables import name_given

Lines = tuple[int, int]  # the first and the last


def find_pieces(text: str, name: str, others: Collection[str]) -> list[Lines]:
    """Return the lines of a definition, and of the student's own helpers and values that it uses.

    The `others` have checks of their own, so they are left alone. No name means the whole file.
    """
    lines = text.removesuffix("\n").split("\n")
    if not name:
        return [(1, len(lines))]
    nodes = parsing.parse(text)[0]
    definitions = {defined: node for node in nodes for defined in _defined(node)}
    pieces = []
    wanted = [name]
    for each in wanted:
        if node := definitions.get(each):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            pieces.append((first, node.end_lineno or first))
            used = names_in(node)
        elif broken := _broken(lines, each):
            pieces.append(broken)
            used = re.findall(r"\w+", "\n".join(lines[broken[0] - 1 : broken[1]]))
        else:
            continue
        wanted += [n for n in dict.fromkeys(used) if n not in wanted and n not in others]
    starts = [node.lineno for node in nodes]
    return [piece for piece in dict.fromkeys(pieces) if starts.count(piece[0]) <= 1]


def outer_names(text: str) -> dict[str, str]:
    """Return the names that the file sets at its top level, each with its assignment, or ""."""
    names = dict.fromkeys(re.findall(r"(?m)^(?:def|class) +(\w+)", text), "")
    for statement in parsing.parse(text)[0]:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                is_plain = isinstance(statement, ast.Assign)
                names.setdefault(node.id, ast.unparse(statement) if is_plain else "")
            elif name_given(node):
                names.setdefault(name_given(node), "")
    return names


def _defined(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            # One that calls something is more likely a try-out than a value that is used.
            return [] if any(isinstance(part, ast.Call) for part in ast.walk(value)) else [name]
    return []


def _broken(lines: list[str], name: str) -> Lines | None:
    """Find a definition that does not compile: it lasts until a line starts at the margin."""
    heading = re.compile(rf"(def|class) +{re.escape(name)}\b")
    first = next((n for n, line in enumerate(lines) if heading.match(line)), None)
    if first is None:
        return None
    later = range(first + 1, len(lines))
    return first + 1, next((n for n in later if re.match(r"[^\s#)\]}]", lines[n])), len(lines))
