"""Marking by hand: the rubric, its reusable reasons, and comments on lines."""

from collections import Counter
from dataclasses import dataclass, replace

from flask import Blueprint

from grader.batch.gradebook.final import Student
from grader.decisions.kinds import ItemMark, Reason, Remark
from grader.engine.model.report import RubricItem
from grader.engine.text.wording import amount
from grader.intake.fingerprint import hash_of
from grader.review.desk import Desk
from grader.review.web.forms import Form, Refusal
from grader.review.web.rendering import BOTH, Page, current_desk, render

blueprint = Blueprint("marking", __name__)


@dataclass(frozen=True)
class ItemForm:
    """One rubric item as it stands for one student."""

    number: int
    item: RubricItem
    reasons: list[Reason]
    digits: dict[str, int]  # by reason, the digit that ticks it
    mark: ItemMark | None


@blueprint.route("/rubric", methods=BOTH)
def page() -> Page:
    """Show how far each item has been marked, and its reasons."""
    desk = current_desk()
    uses = Counter(reason for mark in desk.ledger.every(ItemMark) for reason in mark.reasons)
    return render("rubric.html", reasons=_reasons(desk), uses=uses)


def rubric_forms(desk: Desk, student: Student) -> list[ItemForm]:
    """Return the items in the share that is being shown."""
    forms = []
    reasons = [reason for reason in _reasons(desk) if desk.share.has_part(reason.item)]
    keys = {reason.id: digit for digit, reason in enumerate(reasons[:9], 1)}
    for number, item in enumerate(desk.classroom.rubric):
        mark = desk.ledger.standing(("mark", student.person.id, item.id))
        current = mark if isinstance(mark, ItemMark) and mark.code == student.decided.code else None
        if desk.share.has_part(item.id):
            forms.append(
                ItemForm(number, item, [r for r in reasons if r.item == item.id], keys, current)
            )
    return forms


def mark(form: Form) -> str:
    """Save a student's rubric. An item on which nothing is ticked or typed is not marked."""
    student = form.student()
    on_page = form.ticked("item")
    shown = [each for each in rubric_forms(form.desk, student) if str(each.number) in on_page]
    entries = [_entry(form, student, each) for each in shown]  # all are checked before any is saved
    for each, (new_reason, new_mark) in zip(shown, entries, strict=True):
        if new_reason:
            form.decide(new_reason)
        if new_mark:
            form.decide(new_mark)
        elif each.mark and str(each.number) in form.ticked("marked"):
            form.decide(each.mark, withdrawn=True)
    name = form.desk.label(student.person.id)
    left = [each.item.title for each, (_, made) in zip(shown, entries, strict=True) if not made]
    return f"Saved {name}. Still to mark: {', '.join(left)}." if left else f"Marked {name}."


def edit_reason(form: Form) -> str:
    """Change a reason's words or cost, for everyone who has been given it."""
    desk = form.desk
    reason = form.one_of("reason", {each.id: each for each in desk.ledger.every(Reason)})
    most = next((item.points for item in desk.classroom.rubric if item.id == reason.item), 0)
    text = form.text("text", "Say what the points are taken off for.")
    form.decide(replace(reason, text=text, points_off=form.points("off", most) or 0))
    uses = sum(reason.id in each.reasons for each in desk.ledger.every(ItemMark))
    return f"Changed for {amount(uses, 'student')}."


def comment(form: Form) -> str:
    """Comment on a line, or on the whole work."""
    student = form.student()
    name, text = student.person.id, form.text("text", "Write the comment.")
    file, line = "", 0
    if typed := form.text("line"):
        listings = form.desk.classroom.code(name).listings
        file = form.one_of("file", {listing.anchor: path for path, listing in listings.items()})
        last = len(listings[file].lines)
        line = form.values.get("line", 0, type=int) if typed.isdecimal() else 0
        if not 1 <= line <= last:
            raise Refusal(f"Enter a line from 1 to {last}, or none for the whole work.", "line")
    form.decide(Remark(_named(file, line, text), name, student.decided.code, text, file, line))
    return f"Commented on line {line}." if line else "Commented."


def _entry(form: Form, student: Student, shown: ItemForm) -> tuple[Reason | None, ItemMark | None]:
    """Read one item's fields: the new reason, if one was typed, and the mark."""
    item, number = shown.item, shown.number
    ticked = form.ticked(f"reasons{number}")
    reasons = [reason.id for reason in shown.reasons if reason.id in ticked]
    if shown.mark:  # a reason that is in conflict has no box, and must not be lost
        disputed = form.desk.ledger.conflicts
        reasons += [name for name in shown.mark.reasons if ("reason", name) in disputed]
    off = form.points(f"off{number}", item.points)
    text = form.text(
        f"new{number}", "" if off is None else "Say what the points are taken off for."
    )
    new = None
    if text:
        new = _new_reason(form.desk, shown, text, off, f"off{number}")
        reasons.append(new.id)
    given = form.points(f"points{number}", item.points)
    if not reasons and given is None and not form.ticked(f"full{number}"):
        return None, None
    made = ItemMark(student.person.id, student.decided.code, item.id, tuple(sorted(set(reasons))))
    return new, made if given is None else replace(made, points=given, out_of=item.points)


def _new_reason(desk: Desk, shown: ItemForm, text: str, off: float | None, field: str) -> Reason:
    """Return the reason with these words: the one that there is, or else a new one."""
    for reason in shown.reasons:
        if reason.text.casefold() == text.casefold():
            if off not in (None, reason.points_off):
                cost = amount(reason.points_off, "point")
                raise Refusal(f"This reason costs {cost}. Change that on the Rubric page.", field)
            return reason
    name = _named(shown.item.id, text.casefold())
    while desk.ledger.standing(("reason", name)):  # one that began with these words and was edited
        name = _named(name)
    return Reason(name, shown.item.id, text, off or 0)


def _reasons(desk: Desk) -> list[Reason]:
    """List the reasons in the order in which they were first made, so each keeps its key."""
    first_made = dict.fromkeys(
        step.decision.subject for step in desk.ledger.history if isinstance(step.decision, Reason)
    )
    return [each for each in map(desk.ledger.standing, first_made) if isinstance(each, Reason)]


def _named(*contents: object) -> str:
    """Make an id from the contents, so that two TAs who write the same get the same id."""
    return hash_of(contents)[:12]


ACTIONS = (mark, edit_reason, comment)
