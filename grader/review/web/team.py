"""Who marks what, and which students are partners."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Literal

from flask import Blueprint

from grader.batch.download.handin import id_key, name_key
from grader.decisions.kinds import Partnership, Split
from grader.decisions.partners import teams
from grader.engine.errors import GraderError
from grader.engine.text.wording import amount
from grader.review.desk import Desk
from grader.review.shares import dealt
from grader.review.web.forms import Form, Refusal
from grader.review.web.rendering import BOTH, Page, current_desk, render

MAX_NAME_LENGTH = 80
MAX_LIST_LENGTH = 200_000

blueprint = Blueprint("team", __name__)


@blueprint.route("/team", methods=BOTH)
def page() -> Page:
    """Show the TAs' shares and the partners, with the forms that change them."""
    desk = current_desk()
    ring = [student for student, lead in desk.effects.partners.items() if not lead]
    split = desk.ledger.standing(("split",))
    return render("team.html", split=split, teams=teams(desk.ledger), ring=ring)


def sign_as(form: Form) -> str:
    """Change the name that signs decisions from now on."""
    desk = form.desk
    desk.name = desk.showing = form.text("name", "Enter your name.", MAX_NAME_LENGTH)
    return f"Your decisions are signed {desk.name}."


def show_share(form: Form) -> str:
    """Show one TA's share, or the whole class."""
    form.desk.showing = name = form.text("share")
    return f"Showing the share of {name}." if name else "Showing the whole class."


def split(form: Form) -> str:
    """Deal the students, or the exercises and rubric items, out to the TAs."""
    classroom = form.desk.classroom
    names = list(dict.fromkeys(_entries(form.text("names"))))
    if len(names) < 2:
        raise Refusal("Name at least two TAs, with commas between them.", "names")
    divided: Literal["students", "exercises"] = "students"
    items = [grade.student.person.id for grade in form.desk.authors()]
    if form.values.get("divided") == "exercises":
        divided = "exercises"
        items = [each.id for each in classroom.rubric] + [each.id for each in classroom.exercises]
    form.decide(Split(divided, dealt(items, names)))
    return f"The {divided} are split between {', '.join(names)}."


def merge(form: Form) -> str:
    """Take in the decisions from another TA's copy of the folder."""
    ledger = form.desk.ledger
    folder = form.text("folder", "Enter the path of the other copy.").strip("\"'")
    try:
        taken = ledger.merge(Path(folder).expanduser())
    except (GraderError, OSError, RuntimeError) as error:
        raise Refusal(str(error), "folder") from None
    conflicts = amount(len(ledger.conflicts), "conflict")
    return f"Took in {amount(taken, 'decision')}; {conflicts} to settle."


def add_partners(form: Form) -> str:
    """Make teams, one from each line. The work of the first who handed any in is graded."""
    desk, index = form.desk, _index(form.desk)
    lines = form.text("teams", "Enter a team on each line.", MAX_LIST_LENGTH).splitlines()
    taken = set(desk.effects.partners)
    new: list[Partnership] = []
    for number, line in enumerate(lines, 1):
        team = list(dict.fromkeys(_student(index, entry, number) for entry in _entries(line)))
        authors = [name for name in team if name in desk.grades and desk.grades[name].student.code]
        if team and (len(team) < 2 or not authors):
            raise Refusal(f"Line {number} needs two students, and work from one.", "teams")
        for name in team:
            if name in taken:
                raise Refusal(f"Line {number}: {desk.label(name)} is in a team already.", "teams")
        taken.update(team)
        new += [Partnership(name, authors[0]) for name in team if name != authors[0]]
    for partnership in new:
        form.decide(partnership)
    return f"Made {amount(len({each.graded_with for each in new}), 'team')}."


def _entries(text: str) -> list[str]:
    """Split at semicolons or tabs if there are any, so that a name can be "Quill, Mara"."""
    separator = r"[;\t]" if re.search(r"[;\t]", text) else ","
    return [entry.strip() for entry in re.split(separator, text) if entry.strip()]


def _index(desk: Desk) -> dict[str, set[str]]:
    """Map each id and name, in the form in which they are compared, to those who have it."""
    index = defaultdict(set)
    people = [grade.student.person for grade in desk.grades.values()]
    for person in (*people, *desk.classroom.absent.values()):
        for given in (person.id, *person.ids.values()):
            index[id_key(given)].add(person.id)
        index[name_key(person.name or person.id)].add(person.id)
    return index


def _student(index: dict[str, set[str]], given: str, line: int) -> str:
    found = sorted(index.get(id_key(given)) or index.get(name_key(given)) or ())
    if len(found) != 1:
        problem = f"could be {' or '.join(found)}" if found else "is nobody's id or full name"
        raise Refusal(f"Line {line}: {given} {problem}.", "teams")
    return found[0]


ACTIONS = (sign_as, show_share, split, merge, add_partners)
