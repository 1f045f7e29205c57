"""Alike submissions, side by side."""

from flask import Blueprint, abort

from grader.decisions.kinds import PairFinding, Partnership
from grader.review.desk import Desk
from grader.review.inbox import alike_pairs, finding_on, pair_codes
from grader.review.web.forms import Form
from grader.review.web.rendering import BOTH, Page, current_desk, render
from grader.similarity.compare import Pair

MOST_LISTED = 200

blueprint = Blueprint("pairs", __name__)


@blueprint.route("/pairs", methods=BOTH)
def page() -> Page:
    """List the pairs, the likeliest first."""
    desk = current_desk()
    rows = [(each, finding_on(desk, each)) for each in alike_pairs(desk)[:MOST_LISTED]]
    return render("pairs.html", rows=rows)


@blueprint.route("/pairs/<a>/<b>", methods=BOTH)
def pair(a: str, b: str) -> Page:
    """Show two submissions with their matching lines."""
    desk = current_desk()
    pairs = _by_pages(desk)
    found = pairs.get(f"{a}/{b}") or abort(404, "These two are not listed as alike any more.")
    order = list(pairs.values())
    index = order.index(found)
    sides = [(found.student_a, found.lines_a, "a"), (found.student_b, found.lines_b, "b")]
    return render(
        "pair.html",
        pair=found,
        finding=finding_on(desk, found),
        sides=[
            (desk.grades[name], desk.classroom.code(name, marked=lines, prefix=prefix))
            for name, lines, prefix in sides
        ],
        previous=order[index - 1] if index else None,
        next=next(iter(order[index + 1 :]), None),
        position=f"{index + 1} of {len(order)}",
    )


def settle_pair(form: Form) -> str:
    """Clear a pair, refer it to the instructor, or make the two partners."""
    desk = form.desk
    pair = form.one_of("pair", _by_pages(desk))
    one, other = desk.label(pair.student_a), desk.label(pair.student_b)
    outcome, note = form.values.get("outcome"), form.text("note")
    if outcome == "partners":
        form.decide(Partnership(pair.student_b, pair.student_a))
        return f"{other} has the grade of {one}."
    if outcome == "referred":
        form.decide(PairFinding(pair_codes(desk, pair), "referred", note))
        return f"{one} and {other} are noted for the instructor. No score has moved."
    form.decide(PairFinding(pair_codes(desk, pair), "cleared", note))
    return f"{one} and {other} are cleared."


def _by_pages(desk: Desk) -> dict[str, Pair]:
    page = {name: grade.student.page for name, grade in desk.grades.items()}
    return {f"{page[each.student_a]}/{page[each.student_b]}": each for each in alike_pairs(desk)}


ACTIONS = (settle_pair,)
