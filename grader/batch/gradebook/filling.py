"""Fills in one column of the TA's own gradebook export, and leaves the rest as it is."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from grader.batch.gradebook.export import Gradebook
from grader.batch.gradebook.final import FinalGrade, remarks
from grader.batch.gradebook.matching import Matches, match, row_ids, row_name
from grader.batch.gradebook.sheet import Sheet
from grader.batch.gradebook.tables import Row
from grader.batch.output.notice import Notice, label
from grader.engine.text.wording import amount, points


@dataclass(frozen=True)
class Filled:
    """The export with its grades, and what the TA should know about them."""

    data: bytes
    description: str
    notices: tuple[Notice, ...]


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
                kept = f" (the cell has {row.cell(column)})" if row.cell(column) else ""
                if kept or not grade.awaits_marks:  # those are counted in a notice of their own
                    skipped.append(f"{who}: {obstacle}{kept}")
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
        Notice("Before you import", sheet.warnings),
        *_matching_notices(sheet, grades, matches),
        Notice("Gradebook cells left as they were", tuple(skipped)),
        Notice("Gradebook cells that already had another grade", tuple(replaced)),
        Notice(_above_maximum(book), tuple(above)),
    )
    basis = f"out of {points(book.points or max_score)}"
    description = f'{amount(len(changes), "grade")} for {sheet.lms} in "{book.column.title}"'
    return Filled(book.table.rewritten(changes), f"{description}, {basis}", notices)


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
    new = [html.escape(line, quote=False) for line in remarks(grade.overrides)]
    new = [line for line in new if line not in old]
    return {sheet.comments: " ".join([old, *new]).strip()} if new else {}


def _decimal_mark(book: Gradebook) -> str:
    """Return the export's decimal mark, going by grades and points: a section may be "101.2"."""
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
    unclaimed = tuple(
        " ".join([*list(row_ids(sheet, row).values())[:1], row_name(sheet, row)]).strip()
        for row in sheet.students
        if row.line not in taken
    )
    unmatched = [f"{labels[student]} {reason}" for student, reason in matches.unmatched.items()]
    if unmatched and not matches.rows and not any(each is not None for each in sheet.names):
        unmatched.insert(0, "The export has no names to match by; export it again with them.")
    return [
        Notice("Submissions without a gradebook row", tuple(unmatched)),
        Notice("Gradebook rows without a submission", unclaimed),
        Notice(
            "Matched by name, for want of an id", tuple(map(labels.__getitem__, matches.by_name))
        ),
    ]
