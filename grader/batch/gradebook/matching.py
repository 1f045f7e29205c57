"""Finds each student's row in a gradebook. Where there is any doubt, it finds none."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    groups: frozenset[str]


def row_name(sheet: Sheet, row: Row) -> str:
    """Return the name in a row."""
    return " ".join(filter(None, map(row.cell, sheet.names)))


def row_ids(sheet: Sheet, row: Row) -> dict[IdKind, str]:
    """Return the ids in a row, by kind."""
    cells = {kind: row.cell(column).removeprefix("#") for kind, column in sheet.ids.items()}
    return {kind: sheet.bare_id(kind, cell) for kind, cell in cells.items() if cell}


def match(people: Sequence[Person], sheet: Sheet) -> Matches:
    """Find each person's rows: by group, else by id, else by name. No row is given twice."""
    index = _index(sheet)
    rows, unmatched, ways = {}, {}, {}
    for person in people:
        ways[person.id], found = _find(person, sheet, index)
        groups = {row.cell(sheet.group) for row in found}
        if not found:
            unmatched[person.id] = _absence(person, sheet, index)
        elif ways[person.id] == "group" and len(groups) > 1:
            unmatched[person.id] = f"could be the group {' or '.join(sorted(groups))}"
        elif ways[person.id] != "group" and len(found) > 1:
            unmatched[person.id] = f"fits {len(found)} rows of the gradebook"
        else:
            rows[person.id] = found
    claims = Counter(row.line for found in rows.values() for row in found)
    for student, found in list(rows.items()):
        rows[student] = [row for row in found if claims[row.line] == 1]
        if not rows[student]:
            del rows[student]
            unmatched[student] = "fits the same row of the gradebook as another submission"
    by_name = tuple(student for student in rows if ways[student] == "name")
    return Matches(rows, unmatched, by_name, frozenset(s for s in rows if ways[s] == "group"))


def candidate_rows(people: Sequence[Person], sheet: Sheet) -> list[list[Row]]:
    """Return the rows that fit each person as an individual, whoever else they fit."""
    index = _index(sheet)
    found = (_find(person, sheet, index) for person in people)
    return [[] if way == "group" else rows for way, rows in found]


def _index(sheet: Sheet) -> _Index:
    index: _Index = defaultdict(list)
    for row in sheet.students:
        for kind, value in row_ids(sheet, row).items():
            index[kind, id_key(value)].append(row)
            index["any", kind] = [row]
            if "@" in value:  # many schools use the email address as the login
                index["address", id_key(value)].append(row)
        if name := name_key(row_name(sheet, row)):
            index["name", name].append(row)
        if group := sheet.group_key(row.cell(sheet.group)):
            index["group", group].append(row)
    return dict(index)


def _find(person: Person, sheet: Sheet, index: _Index) -> tuple[str, list[Row]]:
    """Return how the person was found, and the rows."""
    if person.name_in_download is not None:
        person = replace(person, name=person.name_in_download)
    name = person.name or person.ids.get("label", "")
    by_id = _by_id(person, sheet, index)
    is_individual = any(name_key(row_name(sheet, row)) == name_key(name) for row in by_id)
    if not is_individual and (members := index.get(("group", sheet.group_key(name)))):
        return "group", members
    if "moodle" in person.ids and name and sheet.group is not None and not is_individual:
        return "group", []  # its number may be a group's, which some participant has too
    if by_id:
        return "id", by_id
    if "label" not in person.ids and any(("any", kind) in index for kind in person.ids):
        return "id", []  # the id is not there, so a namesake is somebody else
    if by_login := _by_leading_login(name, sheet, index):
        return "id", by_login
    first, _, rest = name.partition(" ")
    without_login = name_key(rest) if _looks_like_login(first) and " " in rest else ""
    return "name", index.get(("name", name_key(name))) or index.get(("name", without_login), [])


def _by_id(person: Person, sheet: Sheet, index: _Index) -> list[Row]:
    ids = person.ids
    if "label" in ids:
        ids = dict.fromkeys(sheet.ids, ids["label"])
    found = {
        row.line: row
        for kind, value in ids.items()
        for row in index.get(("address" if "@" in value else kind, id_key(value)), [])
        # In a Moodle download a group's number looks just like a participant's.
        if "moodle" not in person.ids or _names_agree(person.name, row_name(sheet, row))
    }
    if not found and {"label", "login"} <= person.ids.keys():  # a clone named `slug-login`
        is_named = ("name", name_key(person.ids["label"])) in index
        return [] if is_named else index.get(("login", id_key(person.ids["login"])), [])
    exact = [row for row in found.values() if row_ids(sheet, row).items() & ids.items()]
    is_one_id = len(set(ids.values())) == 1
    return exact if exact and is_one_id else list(found.values())  # 00417 is not 417, if both exist


def _by_leading_login(name: str, sheet: Sheet, index: _Index) -> list[Row]:
    """Read "mquill3 Mara Quill" as a login and a name, which must both fit."""
    first, _, rest = name.partition(" ")
    return [
        row
        for row in (index.get(("login", id_key(first)), []) if rest else [])
        if name_key(rest) == name_key(row_name(sheet, row))
        or (_looks_like_login(first) and _names_agree(rest, row_name(sheet, row)))
    ]


def _looks_like_login(word: str) -> bool:
    return word.islower() or any(map(str.isdigit, word))


def _absence(person: Person, sheet: Sheet, index: _Index) -> str:
    for row in index.get(("moodle", id_key(person.ids.get("moodle", ""))), []):
        return f"has the number that the gradebook gives to {row_name(sheet, row)}"
    if not person.ids and not person.name:
        return "is anonymous; enter the grade by hand, or download again once names are shown"
    return "is not in the gradebook"


def _names_agree(one: str, other: str) -> bool:
    words, other_words = set(name_key(one).split()), set(name_key(other).split())
    return words <= other_words or other_words <= words
