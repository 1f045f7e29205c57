"""Reads the TA's gradebook export, and chooses the column to fill in."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table, heading, read_table
from grader.batch.lms.registry import REGISTRY
from grader.engine.errors import GraderError
from grader.intake.names import names_another

_FORMATS = {lms.name: lms.export for lms in REGISTRY if lms.export}


@dataclass(frozen=True)
class Gradebook:
    """The TA's export, with the column to fill in."""

    table: Table
    sheet: Sheet
    column: Column
    points: float  # 0 where the export gives none


def read_gradebook(path: Path, column: str | None, own_names: Sequence[str] = ()) -> Gradebook:
    """Read an export. `column` is a title or an id, and is needed if there are several.

    `own_names` are what the assignment is called, which a column must not contradict.
    """
    table = read_table(path, _is_header, f"the columns of an export ({', '.join(_FORMATS)})")
    headings = [heading(cell) for cell in table.header.cells]
    form = next((form for form in _FORMATS.values() if form.is_header(headings)), None)
    if form is None:
        raise GraderError(
            f"{path} is a GitHub Classroom roster, which has no column for grades; "
            "give your LMS's gradebook export, or leave out --gradebook"
        )
    sheet = form.sheet(table)
    width = len(table.header.cells)
    for row in sheet.students:
        if any(map(str.strip, row.cells[width:])):
            raise table.error(row, "this row has more cells than the header; export it again")
    chosen = _choose(table, sheet, column)
    if chosen.obstacle:
        raise GraderError(f'{path}: the column "{chosen.title}" {chosen.obstacle}')
    if column is None and names_another(chosen.title, own_names):
        raise GraderError(
            f'the only grade column of {path} is "{chosen.title}", which looks like another '
            "assignment's; if it is the right one, name it with --column"
        )
    stating = (row for row in table.rows if chosen.points in map(str.strip, row.cells))
    maximum = table.number(next(stating, table.header), chosen.points) if chosen.points else 0
    return Gradebook(table, sheet, chosen, maximum)


def _is_header(headings: Sequence[str]) -> bool:
    is_roster = {"identifier", "github username"} <= set(headings)
    return is_roster or any(form.is_header(headings) for form in _FORMATS.values())


def _choose(table: Table, sheet: Sheet, wanted: str | None) -> Column:
    if not sheet.columns:
        raise GraderError(
            f"{table.path} has no column that takes points; "
            f"create it in {sheet.lms} and export again"
        )
    found = list(sheet.columns)
    if wanted is not None:
        found = [
            column
            for column in found
            if heading(wanted)
            in (heading(column.title), heading(table.header.cells[column.index]), column.id or None)
        ]
    if len(found) == 1:
        return found[0]
    titles = ", ".join(f'"{table.header.cell(column.index)}"' for column in found or sheet.columns)
    problem = "several grade columns" if found else f'no grade column "{wanted}"'
    raise GraderError(f"{table.path} has {problem}; choose one with --column: {titles}")
