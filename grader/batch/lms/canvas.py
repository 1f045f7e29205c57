"""Canvas: `quillfeathermara_LATE_40417_9920311_assign8-1.py`, and the gradebook's CSV export."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person, id_key
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table, heading
from grader.batch.lms.record import ExportFormat, Lms
from grader.engine.intake.names import is_code_name
from grader.intake.names import squashed

_FILE = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{{5}})_{_FILE}")
_AFTER_NAME = re.compile(rf"(?<!_LATE)(?<!_late)_(?P<late>LATE_|late_)?(?P<id>\d+)_{_FILE}")
_HIDDEN = "Canvas drops imported grades for an anonymous assignment until all are posted."
_TEST_STUDENT = ("studenttest", "teststudent")
_REPEAT = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")
_COMPUTED = re.compile(r"(current|final|override) (score|points|grade|status)", re.IGNORECASE)


@dataclass(frozen=True)
class _Reading:
    """One way to split a file's name."""

    name: str | None  # None where grading is anonymous
    user: str
    late: bool
    attachment: int
    file: str
    is_sure: bool = True


def _claim(items: Sequence[Item], expected: Expected) -> Claims:
    readings = {item.name: some for item in items if (some := _readings(item.name))}
    # Team_101 and Team_102 both read as "team" at first, which no two students' files would.
    users = Counter(name for name, _ in {(r[0].name, r[0].user) for r in readings.values()})
    found = [
        (item, _likeliest(ways, expected, is_shared=users[ways[0].name] > 1))
        for item in items
        if (ways := readings.get(item.name))
    ]
    people = {(reading.user, reading.name) for _, reading in found}
    if 2 * len({user for user, _ in people}) <= len(people):
        return {}  # numbers that many share, as in mara_2026_10_hw.py, are not user ids
    if all(item.is_folder for item, _ in found):
        return {}
    found.sort(key=lambda pair: -pair[1].attachment)  # the newest upload first
    originals = Counter((reading.user, _original(reading, expected)) for _, reading in found)
    claims: Claims = {}
    for item, reading in found:
        name = _original(reading, expected)
        if originals[reading.user, name] > 1 and not is_code_name(name):
            name = reading.file  # data-1.txt and data-2.txt were named so on purpose
        doubt = f"It is not clear which number in {item.name} is the user id."
        doubts = () if reading.is_sure else (doubt,)
        handin = Handin(
            _person(reading), item.files(name), doubts=doubts, upload=reading.attachment
        )
        is_test = reading.name in _TEST_STUDENT
        claims[item.name] = "it is from Canvas's test student" if is_test else [handin]
    return claims


def _readings(file_name: str) -> list[_Reading]:
    """Return every way to read a name, from the left. A group's name may end in a number."""

    def reading(name: str | None, match: re.Match[str]) -> _Reading:
        file = match["file"] or match["typed"]
        return _Reading(name, match["id"], bool(match["late"]), int(match["attachment"] or 0), file)

    if match := _ANONYMOUS.fullmatch(file_name):
        return [reading(None, match)]
    found = [
        reading(file_name[:start], match)
        for start in range(len(re.split(r"[ .]", file_name)[0]))
        if (match := _AFTER_NAME.fullmatch(file_name, start))
    ]
    # In mara_40417_9920311_8_sums.py, the 8 is far too small to be an attachment's id.
    return [each for each in found if not 0 < 99 * each.attachment < found[0].attachment]


def _likeliest(readings: list[_Reading], expected: Expected, is_shared: bool) -> _Reading:
    """Choose a reading by the gradebook: the user must be in it, best of all under this name."""
    if len(readings) == 1:
        return readings[0]
    listed = {r: expected.roster.get(("canvas", id_key(r.user))) for r in readings}
    for reading, name in listed.items():
        if name and sorted(squashed(name)) == sorted(squashed(reading.name or "")):
            return reading
    # Attachments far outnumber users, so a known id is not an attachment's by chance.
    if later := [reading for reading in readings[1:] if listed[reading] is not None]:
        return later[-1]
    first, second = readings[:2]
    is_group_number = len(first.user) < 3 or len(str(second.attachment)) > len(second.user)
    is_doubtful = is_shared or is_group_number or listed[first] is not None
    return replace(first, is_sure=not is_doubtful)


def _person(reading: _Reading) -> Person:
    if reading.name is None:
        return Person(f"anon_{reading.user}", late=reading.late)
    # A doubtful id finds no row of the gradebook, even once staff have settled the score.
    ids: dict[IdKind, str] = {"canvas": reading.user if reading.is_sure else ""}
    return Person(reading.user, reading.name, ids, late=reading.late)


def _original(reading: _Reading, expected: Expected) -> str:
    """Return a file's name without the -1 or UUID that Canvas adds to one that it has seen."""
    name = reading.file
    repeats = list(_REPEAT.finditer(name))
    if name in expected.files or not repeats:
        return name
    return name[: repeats[-1].start()] + name[repeats[-1].end() :]


def _is_header(headings: Sequence[str]) -> bool:
    return (
        "id" in headings and "section" in headings and bool({"student", "lastname"} & {*headings})
    )


def _sheet(table: Table) -> Sheet:
    ids: dict[IdKind, int | None] = {
        "canvas": table.column("id"),
        "number": table.column("sis user id"),
        "login": table.column("sis login id"),
    }
    rows = table.rows
    students = tuple(row for row in rows if any(map(row.cell, ids.values())))
    # Above the students are the posting policies, which have no label, and "Points Possible".
    above = [row for row in rows if not students or row.line < students[0].line]
    points = next((row for row in above if any(map(row.cell, (0, 1)))), None)
    points = next((row for row in rows if "points possible" in map(heading, row.cells)), points)
    section = table.column("section") or 0
    exported, typed = [], []
    for index, title in enumerate(map(str.strip, table.header.cells)):
        possible = points.cell(index) if points else ""
        if match := re.fullmatch(r"(.*?)\s*\((\d+)\)", title, re.DOTALL):
            exported.append(Column(index, match[1], possible, match[2]))
        elif index > section and title and not _COMPUTED.search(title):
            typed.append(Column(index, title, possible))
    return Sheet(
        lms="Canvas",
        students=students,
        ids=ids,
        names=(table.column("student"), table.column("firstname"), table.column("lastname")),
        columns=tuple(exported or typed),
        excused="EX",
        warnings=(_HIDDEN,) * any("scores hidden" in cell for row in above for cell in row.cells),
    )


def _feedback_names(person: Person, listed: Sequence[Person] | None) -> dict[str, str]:
    """Name the feedback file so that Canvas attaches it to the student's submission.

    Canvas shows the file under the name of the attachment that it answers, so it is code.
    """
    for item in sorted(person.handed_in_as, key=lambda name: not is_code_name(name)):
        for reading in _readings(item):
            is_theirs = reading.name is None or reading.user == person.ids.get("canvas")
            if is_theirs and reading.attachment:
                return {reading.user: item.removesuffix(reading.file) + "feedback.py"}
    return {}


LMS = Lms("Canvas", _claim, ExportFormat(_is_header, _sheet), _feedback_names)
