"""Parses as much of a file as will parse, so that a syntax error hides only its own line."""

import ast
import re
import warnings

_MAX_REPAIRS = 30
_TOP_LEVEL = re.compile(r"^(?=(?:def|class) )", re.MULTILINE)


def parse_leniently(text: str) -> list[ast.stmt]:
    """Return the file's statements, with the line numbers that they have in it."""
    text = text.replace("\0", " ")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):  # the last two: too deep
            pass
        statements: list[ast.stmt] = []
        above = 0
        for piece in _TOP_LEVEL.split(text):
            statements += _repaired(piece.split("\n"), above)
            above += piece.count("\n")
        return statements


def _repaired(lines: list[str], above: int) -> list[ast.stmt]:
    for _ in range(_MAX_REPAIRS):
        try:
            return ast.parse("\n" * above + "\n".join(lines)).body
        except SyntaxError as error:
            index = min(max((error.lineno or 1) - above, 1), len(lines)) - 1
            lines[index] = _stand_in(lines, index)
        except (ValueError, RecursionError, MemoryError):
            break
    return []


def _stand_in(lines: list[str], index: int) -> str:
    """Return a line that keeps the blocks around it whole, or none if that has been tried."""
    indent = _indent(lines[index])
    following = next((line for line in lines[index + 1 :] if line.strip()), "")
    opener = "def _():" if lines[index].lstrip().startswith("def ") else "if ...:"
    stand_in = indent + (opener if len(_indent(following)) > len(indent) else "pass")
    return "" if stand_in == lines[index] else stand_in


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
