"""Brightspace: `31877-204519 - Mara Quillfeather - Oct 5, 2026 914 PM/assign8.py`; its export."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table
from grader.batch.lms.record import ExportFormat, Lms

_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) ?- "
    r"(?P<when>(?P<day>(?:(?! - ).)*?\d{4}(?:-\d\d-\d\d)?),?\s+"
    r"(?P<hour>\d{1,2})[:_.h]?(?P<minute>\d\d)(?:\s*(?P<half>[AaPp])\.?\s?[Mm]\.?)?)"
    r"(?: ?- (?P<file>.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_COLUMN = re.compile(r"(.*?)\s+Points\s+Grade\s*(<.*>)?", re.IGNORECASE | re.DOTALL)


def _claim(items: Sequence[Item], expected: Expected) -> Claims:
    found = [(item, match) for item in items if (match := _NAME.fullmatch(item.name))]
    attempts = defaultdict(set)
    undated = set()
    for _, match in found:
        attempts[match["id"]].add(match["when"])
        undated |= set() if _time(match) else {match["id"]}
    claims: Claims = {}
    for item, match in found:
        in_doubt = match["id"] in undated and len(attempts[match["id"]]) > 1
        doubts = ("The dates of this student's attempts cannot be put in order.",) * in_doubt
        files = item.files(match["file"] or "")
        claims[item.name] = [Handin(_person(match), files, doubts=doubts)]
    if claims and any(item.name == "index.html" for item in items):
        claims["index.html"] = []  # the students' comments
    return claims


def _person(match: re.Match[str]) -> Person:
    """Return the person whom a folder's name gives.

    The leading id is internal, and in no export. Some sites add the student's number.
    """
    fields = match["who"].split(" - ")
    numbers = [field for field in fields if re.fullmatch(r"[A-Za-z]{0,3}\d+", field)]
    ids: dict[IdKind, str] = {"number": numbers[0]} if numbers else {}
    name = " - ".join(field for field in fields if field not in numbers)
    return Person(match["id"], name, ids, _time(match) or match["when"])


def _time(match: re.Match[str]) -> str:
    numbers = [int(number) for number in re.findall(r"\d+", match["day"])]
    words = [word[:3] for word in re.findall(r"[^\W\d]+", match["day"].lower())]
    months = [_MONTHS.index(word) + 1 for word in words if word in _MONTHS]
    if months and len(numbers) == 2:
        year, month, day = numbers[1], months[-1], numbers[0]
    elif re.fullmatch(r"\d{4}-\d\d-\d\d", match["day"]):
        year, month, day = numbers
    else:
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    try:
        return datetime(year, month, day, hour, int(match["minute"])).isoformat(" ", "minutes")
    except ValueError:
        return ""


def _is_header(headings: Sequence[str]) -> bool:
    has_id = bool({"orgdefinedid", "org defined id", "username"} & set(headings))
    return has_id and ("end-of-line indicator" in headings or any(map(_COLUMN.fullmatch, headings)))


def _sheet(table: Table) -> Sheet:
    columns = []
    for index, title in enumerate(table.header.cells):
        if match := _COLUMN.fullmatch(title.strip()):
            points = re.search(r"Max ?Points:\s*([\d.,]*\d)", match[2] or "", re.IGNORECASE)
            columns.append(Column(index, match[1], points[1] if points else ""))
    return Sheet(
        lms="Brightspace",
        students=tuple(table.rows),
        ids={
            "number": table.column("orgdefinedid", "org defined id"),
            "login": table.column("username"),
            "email": table.column("email"),
        },
        names=(table.column("first name"), table.column("last name")),
        columns=tuple(columns),
        above_maximum="may_be_capped",
    )


def _feedback_names(person: Person, listed: Sequence[Person] | None) -> dict[str, str]:
    """Return the download's folder, or the one that a flat download would have had."""
    matches = filter(None, map(_NAME.fullmatch, person.handed_in_as))
    return {m["id"]: f"{m.string[: m.end('when')]}/feedback.html" for m in matches}


LMS = Lms("Brightspace", _claim, ExportFormat(_is_header, _sheet), _feedback_names)
