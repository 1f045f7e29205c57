"""A few rows and columns of a table, lined up as text."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.engine.model.tables import Series, Table

MOST_ROWS = 5
MOST_COLUMNS = 4
WIDEST_CELL = 18
GAP = "..."


def table_text(table: Table, spell: Callable[[Any], str], row: int = 0, column: int = 0) -> str:
    """Return the part of the table around one cell, with each value written by `spell`."""
    rows = _window(len(table), row, MOST_ROWS)
    columns = _window(len(table.columns), column, MOST_COLUMNS)

    def cell(values: Sequence[Any], place: int | None) -> str:
        text = GAP if place is None else spell(values[place])
        return text if len(text) <= WIDEST_CELL else text[: WIDEST_CELL - len(GAP)] + GAP

    grid = [] if isinstance(table, Series) else [["", *(cell(table.columns, c) for c in columns)]]
    for r in rows:
        values = (GAP if c is None else cell(table.cells[c], r) for c in columns)
        grid.append([cell(table.index, r), *values])
    widths = [max(map(len, texts)) for texts in zip(*grid, strict=True)]
    lines = [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, texts, widths[1:])])
        for label, *texts in grid
    ]
    return "\n".join(lines if rows else [*lines, "(no rows)"])


def _window(length: int, place: int, most: int) -> list[int | None]:
    """Return at most so many places around one, with None where others are left out."""
    start = max(0, min(place - most // 2, length - most))
    end = min(length, start + most)
    before, after = [None] * (start > 0), [None] * (end < length)
    return [*before, *range(start, end), *after]
