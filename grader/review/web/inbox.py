"""The first page: all that needs a person."""

from flask import Blueprint

from grader.review.copies import copies_of
from grader.review.inbox import is_held
from grader.review.web.rendering import BOTH, Page, current_desk, render

MOST_OF_A_KIND = 20  # settling one makes room for the next

blueprint = Blueprint("inbox", __name__)


@blueprint.route("/", methods=BOTH)
def page() -> Page:
    """Show each open matter with its evidence, and the forms that settle it."""
    desk = current_desk()
    return render(
        "inbox.html",
        most=MOST_OF_A_KIND,
        copies_of=lambda grade: copies_of(desk.classroom, grade) if is_held(grade) else [],
    )
