"""Who handed in which entries of the download, before any of them is read."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.engine.intake.entries import Entry

STORE_NAME = ".fairgrade.sqlite"  # a folder that has one is a batch's output, and nobody's work

# An id is only ever compared with an id of its own kind. A `label` is a folder's or a file's
# name, which may be any of the others, or the student's name.
IdKind = Literal["canvas", "moodle", "login", "number", "email", "label"]


@dataclass(frozen=True)
class Person:
    """Who a download says that some work is from."""

    id: str  # unique in the class; the `student` column of grades.csv
    name: str = ""
    ids: dict[IdKind, str] = field(default_factory=dict)
    submitted: str = ""  # "2026-10-05 21:14:03", so that later is greater
    late: bool = False
    handed_in_as: tuple[str, ...] = ()  # the latest attempt's items in the download
    name_in_download: str | None = None  # kept once `name` is the gradebook's, to match by

    def renamed(self, name: str) -> "Person":
        """Return the person under the gradebook's name for them, if it has one."""
        return replace(self, name=name, name_in_download=self.name) if name else self


@dataclass(frozen=True)
class Item:
    """A file or a folder at the top of the download."""

    name: str
    entries: tuple[tuple[str, Entry], ...]  # each with its path inside the item; "" is the item

    @property
    def is_folder(self) -> bool:
        """Whether the item is a folder."""
        return any(inside or entry.kind == "folder" for inside, entry in self.entries)

    def files(self, name: str = "") -> tuple[tuple[str, Entry], ...]:
        """Return a folder's contents, or the item itself under the given name."""
        return tuple(
            (inside or name or self.name, entry)
            for inside, entry in self.entries
            if entry.kind not in ("folder", "clutter")
        )


@dataclass(frozen=True)
class Handin:
    """The files that one person handed in, still unread."""

    person: Person
    files: tuple[tuple[str, Entry], ...] = ()  # by original name; of two alike, the first counts
    chosen: str = ""  # the file to grade, where it is named after the student
    earlier: tuple[str, ...] = ()  # the names of the files in attempts before this one
    notes: tuple[str, ...] = ()  # for staff
    doubts: tuple[str, ...] = ()  # why a person must look before the score is used
    upload: int = 0  # the LMS's number for the file, which grows with each upload

    @property
    def order(self) -> str:
        """Text that is greater for a later attempt; empty if the download does not say."""
        is_dated = re.match(r"\d{4}-\d\d-\d\d ", self.person.submitted)
        return self.person.submitted if is_dated else f"{self.upload:020}" * bool(self.upload)


# What a layout makes of a download: by the name of each item that it knows, that item's handins,
# or the reason why it is passed over.
Claims = dict[str, list[Handin] | str]


def one_per_student(pieces: Iterable[Handin]) -> list[Handin]:
    """Join the pieces of each attempt, and keep each student's latest attempt."""
    by_person: dict[tuple[str, str], list[Handin]] = defaultdict(list)
    for piece in pieces:
        by_person[piece.person.id, name_key(piece.person.name)].append(piece)
    handins = [_latest(attempts) for attempts in by_person.values()]
    uses = Counter(handin.person.id for handin in handins)
    handins = [_set_apart(each) if uses[each.person.id] > 1 else each for each in handins]
    by_id = {handin.person.id: handin for handin in handins}
    return [by_id[student] for student in in_class_order(by_id)]


def in_class_order(students: Iterable[str]) -> list[str]:
    """Sort ids as every table lists them."""
    return sorted(students, key=lambda student: (student.casefold(), student))


def id_key(given: str) -> str:
    """Return an id without what spreadsheets add or drop: case, zeros, a # or a '."""
    bare = unicodedata.normalize("NFC", given).strip().lstrip("#'").casefold()
    number = re.fullmatch(r"0*(\d+)(?:[.,]0)?", bare)
    return number[1] if number else bare


def name_key(name: str) -> str:
    """Return a name without order, case, accents or punctuation.

    It is the same for "O'Neil, José" and "jose_oneil".
    """
    letters = unicodedata.normalize("NFKD", name.casefold())
    letters = re.sub(r"[\u0300-\u036f'\u2019`]", "", letters)
    words = re.findall(r"[^\s_,.()/-]+", letters)
    is_group = any(map(str.isdigit, words)) or "group" in words
    return " ".join(words if is_group else sorted(words))  # Lab 1 Group 2 is not Lab 2 Group 1


def _latest(pieces: list[Handin]) -> Handin:
    times = sorted({piece.person.submitted for piece in pieces})
    latest = [piece for piece in pieces if piece.person.submitted == times[-1]]
    earlier = [piece for piece in pieces if piece.person.submitted != times[-1]]
    notes = [note for piece in latest for note in piece.notes]
    if earlier:
        notes.append(f"The latest of {len(times)} attempts was taken.")
    return Handin(
        person=replace(
            latest[0].person,
            late=any(piece.person.late for piece in latest),
            handed_in_as=tuple(dict.fromkeys(n for p in latest for n in p.person.handed_in_as)),
        ),
        files=tuple(file for piece in latest for file in piece.files),
        chosen=next((piece.chosen for piece in latest if piece.chosen), ""),
        earlier=(
            *(name for piece in earlier for name, _ in piece.files),
            *(name for piece in latest for name in piece.earlier),
        ),
        notes=tuple(dict.fromkeys(notes)),
        doubts=tuple(dict.fromkeys(doubt for piece in latest for doubt in piece.doubts)),
        upload=max(piece.upload for piece in latest),
    )


def _set_apart(handin: Handin) -> Handin:
    person = handin.person
    doubt = f"The id {person.id} appears under more than one name."
    person = replace(person, id=f"{person.id} {person.name}")
    return replace(handin, person=person, doubts=(*handin.doubts, doubt))
