"""Blackboard: `Assignment 8_mquill3_attempt_2026-10-05-21-14-03_assign8.py`, and its export."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Handin, Item, Person, id_key
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table
from grader.batch.lms.record import ExportFormat, Lms
from grader.decoding import decode
from grader.engine.errors import GraderError
from grader.engine.intake.names import is_code_name

MAX_RECEIPT_BYTES = 2**20
_NAME = re.compile(
    r"(?P<attempt>(?P<owner>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<day>\d{4}-\d\d-\d\d)-"
    r"(?P<time>\d\d-\d\d-\d\d))(?:_(?P<file>.+)|\.txt)"
)
_COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<kind>[^\[\]]*)\])?\s*\|(?P<id>\d+)", re.DOTALL)
_NOT_POINTS = re.compile(r"letter|text|complete", re.IGNORECASE)


@dataclass(frozen=True)
class _Receipt:
    name: str
    username: str
    originals: dict[str, str]  # by the name in the download


def _claim(items: Sequence[Item], expected: Expected) -> Claims:
    found = [(item, match) for item in items if (match := _NAME.fullmatch(item.name))]
    if not any(match["word"] == "attempt" or not match["file"] for _, match in found):
        return {}
    receipts = {
        match["attempt"]: receipt
        for item, match in found
        if not match["file"] and (receipt := _receipt(item, match["owner"]))
    }
    by_owner = {m["owner"]: receipts[m["attempt"]] for _, m in found if m["attempt"] in receipts}
    # The title and the username can both hold underscores, so a receipt is the best witness.
    titles = [owner.removesuffix(receipt.username) for owner, receipt in by_owner.items()]
    title = _title(titles or [match["owner"] for _, match in found], expected)
    claims: Claims = {}
    attempts = {}
    for item, match in found:
        known = by_owner.get(match["owner"])
        username = known.username if known else match["owner"].removeprefix(title)
        submitted = f"{match['day']} {match['time'].replace('-', ':')}"
        person = Person(username, known.name if known else "", {"login": username}, submitted)
        receipt = receipts.get(match["attempt"])
        name = (receipt.originals.get(item.name) if receipt else None) or match["file"]
        notes = () if known else ("There is no receipt; the username is from the file's name.",)
        claims[item.name] = [Handin(person, item.files(name) if name else (), notes=notes)]
        attempts[match["attempt"]] = person
    return claims | _listed_files(items, claims.keys(), receipts, attempts)


def _title(owners: Sequence[str], expected: Expected) -> str:
    """Return what comes before the username: as much as all share, or less if the roster says."""
    shared = os.path.commonprefix(owners)  # noqa: RUF071
    titles = [shared[: mark.end()] for mark in re.finditer("_", shared)] or [""]

    def known(title: str) -> int:
        return sum(("login", id_key(o.removeprefix(title))) in expected.roster for o in owners)

    return best if known(best := max(titles, key=known)) else titles[-1]


def _listed_files(
    items: Sequence[Item],
    claimed: Collection[str],
    receipts: Mapping[str, _Receipt],
    attempts: Mapping[str, Person],
) -> Claims:
    """Claim the files whose mangled names only a receipt explains, and note any that are absent."""
    by_name = {item.name: item for item in items}
    listings = Counter(name for receipt in receipts.values() for name in receipt.originals)
    claims: dict[str, list[Handin]] = defaultdict(list)
    for attempt, receipt in receipts.items():
        person = attempts[attempt]
        for name, original in receipt.originals.items():
            if name in by_name and name not in claimed:
                doubts = (f"Several receipts name the file {name}.",) * (listings[name] > 1)
                claims[name].append(Handin(person, by_name[name].files(original), doubts=doubts))
            elif name not in by_name and is_code_name(original):
                doubt = f"The receipt lists {original}, which is not in the download."
                claims[f"{attempt}.txt"].append(Handin(person, doubts=(doubt,)))
    return dict(claims)


def _receipt(item: Item, owner: str) -> _Receipt | None:
    """Read by its shape, not its words, which may be translated."""
    try:
        data = item.entries[0][1].read(MAX_RECEIPT_BYTES)
    except GraderError:
        return None
    lines = unicodedata.normalize("NFC", decode(data).text).strip().splitlines()
    who = re.fullmatch(r"[^:]+:\s*(.*?)\s*\(([^()]+)\)\s*", lines[0][:500]) if lines else None
    if not who or not owner.endswith(f"_{who[2]}"):
        return None
    # The student's comment comes earlier, and may imitate the list of files.
    start = max(index for index, line in enumerate(lines) if line[:1].strip())
    names = [line.partition(":")[2].strip() for line in lines[start + 1 :] if line.strip()]
    originals = [re.split(r"[/\\]", name)[-1].lstrip(".") for name in names[::2]]
    return _Receipt(who[1], who[2], dict(zip(names[1::2], originals, strict=False)))


def _is_header(headings: Sequence[str]) -> bool:
    return "username" in headings and any(map(_COLUMN.fullmatch, headings))


def _sheet(table: Table) -> Sheet:
    columns = []
    for index, title in enumerate(table.header.cells):
        match = _COLUMN.fullmatch(title.strip())
        kind = (match["kind"] or "").lower() if match else ""
        if match and "up to" not in kind:  # which marks a calculated column
            points = number[0] if (number := re.search(r"\d[\d.,]*", kind)) else ""
            obstacle = _obstacle(kind, points)
            columns.append(Column(index, match["title"], points, match["id"], obstacle))
    return Sheet(
        lms="Blackboard",
        students=tuple(table.rows),
        ids={"login": table.column("username"), "number": table.column("student id")},
        names=(table.column("first name"), table.column("last name")),
        columns=tuple(columns),
        # An export with comments has one grade column; with more, whose they are is unknown.
        comments=table.column("feedback to learner") if len(columns) == 1 else None,
    )


def _obstacle(kind: str, points: str) -> str:
    advice = "have Blackboard show it as a Score, and export again"
    if _NOT_POINTS.search(kind):
        return f"does not take points; {advice}"
    if "percentage" in kind and not re.fullmatch(r"100([.,]0*)?", points):
        return f"is a percentage of {points}, so a number could be read in two ways; {advice}"
    return ""


LMS = Lms("Blackboard", _claim, ExportFormat(_is_header, _sheet))
