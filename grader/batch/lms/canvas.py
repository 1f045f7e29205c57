"""Canvas: `quillfeathermara_LATE_40417_9920311_assign8-1.py`, and the gradebook's CSV export."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table, heading
from grader.batch.lms.record import ExportFormat, Lms

_FILE = r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{{5}})_{_FILE}")
_NAMED = re.compile(rf"(?P<name>[^ .]*?)_(?P<late>LATE_|late_)?(?P<id>\d+)_{_FILE}")
_REPEAT = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")
_COMPUTED = re.compile(r"(current|final|override) (score|points|grade|status)", re.IGNORECASE)


def _claim(items: Sequence[Item], wanted: Sequence[str]) -> Claims:
    found = [
        (item, match)
        for item in items
        if (match := _ANONYMOUS.fullmatch(item.name) or _NAMED.fullmatch(item.name))
    ]
    people = {(match["id"], match.groupdict().get("name")) for _, match in found}
    if 2 * len({user for user, _ in people}) <= len(people):
        return {}  # numbers that many share, as in mara_2026_10_hw.py, are not user ids
    if all(item.is_folder for item, _ in found):
        return {}
    found.sort(key=lambda pair: -int(pair[1]["attachment"] or 0))  # the newest upload first
    originals = Counter((match["id"], _original(match, wanted)) for _, match in found)
    claims = {}
    for item, match in found:
        name = _original(match, wanted)
        if originals[match["id"], name] > 1 and not name.endswith(".py"):
            name = match["file"] or name  # data-1.txt and data-2.txt were named so on purpose
        claims[item.name] = [Handin(_person(match), item.files(name), doubts=_doubts(match))]
    return claims


def _person(match: re.Match[str]) -> Person:
    if match.re is _ANONYMOUS:
        return Person(f"anon_{match['id']}", late=bool(match["late"]))
    # A doubtful id finds no row of the gradebook, even once staff have settled the score.
    ids: dict[IdKind, str] = {"canvas": "" if _doubts(match) else match["id"]}
    return Person(match["id"], match["name"], ids, late=bool(match["late"]))


def _original(match: re.Match[str], wanted: Sequence[str]) -> str:
    """Without the -1 or the UUID that Canvas adds to a name which it has seen before."""
    name = match["file"] or match["typed"]
    repeats = list(_REPEAT.finditer(name))
    if name in wanted or not repeats:
        return name
    return name[: repeats[-1].start()] + name[repeats[-1].end() :]


def _doubts(match: re.Match[str]) -> tuple[str, ...]:
    """In team_1_40417_9920311_a.py, the 1 may be a user id or the end of a group's name."""
    if len(match["id"]) < 3 and not match["late"] and re.match(r"\d+_", match["file"] or ""):
        return (f"It is not clear which number in {match[0]} is the user id.",)
    return ()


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
    )


LMS = Lms("Canvas", _claim, ExportFormat(_is_header, _sheet))
