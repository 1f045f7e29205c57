"""Finds the columns of Moodle's grading worksheet: by title in English, otherwise by position.

Every language has this order, in which bracketed columns depend on the site: identifier, [name],
[ids and email], status, [group], [marker], grade, maximum, [workflow state], "grade can be
changed", and two dates of last modification.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.batch.download.handin import IdKind
from grader.batch.gradebook.tables import Table, heading

IDENTIFIER = re.compile(r"\D+(\d+)")
_NUMBER = re.compile(r"\d+([.,]\d+)*")
# These settle the order where a site has extra columns, or no email to go by.
_STATUS = ("status", "statut", "estado", "stato", "статус", "状态", "狀態", "ステータス")
_GROUP = ("gruppe", "groupe", "grupo", "gruppo", "groep", "grupp", "группа", "小组", "グループ")


@dataclass(frozen=True)
class Columns:
    """The index of each column, where the worksheet has it."""

    grade: int
    maximum: int | None
    ids: dict[IdKind, int | None]
    name: int | None
    status: int | None
    group: int | None
    changeable: int | None
    comments: int | None = None


def dated(headings: Sequence[str]) -> list[int]:
    """Return the columns, such as "Last modified (grade)", that differ only in their brackets."""
    starts = {i: h.partition("(")[0] for i, h in enumerate(headings) if re.search(r"\(\D+\)$", h)}
    return [index for index, start in starts.items() if [*starts.values()].count(start) > 1]


def find(table: Table) -> Columns:
    """Find the worksheet's columns. Raises GraderError if it takes no points."""
    grade = table.column("grade")
    if grade is None:
        return _by_position(table)
    if table.column("scale") is not None:
        raise table.error(table.header, "this assignment is graded on a scale, not in points")
    ids: dict[IdKind, int | None] = {
        "moodle": table.column("identifier"),
        "number": table.column("id number"),
        "login": table.column("username"),
        "email": table.column("email address"),
    }
    return Columns(
        grade,
        table.column("maximum grade"),
        ids,
        table.column("full name"),
        table.column("status"),
        table.column("group"),
        table.column("grade can be changed"),
        table.column("feedback comments"),
    )


def _by_position(table: Table) -> Columns:
    rows = table.rows
    if not rows:
        raise table.error(table.header, "the worksheet lists no participants")
    for row in rows:
        if not IDENTIFIER.fullmatch(row.cell(0)):
            raise table.error(row, "this does not start with a participant; export it again")
    dates = dated([heading(cell) for cell in table.header.cells])
    end = dates[0] if dates else len(table.header.cells)
    values = [{row.cell(index) for row in rows} for index in range(end)]
    maxima = [
        index
        for index in range(max(2, end - 3), end)
        if len(values[index]) == 1 and all(map(_NUMBER.fullmatch, values[index]))
        if all(_NUMBER.fullmatch(cell) for cell in values[index - 1] - {"", "-"})
    ]
    if not maxima:
        raise table.error(
            table.header, "no column has one maximum grade; it may be a scale, or edited"
        )
    maximum = maxima[-1]  # grades that are all alike look like a maximum too
    grade = maximum - 1
    email = next((i for i in range(grade) if any("@" in cell for cell in values[i])), None)
    group = table.column(*_GROUP)
    status = table.column(*_STATUS) or (group - 1 if group else email + 1 if email else grade - 1)
    return Columns(
        grade,
        maximum,
        {"moodle": 0, "email": email},
        name=1 if status > 1 else None,  # blind marking has no names
        status=status,
        group=group or (status + 1 if status + 1 < grade else None),
        changeable=end - 1 if end - 1 > maximum else None,
    )
