"""Compiles a file one top-level statement at a time, so that a syntax error costs only its own."""

import __future__

import ast
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
CONTINUATION = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
DEFINITION = re.compile(r"([ \t]*)(?:def|class)\s+(\w+)")
BROKEN_DEFINITION = re.compile(r"\s*(?:(?i:def|define|class)\s+(\w+)|(\w+)\s*\(.*\)\s*:)")
LONGEST_JOIN = 60

Statement = tuple[ast.stmt, CodeType]


def parse(file: str, source: str) -> tuple[list[Statement], list[dict[str, Any]]]:
    """The statements that compile, and a fault for each stretch of the file that does not."""
    lines = source.split("\n")
    faults: list[dict[str, Any]] = []
    try:
        nodes = ast.parse(source).body
    except UNREADABLE:
        nodes = list(_salvage(lines, faults))
    statements, flags = [], 0
    for node in nodes:
        try:
            code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
        except UNREADABLE as error:
            faults.append(_fault(error, lines, node.lineno - 1, node.end_lineno or node.lineno))
        else:
            flags |= code.co_flags & __future__.annotations.compiler_flag
            statements.append((node, code))
    return statements, faults


def _salvage(lines: list[str], faults: list[dict[str, Any]]) -> Iterator[ast.stmt]:
    starts = [*_starts(lines), len(lines)]
    at = 0
    while at < len(starts) - 1:
        first_error = None
        # A string or a bracket may run on over lines that look like new statements.
        for end in range(at + 1, min(at + 1 + LONGEST_JOIN, len(starts))):
            text = "\n" * starts[at] + "\n".join(lines[starts[at] : starts[end]])
            try:
                yield from ast.parse(text).body
            except UNREADABLE as error:
                first_error = first_error or error
            else:
                at = end
                break
        else:
            faults.append(_fault(first_error, lines, starts[at], starts[at + 1]))
            at += 1


def _starts(lines: list[str]) -> Iterator[int]:
    """Lines that may begin a top-level statement, a `def` that slipped to the right included."""
    body_indent = 0
    for number, line in enumerate(lines):
        indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        slipped = DEFINITION.match(line) and 0 < indent < body_indent
        if number == 0 or slipped or not CONTINUATION.match(line):
            yield number
            body_indent = 0
        elif not body_indent and line.strip() and not line.lstrip().startswith("#"):
            body_indent = indent


def _fault(error: BaseException | None, lines: list[str], start: int, end: int) -> dict[str, Any]:
    named = BROKEN_DEFINITION.match(lines[start])
    return {
        "kind": type(error).__name__,
        "message": str(getattr(error, "msg", error)),
        "line": min(getattr(error, "lineno", None) or start + 1, end),
        "name": named[1] or named[2] if named else "",
    }
