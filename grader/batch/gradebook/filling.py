"""Fills in one column of the TA's own gradebook export, and leaves the rest as it is."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from grader.batch.gradebook.final import FinalGrade, remarks
from grader.batch.gradebook.matching import Matches, match, row_ids, row_name
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Row, Table, heading, read_table
from grader.batch.lms.registry import REGISTRY
from grader.batch.output.notice import Notice, label
from grader.engine.errors import GraderError
from grader.engine.text.wording import amount, points

_FORMATS = [lms.export for lms in REGISTRY if lms.export]
_EXPECTED = f"the columns of an export ({', '.join(lms.name for lms in REGISTRY if lms.export)})"


@dataclass(frozen=True)
class Gradebook:
    """The TA's export, with the column to fill in."""

    table: Table
    sheet: Sheet
    column: Column
    points: float  # 0 where the export gives none


@dataclass(frozen=True)
class Filled:
    """The export with its grades, and what the TA should know about them."""

    data: bytes
    description: str
    notices: tuple[Notice, ...]


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    """Read an export. `column` is a title or an id, and is needed if there are several."""
    table = read_table(path, lambda row: any(form.is_header(row) for form in _FORMATS), _EXPECTED)
    headings = [heading(cell) for cell in table.header.cells]
    sheet = next(form.sheet(table) for form in _FORMATS if form.is_header(headings))
    width = len(table.header.cells)
    for row in sheet.students:
        if any(map(str.strip, row.cells[width:])):
            raise table.error(row, "this row has more cells than the header; export it again")
    chosen = _choose(table, sheet, column)
    stating = (row for row in table.rows if chosen.points in map(str.strip, row.cells))
    maximum = table.number(next(stating, table.header), chosen.points) if chosen.points else 0
    return Gradebook(table, sheet, chosen, maximum)


def fill(book: Gradebook, grades: Sequence[FinalGrade], max_score: float) -> Filled:
    """Write each final grade into its row, scaled from `max_score` to the column's points."""
    sheet, column = book.sheet, book.column.index
    matches = match([grade.student.person for grade in grades], sheet)
    decimal_mark = _decimal_mark(book)
    scale = book.points / max_score if book.points and max_score else 1
    changes: dict[int, dict[int, str]] = {}
    skipped, above, replaced = [], [], []
    for grade in grades:
        who = label(grade.student.person)
        for row in matches.rows.get(grade.student.person.id, []):
            if obstacle := _obstacle(sheet, grade, row, column):
                skipped.append(f"{who}: {obstacle}")
                continue
            cell = sheet.excused
            if grade.score is not None:
                value = round(grade.score * scale, 2)
                if value > book.points > 0 and sheet.above_maximum != "accepted":
                    above.append(f"{who}: {points(value)}")
                    value = book.points if sheet.above_maximum == "refused" else value
                cell = f"{value:.2f}".replace(".", decimal_mark)
            if row.cell(column) and _plain(row.cell(column)) != _plain(cell):
                replaced.append(f"{who}: {row.cell(column)} -> {cell}")
            changes[row.line] = {column: cell, **_comment(sheet, grade, row)}
    unscaled = () if book.points else (f"the scores are out of {points(max_score)}",)
    notices = (
        Notice("Not scaled, as the gradebook gives this column no points", unscaled),
        *_matching_notices(sheet, grades, matches),
        Notice("Gradebook cells left as they were", tuple(skipped)),
        Notice("Gradebook cells that already had another grade", tuple(replaced)),
        Notice(_above_maximum(book), tuple(above)),
    )
    basis = f"out of {points(book.points or max_score)}"
    description = f'{amount(len(changes), "grade")} for {sheet.lms} in "{book.column.title}"'
    return Filled(book.table.rewritten(changes), f"{description}, {basis}", notices)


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


def _obstacle(sheet: Sheet, grade: FinalGrade, row: Row, column: int) -> str:
    if row.line in sheet.locked:
        return f"the grade is locked in {sheet.lms}"
    if grade.status == "excused":
        return "" if sheet.excused else f"excused; enter that in {sheet.lms} by hand"
    if sheet.excused and row.cell(column).upper() == sheet.excused:
        return f"excused in {sheet.lms}; empty the cell to have it filled in"
    return grade.status.replace("_", " ") if grade.score is None else ""


def _comment(sheet: Sheet, grade: FinalGrade, row: Row) -> dict[int, str]:
    """Added to what is there. The LMS may show it as HTML, so it is escaped."""
    if sheet.comments is None:
        return {}
    old = row.cell(sheet.comments)
    new = [html.escape(line, quote=False) for line in remarks(grade.student.overrides)]
    new = [line for line in new if line not in old]
    return {sheet.comments: " ".join([old, *new]).strip()} if new else {}


def _decimal_mark(book: Gradebook) -> str:
    """From grades and points only: a section may well be called 101.2."""
    columns = book.sheet.columns
    grades = (row.cell(column.index) for row in book.sheet.students for column in columns)
    for cell in chain(grades, (column.points for column in columns)):
        if number := re.fullmatch(r"\d+([.,])\d+", cell):
            return number[1]
    return "," if book.table.separator == ";" else "."


def _plain(cell: str) -> str:
    cell = cell.replace(",", ".")
    return cell.rstrip("0").rstrip(".") if "." in cell else cell


def _above_maximum(book: Gradebook) -> str:
    lms, most = book.sheet.lms, points(book.points)
    if book.sheet.above_maximum == "refused":
        return f"Capped at {most}, as {lms} refuses more; enter the extra credit elsewhere"
    return f"Above {most}; {lms} caps these unless the item is set to Can Exceed"


def _matching_notices(sheet: Sheet, grades: Sequence[FinalGrade], matches: Matches) -> list[Notice]:
    labels = {grade.student.person.id: label(grade.student.person) for grade in grades}
    taken = {row.line for rows in matches.rows.values() for row in rows}
    spare = tuple(
        " ".join([*list(row_ids(sheet, row).values())[:1], row_name(sheet, row)]).strip()
        for row in sheet.students
        if row.line not in taken
    )
    unmatched = [f"{labels[student]} {reason}" for student, reason in matches.unmatched.items()]
    if unmatched and not matches.rows and not any(each is not None for each in sheet.names):
        unmatched.insert(0, "The export has no names to match by; export it again with them.")
    return [
        Notice("Submissions without a gradebook row", tuple(unmatched)),
        Notice("Gradebook rows without a submission", spare),
        Notice(
            "Matched by name, for want of an id", tuple(map(labels.__getitem__, matches.by_name))
        ),
    ]
