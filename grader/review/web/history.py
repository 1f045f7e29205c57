"""Every decision that was made, and the actions that take one back or settle a conflict."""

from flask import Blueprint, request

from grader.decisions.files import Signed
from grader.review.describing import recounted
from grader.review.web.forms import Form, Refusal
from grader.review.web.rendering import BOTH, Page, current_desk, render

PAGE_LENGTH = 200

blueprint = Blueprint("history", __name__)


@blueprint.route("/history", methods=BOTH)
def page() -> Page:
    """List who decided what, the newest first."""
    steps = sorted(current_desk().ledger.history, key=lambda each: each.stamp.id, reverse=True)
    start = max(0, request.args.get("start", 0, type=int))
    end = start + PAGE_LENGTH
    return render("history.html", steps=steps[start:end], older=end if steps[end:] else 0)


def undo(form: Form) -> str:
    """Put back what stood before some decisions."""
    steps, ledger = _named(form), form.desk.ledger
    for step in reversed(steps):
        form.recorded += ledger.undo(step, form.desk.name)
    return "Undone."


def withdraw(form: Form) -> str:
    """Remove some decisions."""
    steps = _named(form)
    for step in steps:
        form.decide(step.decision, withdrawn=True)
    return f"Removed. {recounted(form.desk, steps[0])}"


def prefer(form: Form) -> str:
    """Settle a conflict for one side. The other stays in the history."""
    sides = {
        f"{side.stamp.id}/{place}": side  # a file that was edited by hand keeps its id
        for conflict in form.desk.ledger.conflicts.values()
        for place, side in enumerate(conflict)
    }
    side = form.one_of("side", sides)
    form.decide(side.decision, withdrawn=side.stamp.withdrawn)
    return f"Kept: {recounted(form.desk, side)}"


def _named(form: Form) -> list[Signed]:
    ledger, wanted = form.desk.ledger, form.ticked("step")
    steps = [step for step in ledger.history if step.stamp.id in wanted]
    if not steps or any(step not in ledger.latest(step.decision.subject) for step in steps):
        raise Refusal("That has been decided again since. See the history.")
    return steps


ACTIONS = (undo, withdraw, prefer)
