"""Reads the staff's own decisions from a CSV file, which the grader never writes to."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.batch.download.handin import Person, id_key, name_key
from grader.batch.gradebook.basis import Basis
from grader.batch.gradebook.tables import Row, Table, heading, read_table
from grader.decoding import UNICODE
from grader.engine.errors import GraderError

OVERRIDES_FORMAT = 1  # what a file without a `format` column is, in every release
_NUMBERS = ("score", "bonus", "deduction")
_DECISIONS = (*_NUMBERS, "excused", "comment")
_COLUMNS = ("student", "name", "exercise", *_DECISIONS, "confirmed", "format")
_YES = frozenset({"yes", "y", "true", "1", "x", "ex", "excused"})
_NO = frozenset({"", "no", "n", "false", "0"})


@dataclass(frozen=True)
class Override:
    """One decision of the staff about one student."""

    exercise: str = ""  # empty for the whole assignment
    score: float | None = None
    bonus: float = 0
    deduction: float = 0
    excused: bool = False
    comment: str = ""
    confirmed: str = ""  # any text; changing it says that the decision holds for today's code
    made_on: Basis | None = None  # None for a student new to this run


@dataclass(frozen=True)
class Overrides:
    """The decisions in an overrides file."""

    by_student: dict[str, tuple[Override, ...]]
    absent: tuple[Person, ...] = ()  # those with a score or an excusal but no submission


def read_overrides(
    path: Path,
    people: Sequence[Person],
    points: Mapping[str, float],
    aliases: Mapping[str, Sequence[str]] | None = None,
) -> Overrides:
    """Read and check an overrides file.

    `points` has the maximum of each exercise, and `aliases` what the gradebook calls each student.
    """
    table = read_table(path, _is_header, f"student and one of {', '.join(_DECISIONS)}")
    _check_encoding(table)
    _check_shape(table)
    index = _index(people, aliases or {})
    absent: dict[str, tuple[Person, Row]] = {}
    by_student: dict[str, list[Override]] = defaultdict(list)
    for row in table.rows:
        override = _override(table, row, points)
        if override == Override(override.exercise, confirmed=override.confirmed):
            continue  # a class list with nothing filled in for this student
        given = row.cell(table.column("student"))
        student = _student(table, row, given, index)
        if student is None:
            person = Person(given, row.cell(table.column("name")), {"label": given})
            student = absent.setdefault(id_key(given), (person, row))[0].id
        if conflict := _conflict(by_student[student], override):
            raise table.error(row, f"{given} {conflict}")
        by_student[student].append(override)
    for person, row in absent.values():
        if not any(map(_settles, by_student[person.id])):
            raise table.error(
                row,
                f"{person.id} is not in the download. Use the id from grades.csv, or pass the "
                "--gradebook that has this one; someone who handed in nothing can only be excused "
                "or given a score for the whole",
            )
    decided = {student: tuple(overrides) for student, overrides in by_student.items()}
    return Overrides(decided, tuple(person for person, _ in absent.values()))


def _is_header(headings: Sequence[str]) -> bool:
    return "student" in headings and sum(map(bool, headings)) > 1


def _check_encoding(table: Table) -> None:
    """Refuse a code page that is only a guess: students would read its mistakes in comments."""
    text = "".join(row.raw for row in table.records)
    if table.encoding in UNICODE or text.encode("cp1252", "replace") == text.encode(table.encoding):
        return
    raise GraderError(
        f"{table.path} is in an old encoding, perhaps {table.encoding}; save it as CSV UTF-8"
    )


def _check_shape(table: Table) -> None:
    """Refuse a newer format, a misspelt column or a stray cell, lest a decision be dropped."""
    for row in table.rows:
        version = row.cell(table.column("format"))
        if version and table.number(row, version) != OVERRIDES_FORMAT:
            raise table.error(row, f"format {version} needs a newer release of the grader")
    headings = [heading(cell) for cell in table.header.cells]
    for title in filter(None, headings):
        if title not in _COLUMNS:
            known = ", ".join(_COLUMNS)
            raise table.error(table.header, f"unknown column {title!r}; the columns are {known}")
        if headings.count(title) > 1:
            raise table.error(table.header, f"there are two columns named {title!r}")
    for row in table.rows:
        for column in range(len(row.cells)):
            if row.cell(column) and not any(headings[column : column + 1]):
                raise table.error(
                    row,
                    f"{row.cell(column)!r} is under no column; "
                    f"put quotes around a cell that holds {table.separator!r}",
                )


def _override(table: Table, row: Row, points: Mapping[str, float]) -> Override:
    cells = {name: row.cell(table.column(name)) for name in _COLUMNS}
    numbers = {name: table.number(row, cells[name]) for name in _NUMBERS if cells[name]}
    for name, number in numbers.items():
        if number < 0:
            raise table.error(row, f"the {name} {cells[name]} is negative; leave the sign out")
    exercise = cells["exercise"]
    if exercise and exercise not in points:
        alike = [known for known in points if known.casefold() == exercise.casefold()]
        if len(alike) != 1:
            raise table.error(row, f"no exercise {exercise!r}; there are {', '.join(points)}")
        [exercise] = alike
    most = points[exercise] if exercise else sum(points.values())
    if numbers.get("score", 0) > most:
        raise table.error(
            row, f"{cells['score']} is more than {exercise or 'the work'} can earn; use a bonus"
        )
    excused = cells["excused"].casefold()
    if excused not in _YES | _NO:
        raise table.error(row, f"write yes or no under excused, not {cells['excused']!r}")
    if excused in _YES and exercise:
        raise table.error(row, "only the whole assignment can be excused; give a score instead")
    return Override(
        exercise,
        numbers.get("score"),
        numbers.get("bonus", 0),
        numbers.get("deduction", 0),
        excused in _YES,
        re.sub(r"\r\n?", "\n", cells["comment"]),
        cells["confirmed"],
    )


def _index(
    people: Sequence[Person], aliases: Mapping[str, Sequence[str]]
) -> dict[tuple[str, str], set[str]]:
    index = defaultdict(set)
    for person in people:
        index["exact", person.id].add(person.id)
        for given in (person.id, *person.ids.values()):
            index["id", id_key(given)].add(person.id)
        for given in aliases.get(person.id, ()):
            index["alias", id_key(given)].add(person.id)
        for given in (person.name, person.ids.get("label", ""), *aliases.get(person.id, ())):
            index["name", name_key(given)].add(person.id)
    return index


def _student(
    table: Table, row: Row, given: str, index: Mapping[tuple[str, str], set[str]]
) -> str | None:
    if not name_key(given):
        raise table.error(row, "the student is missing")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", given, re.IGNORECASE):
        raise table.error(row, f"a spreadsheet has rounded the id to {given}; format it as text")
    bare = id_key(given)
    for key in ("exact", given), ("id", bare), ("alias", bare), ("name", name_key(given)):
        if students := sorted(index.get(key, ())):
            if len(students) > 1:
                raise table.error(row, f"{given} could be {' or '.join(students)}")
            return students[0]
    return None


def _settles(override: Override) -> bool:
    return override.excused or (not override.exercise and override.score is not None)


def _conflict(earlier: Sequence[Override], new: Override) -> str:
    if new in earlier:
        return "has the same row twice"
    scored = [each.exercise for each in (*earlier, new) if each.score is not None]
    if len(scored) > len(set(scored)):
        return f"already has a score for {new.exercise or 'the whole assignment'}"
    in_part = any(
        each.exercise and (each.score is not None or each.bonus or each.deduction)
        for each in (*earlier, new)
    )
    if "" in scored and in_part:
        return "has a score for the whole assignment, which would cancel the points of an exercise"
    return ""
