"""Gradescope: `submission_281100457/assign8.py`, with the owners in `submission_metadata.yml`."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone
from typing import Any

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person
from grader.batch.lms.record import Lms
from grader.engine.errors import GraderError
from grader.engine.intake.entries import Entry

METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_\d+")
_BULKY = frozenset({"results", "history"})
_TIME = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.\d+)?\s*(?:([+-]\d\d):?(\d\d))?.*")


def _claim(items: Sequence[Item], expected: Expected) -> Claims:
    by_name = {item.name: item for item in items}
    if METADATA not in by_name:
        return {}
    metadata = _load(by_name[METADATA].entries[0][1])
    claims: Claims = {METADATA: []}
    for folder in dict.fromkeys([*metadata, *filter(_FOLDER.fullmatch, by_name)]):
        files = by_name[folder].files() if folder in by_name else ()
        claims[folder] = [Handin(person, files) for person in _people(folder, metadata.get(folder))]
        if not claims[folder]:
            doubt = f"{METADATA} does not say whose this is."
            claims[folder] = [Handin(Person(folder), files, doubts=(doubt,))]
    return claims


def _people(folder: str, record: Any) -> Iterator[Person]:
    """Yield each submitter, so that every member of a group gets a row."""
    submitters = record.get("submitters") if isinstance(record, dict) else None
    for index, submitter in enumerate(submitters if isinstance(submitters, list) else []):
        if not isinstance(submitter, dict):
            continue
        name, sid, email = (str(submitter.get(field, "")) for field in ("name", "sid", "email"))
        given: dict[IdKind, str] = {"number": sid, "email": email}
        ids = {kind: value for kind, value in given.items() if value}
        student = sid or email or f"{folder}_{index + 1}"
        yield Person(student, name, ids, _time(str(record.get("created_at", ""))))


def _time(text: str) -> str:
    match = _TIME.fullmatch(text)
    if not match:
        return text
    offset = f"{match[3] or '+00'}:{match[4] or '00'}"
    try:
        moment = datetime.fromisoformat(f"{match[1]} {match[2]}{offset}")
    except ValueError:
        return text
    return f"{moment.astimezone(timezone.utc):%Y-%m-%d %H:%M:%S} UTC"


def _load(entry: Entry) -> dict[str, Any]:
    """Read the metadata from the YAML parser's events.

    That way 00417 stays text, and past results never fill memory.
    """
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    anchored: dict[str | None, Any] = {}

    def skip(event: Any) -> None:
        depth = int(isinstance(event, yaml.CollectionStartEvent))
        while depth:
            event = next(events)
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)

    def children() -> Iterator[Any]:
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            yield event

    def build(event: Any) -> Any:
        value: Any
        if isinstance(event, yaml.AliasEvent):
            return anchored.get(event.anchor, "")
        if isinstance(event, yaml.ScalarEvent):
            value = "" if not event.style and event.value in ("~", "null") else event.value.strip()
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [build(child) for child in children()]
        else:
            value = {}
            for child in children():
                name = str(build(child)).removeprefix(":")  # Ruby writes its symbols so
                value[name] = (skip if name in _BULKY else build)(next(events))
        anchored[event.anchor] = value
        return value

    try:
        with entry.open() as stream:
            events = yaml.parse(stream, loader)
            root = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
            metadata = root and build(root)
    except yaml.YAMLError as error:
        raise GraderError(f"{METADATA} cannot be read: {' '.join(str(error).split())}") from None
    if not isinstance(metadata, dict):
        raise GraderError(f"{METADATA} lists no submissions")
    return metadata


LMS = Lms("Gradescope", _claim)
