"""Compiles a file one top-level statement at a time, so that a syntax error costs only its own."""

import __future__

import ast
import re
from collections.abc import Iterator
from itertools import chain, islice
from types import CodeType
from typing import Any

from grader.engine.guest.identity import DECORATOR
from grader.engine.guest.outline import is_filler
from grader.engine.guest.scopes import scope_of

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
CONTINUATION = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
DEFINITION = re.compile(r"([ \t]*)(?:def|class)\s+(\w+)")
BROKEN_DEFINITION = re.compile(r"\s*(?:(?i:def|define|class)\s+(\w+)|(\w+)\s*\(.*\)\s*:)")
QUOTES = re.compile("\"\"\"|'''")
CLOSER = re.compile(rf"{QUOTES.pattern}|^\s*[)\]}}]")
LONGEST_JOIN = 60

Statement = tuple[ast.stmt, CodeType]
Fault = dict[str, Any]  # as `survey.Fault` has it


def parse(source: str) -> tuple[list[ast.stmt], list[Fault]]:
    """Return the statements that can be read, and a fault for each stretch that cannot."""
    try:
        return ast.parse(source).body, []
    except UNREADABLE:
        return _salvage(source.split("\n"))


def compile_each(
    file: str, source: str, nodes: list[ast.stmt]
) -> tuple[list[Statement], list[Fault]]:
    """Return the statements that compile, with their code, and a fault for each of the others."""
    statements, faults, flags = [], [], 0
    has_classes = "class" in source
    for node in nodes:
        try:
            code = _compile(node, file, flags, has_classes)
        except UNREADABLE as error:
            lines = source.split("\n")
            faults.append(_fault(error, lines, node.lineno - 1, node.end_lineno or node.lineno))
        else:
            flags |= code.co_flags & __future__.annotations.compiler_flag
            statements.append((node, code))
    return statements, faults


def _compile(node: ast.stmt, file: str, flags: int, has_classes: bool) -> CodeType:
    """Compile one statement, with `identity`'s decorator added to each of its classes."""
    classes = [n for n in ast.walk(node) if isinstance(n, ast.ClassDef)] if has_classes else []
    for each in classes:
        place = each.decorator_list[0] if each.decorator_list else each
        each.decorator_list.insert(0, ast.copy_location(ast.Name(DECORATOR, ast.Load()), place))
    try:
        code: CodeType = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
        return code
    finally:
        for each in classes:
            del each.decorator_list[0]


def _salvage(lines: list[str]) -> tuple[list[ast.stmt], list[Fault]]:
    """Read a file that has syntax errors, one stretch at a time."""
    starts = [*_starts(lines), len(lines)]
    nodes: list[ast.stmt] = []
    faults = []
    # After triple quotes that are left open comes either old code or the rest of the work.
    # So it is read, but may not replace what was written before the quotes.
    before_quotes: set[str] | None = None
    at = 0
    while at < len(starts) - 1:
        found, end = _read_stretch(lines, starts, at)
        if isinstance(found, list):
            nodes += [n for n in found if (before_quotes or set()).isdisjoint(scope_of([n]))]
        else:
            fault = _fault(found, lines, starts[at], starts[end])
            if before_quotes is None or fault["name"]:  # what else is in quotes is prose
                faults.append(fault)
            if len(QUOTES.findall("\n".join(lines[starts[at] : starts[end]]))) % 2:
                written = scope_of(node for node in nodes if not is_filler(node))
                before_quotes = set(written) if before_quotes is None else None
        at = end
    return nodes, faults


def _read_stretch(
    lines: list[str], starts: list[int], at: int
) -> tuple[list[ast.stmt] | BaseException, int]:
    """Return the statements that begin at start number `at`, or their error, and the next start."""
    # A string or a bracket may run on over lines that look like new statements.
    near = range(at + 1, min(at + 1 + LONGEST_JOIN, len(starts)))
    far = (
        end
        for end in range(near.stop, len(starts))
        if any(map(CLOSER.search, lines[starts[end - 1] : starts[end]]))
    )
    errors = []
    for end in chain(near, islice(far, LONGEST_JOIN)):
        try:
            return ast.parse(
                "\n" * starts[at] + "\n".join(lines[starts[at] : starts[end]])
            ).body, end
        except UNREADABLE as error:
            errors.append(error)
    return errors[0], at + 1


def _starts(lines: list[str]) -> Iterator[int]:
    """Yield the lines that may begin a top-level statement, even a `def` that slipped right."""
    body_indent = 0
    for number, line in enumerate(lines):
        indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        slipped = DEFINITION.match(line) and 0 < indent < body_indent
        if number == 0 or slipped or not CONTINUATION.match(line):
            yield number
            body_indent = 0
        elif not body_indent and line.strip() and not line.lstrip().startswith("#"):
            body_indent = indent


def _fault(error: BaseException, lines: list[str], start: int, end: int) -> Fault:
    named = BROKEN_DEFINITION.match(lines[start])
    return {
        "kind": type(error).__name__,
        "message": str(getattr(error, "msg", error)),
        "line": min(getattr(error, "lineno", None) or start + 1, end),
        "name": named[1] or named[2] if named else "",
    }
