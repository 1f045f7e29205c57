"""Moodle: `Mara Quillfeather_58213_assignsubmission_file/assign8.py`, and its worksheet."""

import re
import unicodedata
from collections.abc import Sequence

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person
from grader.batch.gradebook.sheet import Column, Sheet
from grader.batch.gradebook.tables import Table, heading
from grader.batch.lms import moodle_columns
from grader.batch.lms.record import ExportFormat, Lms

_NAME = re.compile(r"(?P<name>.+?)_(?:(?P<id>\d*)_)?assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# In each language pack read, only a draft's state has brackets: "Entwurf (nicht abgegeben)".
_DRAFT = re.compile(r"draft\b.*|[^()]+\([^()]+\)")
_YES = re.compile(r"yes|ja|oui|s[iíì]|sim|tak|[aá]no|da|igen|kyllä|evet|да|是|はい|예")
_NO = re.compile(r"no|nein|non|não|ne[eijm]?|nie|nu|ei|нет|否|いいえ|아니[오요]")
# What blind marking calls everybody, once a file name has lost its punctuation.
_PARTICIPANT = re.compile(r"Participante?|Teilnehmer(in)?|Deelnemer|参与者")


def _claim(items: Sequence[Item], expected: Expected) -> Claims:
    found = [(item, match) for item in items if (match := _NAME.fullmatch(item.name))]
    names = {match["name"] for _, match in found}
    blind = len(names) == 1 and len({match["id"] for _, match in found}) > 2
    claims: Claims = {}
    for item, match in found:
        name = "" if blind or _PARTICIPANT.fullmatch(match["name"]) else match["name"]
        ids: dict[IdKind, str] = {"moodle": match["id"]} if match["id"] else {}
        person = Person(match["id"] or match["name"], name, ids)
        claims[item.name] = [Handin(person, item.files(match["file"] or ""))]
    return claims


def _bare_id(kind: IdKind, identifier: str) -> str:
    """Return the number in "Participant 58213", whatever the language."""
    match = moodle_columns.IDENTIFIER.fullmatch(identifier)
    return match[1] if match and kind == "moodle" else identifier


def _group_key(name: str) -> str:
    """Return what is left of a group's name in a file name. Its words keep their order."""
    name = re.sub(r"""amp;|[&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))
    return " ".join(name.replace("_", " ").split())


def _is_header(headings: Sequence[str]) -> bool:
    return {"identifier", "grade"} <= set(headings) or bool(moodle_columns.dated(headings))


def _sheet(table: Table) -> Sheet:
    rows, at = table.rows, moodle_columns.find(table)
    maximum = next(filter(None, (row.cell(at.maximum) for row in rows)), "")
    answers = {heading(row.cell(at.changeable)) for row in rows} - {""}
    yes, no = ({*filter(word.fullmatch, answers)} for word in (_YES, _NO))
    refusals = answers - yes if yes else no
    warnings = []
    if len(answers) > 1 and not refusals:
        title = table.header.cell(at.changeable)
        warnings.append(f'Moodle will skip the rows that "{title}" shows to be locked.')
    return Sheet(
        lms="Moodle",
        students=tuple(rows),
        ids=at.ids,
        names=(at.name,),
        columns=(Column(at.grade, table.header.cell(at.grade), maximum),),
        group=at.group,
        comments=at.comments,
        locked=frozenset(row.line for row in rows if heading(row.cell(at.changeable)) in refusals),
        drafts=frozenset(row.line for row in rows if _is_draft(row.cell(at.status))),
        warnings=tuple(warnings),
        above_maximum="refused",
        bare_id=_bare_id,
        group_key=_group_key,
    )


def _is_draft(status: str) -> bool:
    state = heading(status).partition(" - ")[0]  # lateness and locks follow it
    return _DRAFT.fullmatch(state) is not None


def _feedback_names(person: Person, listed: Sequence[Person] | None) -> dict[str, str]:
    """Name a feedback file for each participant.

    Moodle reads a group's number as a participant's, so each member needs their own folder.
    """
    names = {}
    for each in [person] if listed is None else listed:
        if number := each.ids.get("moodle"):
            name = re.sub(r"[\W_]+", " ", each.name).strip() or "Participant"
            names[number] = f"{name}_{number}_assignsubmission_file/feedback.html"
    return names


_GROUPS = "if groups handed in, it would reach other students; pass the worksheet as --gradebook"
LMS = Lms("Moodle", _claim, ExportFormat(_is_header, _sheet), _feedback_names, _GROUPS)
