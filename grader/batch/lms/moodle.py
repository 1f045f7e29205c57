"""Moodle: `Mara Quillfeather_58213_assignsubmission_file/assign8.py`, and its worksheet."""

import re
from collections.abc import Sequence

from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table, heading
from grader.batch.lms.record import ExportFormat, Lms

_NAME = re.compile(r"(?P<name>.+?)_(?:(?P<id>\d*)_)?assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_IDENTIFIER = re.compile(r"\D+(\d+)")


def _claim(items: Sequence[Item], wanted: Sequence[str]) -> Claims:
    found = [(item, match) for item in items if (match := _NAME.fullmatch(item.name))]
    names = {match["name"] for _, match in found}
    # Blind marking calls everybody "Participant", in the site's language.
    blind = len(names) == 1 and len({match["id"] for _, match in found}) > 2
    claims = {}
    for item, match in found:
        name = "" if blind or match["name"] == "Participant" else match["name"]
        ids: dict[IdKind, str] = {"moodle": match["id"]} if match["id"] else {}
        person = Person(match["id"] or match["name"], name, ids)
        claims[item.name] = [Handin(person, item.files(match["file"] or ""))]
    return claims


def _bare_id(kind: IdKind, identifier: str) -> str:
    """The number in "Participant 58213", whatever the language."""
    match = _IDENTIFIER.fullmatch(identifier)
    return match[1] if match and kind == "moodle" else identifier


def _is_header(headings: Sequence[str]) -> bool:
    """In any language, two titles such as "Last modified (grade)" differ only in the brackets."""
    dated = [title.partition("(")[0] for title in headings if re.search(r"\(\D+\)$", title)]
    return {"identifier", "grade"} <= set(headings) or len(dated) > len(set(dated))


def _sheet(table: Table) -> Sheet:
    rows = table.rows
    grade = table.column("grade")
    if grade is None:
        return _translated(table)
    if table.column("scale") is not None:
        raise table.error(table.header, "this assignment is graded on a scale, not in points")
    changeable = table.column("grade can be changed")
    most = table.column("maximum grade")
    maximum = next(filter(None, (row.cell(most) for row in rows)), "")
    return Sheet(
        lms="Moodle",
        students=tuple(rows),
        ids={
            "moodle": table.column("identifier"),
            "number": table.column("id number"),
            "login": table.column("username"),
            "email": table.column("email address"),
        },
        names=(table.column("full name"),),
        columns=(Column(grade, "Grade", maximum),),
        group=table.column("group"),
        comments=table.column("feedback comments"),
        locked=frozenset(row.line for row in rows if heading(row.cell(changeable)) == "no"),
        above_maximum="refused",
        bare_id=_bare_id,
    )


def _translated(table: Table) -> Sheet:
    """By position: the identifier, the name, and later the grade just before the maximum."""
    rows = table.rows
    if not all(_IDENTIFIER.fullmatch(row.cell(0)) for row in rows):
        raise table.error(table.header, "this is not a grading worksheet as Moodle writes it")
    titles = table.header.cells
    values = [{row.cell(index) for row in rows} for index in range(len(titles))]
    columns = [
        Column(index - 1, titles[index - 1], maximum)
        for index in range(2, len(titles))
        for maximum in values[index]
        if len(values[index]) == 1 and re.fullmatch(r"\d+[.,]\d+", maximum)
        if all(re.fullmatch(r"[\d.,]*", value) for value in values[index - 1])
    ]
    emails = [index for index, cells in enumerate(values) if all("@" in cell for cell in cells)]
    return Sheet(
        lms="Moodle",
        students=tuple(rows),
        ids={"moodle": 0, "email": emails[0] if emails else None},
        names=(1,),
        columns=tuple(columns),
        above_maximum="refused",
        bare_id=_bare_id,
    )


LMS = Lms("Moodle", _claim, ExportFormat(_is_header, _sheet))
