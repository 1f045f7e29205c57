"""Turns a notebook's cell into plain Python, line for line. IPython's own syntax is left out."""

import re
from collections.abc import Iterator

# These cell magics run their cell as Python. Any other, such as %%bash, holds something else.
PYTHON_CELLS = ("%%time", "%%timeit", "%%capture", "%%prun", "%%debug")
TIMED = re.compile(r"^(\s*(?:\w[\w, ]*=\s*)?)%time\s+")
NOT_PYTHON = re.compile(
    r"""(?x)
      [%!?]                                              # a magic, a shell command, or help
    | \w[\w, ]*=\s*[%!]                                  # their result, kept in a variable
    | [\w.*]+\?{1,2}\s*$                                 # help again
    | (?:pip3?|conda|cd|ls|matplotlib)[ \t]+(?!(?:if|in|is|and|or|not)\b)[A-Za-z]  # with no %
    """
)
# What decides whether the next line goes on with this statement.
MARK = re.compile(r"""\\.|\\$|"{3}|'{3}|["'#()\[\]{}]""")


def without_magics(cell: str) -> str:
    """Return the cell with a comment in place of each magic, so that no line moves."""
    lines = cell.split("\n")
    first = next((line for line in lines if line.strip()), "")
    if first.lstrip().startswith("%%") and first.split()[0] not in PYTHON_CELLS:
        return "\n".join(f"# {line}" for line in lines)
    margin = _margin(first)  # IPython lets a whole cell be indented
    return "\n".join(_plain([line.removeprefix(margin) for line in lines]))


def _plain(lines: list[str]) -> Iterator[str]:
    quote, depth, is_continued, in_magic = "", 0, False, False
    for line in lines:
        if in_magic:
            in_magic = line.endswith("\\")
            yield f"# {line}"
            continue
        if not (quote or depth or is_continued):  # elsewhere, % is an operator
            line = TIMED.sub(r"\1", line)
            if NOT_PYTHON.match(line.lstrip()):
                in_magic = line.endswith("\\")
                yield f"{_margin(line)}pass  # {line.lstrip()}" if _margin(line) else f"# {line}"
                continue
        quote, depth, is_continued = _scan(line, quote, depth)
        yield line


def _scan(line: str, quote: str, depth: int) -> tuple[str, int, bool]:
    """Return the quotes and brackets that are open after the line, and whether it ends in a \\."""
    mark = ""
    for mark in MARK.findall(line):
        if quote:
            quote = "" if mark.startswith(quote) else quote
        elif mark == "#":
            break
        elif mark[0] in "\"'":
            quote = mark
        else:
            depth = max(0, depth + (mark in "([{") - (mark in ")]}"))
    is_continued = mark == "\\"
    return quote if len(quote) == 3 or is_continued else "", depth, is_continued


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
