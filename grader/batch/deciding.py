"""Applies the decisions that say whose work, and which copy of it, is graded."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.batch.download.handin import Person, id_key
from grader.batch.gradebook.final import Student
from grader.batch.gradebook.roster import Enrolment
from grader.batch.run.work import Work
from grader.decisions.effect import Effects
from grader.decisions.kinds import Choice
from grader.engine.model.key import Key


def named_without_work(
    effects: Effects, enrolled: Mapping[str, Enrolment]
) -> tuple[list[Person], dict[str, list[str]]]:
    """Return those who are not in the class, but are excused, have a 0 or have a partner.

    Also return a doubt for each of them whose work has come since, under another id.
    """
    owners = {id_key(alias): name for name, each in enrolled.items() for alias in each.aliases}
    absent, doubts = [], defaultdict(list)
    for name in sorted(effects.needing_no_work() - enrolled.keys()):
        if owner := owners.get(id_key(name)):
            doubts[owner].append(f"A decision on them under the id {name} does not count for this.")
        else:
            absent.append(Person(name, ids={"label": name}))
    return absent, doubts


def with_decisions(
    roll: Sequence[tuple[Student, Work]], effects: Effects, key: Key
) -> list[tuple[Student, Work]]:
    """Give each student their decisions, and the work that those say is to be graded."""
    chosen = {}
    for student, work in roll:
        for choice in effects.choices(student.person.id, student.code):
            student, work = _with_choice(student, work, choice, key)
        chosen[student.person.id] = student, work
    decided = []
    for name, (student, work) in chosen.items():
        if partner := effects.partners.get(name):
            student, work = _with_partner(student, work, partner, chosen.get(partner))
        decided.append((replace(student, decided=effects.decided(name, student.code)), work))
    return decided


def _with_choice(student: Student, work: Work, choice: Choice, key: Key) -> tuple[Student, Work]:
    manifest = work.manifest
    if choice.file not in manifest.files:  # the same code has come again under other names
        return student, work
    files = {name: data for name, data in manifest.files.items() if name not in choice.passed_over}
    main = choice.file if choice.wanted == key.files[0] else manifest.chosen
    doubts = [d for d in student.doubts if not any(name in d for name in choice.passed_over)]
    return (
        replace(student, doubts=tuple(doubts)),
        replace(work, manifest=replace(manifest, files=files, chosen=main)),
    )


def _with_partner(
    student: Student, work: Work, name: str, partner: tuple[Student, Work] | None
) -> tuple[Student, Work]:
    """Take over the partner's work, doubts and overrides. An excusal is one person's."""
    if partner is None:
        return student, Work(work.person, problem=f"The partner {name} is not in the download.")
    other, their_work = partner
    shared = tuple(each for each in other.overrides if not each.excused)
    overrides = (*student.overrides, *shared)
    return replace(student, overrides=overrides, doubts=other.doubts, code=other.code), their_work
