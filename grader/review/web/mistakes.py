"""The class's mistakes, and rulings on them."""

from dataclasses import replace

from flask import Blueprint, abort, request

from grader.decisions.kinds import Ruling
from grader.engine.text.wording import amount
from grader.render.listing import code_view
from grader.review.examples import example_of
from grader.review.rulings import members, offers, rulings_on
from grader.review.web.forms import Form, Refusal
from grader.review.web.rendering import BOTH, Page, current_desk, render

MOST_LISTED = 300
MOST_WITH_CODE = 12

blueprint = Blueprint("mistakes", __name__)


@blueprint.route("/mistakes", methods=BOTH)
def page() -> Page:
    """List the mistakes, the commonest first."""
    desk = current_desk()
    share = desk.share
    found = [each for each in desk.mistakes.values() if share.has_part(each.fault.exercise)]
    rows = [(mistake, rulings_on(desk, mistake)) for mistake in found[:MOST_LISTED]]
    return render("mistakes.html", rows=rows, left_out=len(found) - len(rows))


@blueprint.route("/mistakes/<name>", methods=BOTH)
def mistake(name: str) -> Page:
    """Show one mistake, who made it, and the form for a ruling."""
    desk = current_desk()
    found = desk.mistakes.get(name) or abort(404, "Nobody makes this mistake any more.")
    share = desk.share
    order = [key for key, each in desk.mistakes.items() if share.has_part(each.fault.exercise)]
    order = order if name in order else [name]
    index = order.index(name)
    students = sorted(found.faults, key=lambda student: desk.label(student).casefold())
    with_code = students if "code" in request.args else students[:MOST_WITH_CODE]
    return render(
        "mistake.html",
        mistake=found,
        example=example_of(desk.classroom, found, found.example),
        no_code=code_view({}),
        students=students,
        examples={s: example_of(desk.classroom, found, s) for s in with_code},
        ruling=next(iter(rulings_on(desk, found)), None),
        previous=order[index - 1] if index else None,
        next=next(iter(order[index + 1 :]), None),
        position=f"{index + 1} of {len(order)}",
    )


def rule(form: Form) -> str:
    """Give points back and a comment to those of a group who are ticked."""
    desk = form.desk
    mistake = form.one_of("mistake", desk.mistakes)
    back, comment = form.points("points", mistake.most_lost) or 0, form.text("comment")
    if not back and not comment:
        raise Refusal("Give points back, or write a comment, or both.", "points")
    # Each student is named with their code, so the ruling cannot reach work that nobody saw.
    shown, ticked = form.ticked("shown"), form.ticked("reached")
    reached, left_out = {}, {}
    for student, code in members(desk, mistake).items():
        token = f"{desk.grades[student].student.page}/{code}"
        if token in ticked:
            reached[student] = code
        elif token in shown:
            left_out[student] = code
    if not reached:
        raise Refusal("Tick at least one student.", "reached")
    fault = mistake.fault
    ruling = Ruling(mistake.id, fault.exercise, fault.function, back, comment, reached, left_out)
    for earlier in rulings_on(desk, mistake):
        if earlier.mistake == mistake.id:  # those who are in another group by now keep it
            kept = {s: code for s, code in earlier.students.items() if s not in mistake.faults}
            ruling = replace(ruling, students=kept | reached)
        else:
            _take_out(form, earlier, set(mistake.faults))
    form.decide(ruling)
    return f"The ruling reaches {amount(len(reached), 'student')}."


def unrule(form: Form) -> str:
    """Take a ruling away from a group."""
    mistake = form.one_of("mistake", form.desk.mistakes)
    for ruling in rulings_on(form.desk, mistake):
        _take_out(form, ruling, set(mistake.faults))
    return "The ruling is withdrawn."


def answer_offer(form: Form) -> str:
    """Extend a ruling to the late work that matches it, or leave that work out."""
    offer = form.one_of("offer", {each.token: each for each in offers(form.desk)})
    ruling, count = offer.ruling, amount(len(offer.students), "more student")
    if form.values.get("answer") == "extend":
        form.decide(replace(ruling, students=ruling.students | offer.students))
        return f"The ruling reaches {count}."
    form.decide(replace(ruling, left_out=ruling.left_out | offer.students))
    return f"The ruling leaves out {count}."


def _take_out(form: Form, ruling: Ruling, students: set[str]) -> None:
    rest = {name: code for name, code in ruling.students.items() if name not in students}
    form.decide(replace(ruling, students=rest) if rest else ruling, withdrawn=not rest)


ACTIONS = (rule, unrule, answer_offer)
