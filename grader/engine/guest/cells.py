"""The cells of a notebook, once its code is one text. Each starts with a `heading`."""

import re
from collections.abc import Iterator

HEADING = re.compile(r"^# %% cell (\d{1,6})$", re.MULTILINE)


def heading(number: int) -> str:
    """Return the comment that stands above a cell's code."""
    return f"# %% cell {number}"


def has_cells(text: str) -> bool:
    """Say whether the code came from a notebook."""
    return HEADING.match(text) is not None


def each_cell(text: str) -> Iterator[str]:
    """Yield each cell's code, after blank lines that keep it at its place in the whole."""
    starts = [match.start() for match in HEADING.finditer(text)]
    above = 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        yield "\n" * above + text[start:end]
        above += text.count("\n", start, end)


def cell_at(text: str, line: int) -> tuple[int, int]:
    """Return the cell that a line of the whole is in, and its line there; zeros for a script."""
    above = text.split("\n")[:line] if has_cells(text) else []
    for distance, earlier in enumerate(reversed(above)):
        if match := HEADING.match(earlier):
            return int(match[1]), max(distance, 1)
    return 0, 0
