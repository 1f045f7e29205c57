"""A piece of a student's file, and edits to its text that leave the rest of it as it was typed."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

Splice = tuple[int, int, str]  # the text from one offset to another is replaced
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)
_LOOSE = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.UnaryOp)


class Edit(NamedTuple):
    """One change to a piece."""

    kind: str
    lines: tuple[int, ...]  # where the mistake is, counted from the start of the piece
    splices: tuple[Splice, ...]
    about: str = ""  # words for the blank in the kind's advice
    family: str = ""  # edits of one kind and family are also tried all at once

    def applied(self, text: str) -> str:
        """Return the text with this change made."""
        for start, end, new in sorted(self.splices, reverse=True):
            text = text[:start] + new + text[end:]
        return text


class Code:
    """The text of a piece, and its syntax tree. The text ends with a newline."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = ast.parse(text)
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes = list(self._walk(self.tree))
        indented = re.search(r":[ \t]*(?:#.*)?\n\s*?^([ \t]+)\S", text, re.MULTILINE)
        self.step = indented[1] if indented else "    "

    def _walk(self, node: ast.AST) -> Iterator[ast.AST]:
        for child in ast.iter_child_nodes(node):
            self.parents[child] = node
            if isinstance(child, ast.JoinedStr):
                yield from self._walk_fields(child)
            elif not _is_docstring(child):
                yield child
                yield from self._walk(child)

    def _walk_fields(self, text: ast.JoinedStr) -> Iterator[ast.AST]:
        """Yield the nodes in an f-string's fields, where their positions are right.

        Before Python 3.12, they are not always.
        """
        for field in text.values:
            if isinstance(field, ast.FormattedValue):
                self.parents[field], self.parents[field.value] = text, field
                typed, meant = self.source(field.value), ast.unparse(field.value)
                if typed.replace(" ", "") == meant.replace(" ", ""):
                    yield field.value
                    yield from self._walk(field.value)

    def span(self, node: Any) -> tuple[int, int]:
        """Return the offsets at which the node starts and ends."""
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, utf8_column: int) -> int:
        before = self._lines[line - 1].encode()[:utf8_column]
        return self._starts[line - 1] + len(before.decode(errors="ignore"))

    def source(self, node: ast.AST) -> str:
        """Return the node as it was typed."""
        start, end = self.span(node)
        return self.text[start:end]

    def operand(self, node: ast.AST) -> str:
        """Return the node as it was typed, in brackets if an operator could split it."""
        return f"({self.source(node)})" if isinstance(node, _LOOSE) else self.source(node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield what holds the node, innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope(self, node: ast.AST) -> Any:
        """Return the function that holds the node, or else the module."""
        return next((a for a in self.ancestors(node) if isinstance(a, ast.FunctionDef)), self.tree)

    def loop(self, node: ast.AST) -> ast.For | ast.While | None:
        """Return the innermost loop whose body holds the node."""
        for ancestor in self.ancestors(node):
            if isinstance(ancestor, LOOPS) and node in ancestor.body:
                return ancestor
            node = ancestor
        return None

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the list of statements that holds this one."""
        fields = (value for _, value in ast.iter_fields(self.parents[statement]))
        return next(value for value in fields if isinstance(value, list) and statement in value)

    def is_elif(self, node: ast.AST) -> bool:
        """Say whether the node is the `elif` part of an `if`."""
        return isinstance(node, ast.If) and self.source(node).startswith("elif")

    def stands_alone(self, statement: ast.stmt) -> bool:
        """Say whether the statement has its lines to itself, so that it can be moved."""
        (start, end), (first, last) = self.span(statement), self.extent(statement)
        shares = self.text[first:start].strip() or self.text[end:last].strip()[:1] not in "#"
        return not shares and not self.is_elif(statement)

    def extent(self, first: Any, last: Any = None) -> tuple[int, int]:
        """Return the offsets of the whole lines from one statement to another."""
        return self._starts[first.lineno - 1], self._starts[(last or first).end_lineno]

    def indent(self, statement: ast.stmt) -> str:
        """Return the white space that starts the statement's first line."""
        line = self._lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def moved(self, statements: Sequence[ast.stmt], indent: str) -> str:
        """Return the statements' lines, with another indentation."""
        start, end = self.extent(statements[0], statements[-1])
        return re.sub(rf"(?m)^{self.indent(statements[0])}(?=.)", indent, self.text[start:end])

    def put(self, kind: str, node: Any, new: str, about: str = "", family: str = "") -> Edit:
        """Return the edit that writes `new` in the node's place."""
        return Edit(kind, (node.lineno,), ((*self.span(node), new),), about, family)

    def put_loose(self, kind: str, node: Any, new: str, about: str = "", family: str = "") -> Edit:
        """Like `put`, for an expression with an operator, which may need brackets."""
        parent = self.parents[node]
        is_tight = isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Attribute) or (
            isinstance(parent, ast.Subscript) and node is parent.value
        )
        return self.put(kind, node, f"({new})" if is_tight else new, about, family)

    def operator(self, left: ast.AST, right: ast.AST, new: str) -> Splice:
        """Return the splice that changes the operator between two operands."""
        start, end = self.span(left)[1], self.span(right)[0]
        found = re.compile(r"[^\s()\\]+(?: +(?:not|in)\b)?").search(self.text, start, end)
        assert found
        is_glued = new[0].isalpha() and not self.text[found.start() - 1].isspace()
        return found.start(), found.end(), f" {new} " if is_glued else new

    def before(self, statement: ast.stmt, *lines: str) -> Splice:
        """Return the splice that adds lines before a statement, at its indentation."""
        at = self.extent(statement)[0]
        return at, at, "".join(f"{self.indent(statement)}{line}\n" for line in lines)

    def after(self, statement: ast.stmt, *lines: str) -> Splice:
        """Return the splice that adds lines after a statement, at its indentation."""
        at = self.extent(statement)[1]
        return at, at, self.before(statement, *lines)[2]


def body_of(function: ast.FunctionDef) -> list[ast.stmt]:
    """Return the function's statements, without its docstring unless there is nothing else."""
    return [each for each in function.body if not _is_docstring(each)] or function.body


def always_leaves(block: list[ast.stmt]) -> bool:
    """Say whether every way through the statements ends at a `return` or a `raise`."""
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return always_leaves(last.body) and always_leaves(last.orelse)
    return isinstance(last, ast.Return | ast.Raise)


def called(node: ast.AST) -> str:
    """Return the name of the function or method that the node calls, if it is a call."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def plus(source: str, step: int) -> str:
    """Return the source of a number with `step` added, worked into a last term if it has one."""
    if re.fullmatch(r"-?\d+", source):
        return str(int(source) + step)
    if term := re.fullmatch(r"(.*[\w)\]]) *([-+]) *(\d+)", source):
        source, step = term[1], int(term[2] + term[3]) + step
    return f"{source} {'+' if step > 0 else '-'} {abs(step)}" if step else source


def names_in(node: ast.AST) -> list[str]:
    """Return the names that the node mentions, each once."""
    return list(dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name)))


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)
