"""Finds each student's row in a gradebook. Where there is any doubt, it finds none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.batch.download.handin import IdKind, Person, id_key, name_key
from grader.batch.gradebook.sheet import Sheet
from grader.batch.gradebook.tables import Row

_Index = dict[tuple[str, str], list[Row]]


@dataclass(frozen=True)
class Matches:
    """Which rows of a gradebook belong to which students."""

    rows: dict[str, list[Row]]  # by student; several for a group
    unmatched: dict[str, str]  # the reason, by student
    by_name: tuple[str, ...]


def row_name(sheet: Sheet, row: Row) -> str:
    """Return the name in a row."""
    return " ".join(filter(None, map(row.cell, sheet.names)))


def row_ids(sheet: Sheet, row: Row) -> dict[IdKind, str]:
    """Return the ids in a row, by kind."""
    cells = {kind: row.cell(column).removeprefix("#") for kind, column in sheet.ids.items()}
    return {kind: sheet.bare_id(kind, cell) for kind, cell in cells.items() if cell}


def match(people: Sequence[Person], sheet: Sheet) -> Matches:
    """Find each person's rows: by group, else by id, else by name."""
    index: _Index = defaultdict(list)
    for row in sheet.students:
        for kind, value in row_ids(sheet, row).items():
            index[kind, id_key(value)].append(row)
        index["name", name_key(row_name(sheet, row))].append(row)
        index["group", name_key(row.cell(sheet.group))].append(row)
    kinds = {kind for kind, _ in index}
    rows, unmatched, by_name = {}, {}, []
    for person in people:
        members = _group(person, index)
        found = members or _by_id(person, sheet, index)
        if not found and not kinds & person.ids.keys():
            name = name_key(person.name or person.ids.get("label", ""))
            found = index.get(("name", name), []) if name else []
            by_name.append(person.id)
        if not found:
            unmatched[person.id] = _absence(person, sheet, index)
        elif len(found) > 1 and not members:
            unmatched[person.id] = f"fits {len(found)} rows of the gradebook"
        else:
            rows[person.id] = found
    for student in _contested(rows):
        del rows[student]
        unmatched[student] = "fits the same row of the gradebook as another submission"
    return Matches(rows, unmatched, tuple(student for student in by_name if student in rows))


def _absence(person: Person, sheet: Sheet, index: _Index) -> str:
    for row in index.get(("moodle", id_key(person.ids.get("moodle", ""))), []):
        return f"has the number that the gradebook gives to {row_name(sheet, row)}"
    return "is not in the gradebook"


def _group(person: Person, index: _Index) -> list[Row]:
    if "moodle" not in person.ids or not name_key(person.name):
        return []
    return index.get(("group", name_key(person.name)), [])


def _by_id(person: Person, sheet: Sheet, index: _Index) -> list[Row]:
    ids = person.ids
    if "label" in ids:
        ids = dict.fromkeys(sheet.ids, ids["label"])
    found = {
        row.line: row
        for kind, value in ids.items()
        for row in index.get((kind, id_key(value)), [])
        # In a Moodle download a group's number looks just like a participant's.
        if "moodle" not in person.ids or _names_agree(person.name, row_name(sheet, row))
    }
    exact = [row for row in found.values() if row_ids(sheet, row).items() & ids.items()]
    is_one_id = len(set(ids.values())) == 1
    return exact if exact and is_one_id else list(found.values())  # 00417 is not 417, if both exist


def _names_agree(one: str, other: str) -> bool:
    words, other_words = set(name_key(one).split()), set(name_key(other).split())
    return words <= other_words or other_words <= words


def _contested(rows: dict[str, list[Row]]) -> list[str]:
    claimants = defaultdict(list)
    for student, found in rows.items():
        for row in found:
            claimants[row.line].append(student)
    return sorted({student for each in claimants.values() if len(each) > 1 for student in each})
