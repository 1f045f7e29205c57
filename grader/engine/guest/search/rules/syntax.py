"""Edits to a piece that does not compile. One counts if Python then reads further."""

import re
from collections.abc import Iterator

from grader.engine.guest.parsing import UNREADABLE
from grader.engine.guest.search.code import Edit

HEADING = r"^\s*(?:def|class|if|elif|else|for|while|try|except|with)\b"
# The kind of mistake, a pattern in the line, and what to write in its place.
SLIPS = (
    ("= for ==", r"^(\s*(?:if|elif|while|return)\b.*?[^=!<>])=(?!=)", r"\1=="),
    ("a colon is missing", rf"({HEADING}[^#]*?[^:\s#])(\s*(?:#.*)?)$", r"\1:\2"),
    ("else if", r"\belse\s*if\b", "elif"),
    ("else with a test", r"\belse\b(?=\s*[^\s:])", "elif"),
    ("not Python's operator", r"\s*&&\s*", " and "),
    ("not Python's operator", r"\s*\|\|\s*", " or "),
    ("not Python's operator", r"=([<>!])", r"\1="),
    ("not Python's operator", r"<>", "!="),
    ("not Python's operator", r"\s*([+-])\1\s*$", r" \1= 1"),
    ("half a range", r"(\w+)(\s*[<>]=?\s*\w+\s+(?:and|or)\s+)(?=[<>])", r"\1\2\1 "),
    ("print without brackets", r"\bprint\s+([^(\s].*)$", r"print(\1)"),
    ("unmatched brackets", r"(:?\s*)$", r")\1"),
    ("unmatched brackets", r"(:?\s*)$", r"]\1"),
    ("unmatched brackets", r"[)\]](:?\s*)$", r"\1"),
    ("curly quotes", "[\u201c\u201d]", '"'),
    ("curly quotes", "[\u2018\u2019]", "'"),
)


def edits(text: str) -> Iterator[Edit]:
    """Yield the edits at or just before the syntax error that get Python past it."""
    error = _error(text)
    lines = text.split("\n")
    for number in (error, error - 1):
        if not 0 < number < len(lines):
            continue
        start = sum(len(line) + 1 for line in lines[: number - 1])
        line = lines[number - 1]
        for kind, new in _rewritten(line, lines[: number - 1]):
            edit = Edit(kind, (number,), ((start, start + len(line), new),))
            if not 0 < _error(edit.applied(text)) <= error:
                yield edit


def _rewritten(line: str, earlier: list[str]) -> Iterator[tuple[str, str]]:
    for kind, pattern, replacement in SLIPS:
        once = re.sub(pattern, replacement, line, count=1)
        yield kind, once
        yield kind, re.sub(pattern, replacement, once if kind == "= for ==" else line)
    indents = [each[: len(each) - len(each.lstrip())] for each in earlier if each.strip()]
    for indent in dict.fromkeys([*indents[::-1], *(each + "    " for each in indents[-1:])]):
        yield "the wrong indentation", indent + line.lstrip()


def _error(text: str) -> int:
    """Return the line of the first syntax error, or 0 if there is none."""
    try:
        compile(text, "", "exec", dont_inherit=True)
    except UNREADABLE as error:
        return getattr(error, "lineno", None) or 1
    return 0
