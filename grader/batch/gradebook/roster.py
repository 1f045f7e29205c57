"""Uses the gradebook as the class list: who is expected, what they are called, who is who."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Handin, Person, id_key, name_key, one_per_student
from grader.batch.gradebook.matching import candidate_rows, match, row_ids, row_name
from grader.batch.gradebook.sheet import Sheet
from grader.engine.model.key import Key


@dataclass(frozen=True)
class Enrolment:
    """What the gradebook adds to a download's word on one student."""

    name: str = ""
    aliases: tuple[str, ...] = ()  # their ids and their name there
    doubts: tuple[str, ...] = ()


def expected_of(key: Key, sheet: Sheet | None, earlier: Iterable[Person]) -> Expected:
    """Return what is known of the class from the gradebook and from earlier runs."""
    people = [(person.ids, person.name) for person in earlier]
    if sheet:
        people += [(row_ids(sheet, row), row_name(sheet, row)) for row in sheet.students]
    roster = {(kind, id_key(given)): name for ids, name in people for kind, given in ids.items()}
    names = frozenset(name_key(name) for _, name in people if name)
    return Expected(key.files, (key.id, key.title), roster, names)


def enrolments(people: Sequence[Person], sheet: Sheet | None) -> dict[str, Enrolment]:
    """Return each person's enrolment, by their id. It is empty without a row."""
    found = dict.fromkeys((person.id for person in people), Enrolment())
    if sheet is None:
        return found
    matches = match(people, sheet)
    for student, rows in matches.rows.items():
        is_draft = any(row.line in sheet.drafts for row in rows)
        doubts = (f"{sheet.lms} has this as a draft, which was not submitted.",) * is_draft
        found[student] = Enrolment(doubts=doubts)
        if student not in matches.groups:
            name = row_name(sheet, rows[0])
            found[student] = Enrolment(name, (*row_ids(sheet, rows[0]).values(), name), doubts)
    return found


def without_doubles(
    handins: Sequence[Handin], earlier: Iterable[Person], sheet: Sheet | None
) -> list[Handin]:
    """Give folders and files that belong to one student that student's one id.

    `mquill3` and `Mara Quill` may be the same row of the gradebook, or work that is added for
    someone whom an earlier download called 40417.
    """
    known = {person.id: person for person in earlier}
    people = [*known.values(), *(handin.person for handin in handins)]
    owners = _by_row(people, sheet) if sheet else {}
    called = defaultdict(list)
    for person in known.values():
        called["id", id_key(person.id)].append(person)
        called["name", name_key(person.name)].append(person)
    renamed = []
    for handin in handins:
        person, doubts = handin.person, handin.doubts
        owner = known.get(person.id) or owners.get(person.id)
        if not owner and "label" in person.ids:
            by_id, by_name = called["id", id_key(person.id)], called["name", name_key(person.id)]
            if len(by_id or by_name) == 1:
                [owner] = by_id or by_name
                doubts += (f"Only its name says that {person.id} is this student.",) * (not by_id)
        if owner:
            person = _as(owner, person)
        renamed.append(replace(handin, person=person, doubts=doubts))
    return one_per_student(renamed)


def _by_row(people: Sequence[Person], sheet: Sheet) -> dict[str, Person]:
    """Return, by id, the first person with the same row. An LMS's own ids are never merged."""
    first_in_row: dict[int, Person] = {}
    owners = {}
    for person, rows in zip(people, candidate_rows(people, sheet), strict=True):
        if len(rows) == 1:
            first = first_in_row.setdefault(rows[0].line, person)
            owners[person.id] = first if "label" in first.ids | person.ids else person
    return owners


def _as(owner: Person, person: Person) -> Person:
    """Return `person` under the owner's id. A folder's name says less than an LMS does."""
    if "label" in person.ids and "label" not in owner.ids:
        return replace(
            person, id=owner.id, name=owner.name, ids=owner.ids, handed_in_as=owner.handed_in_as
        )
    return replace(person, id=owner.id)
