"""Renders a page with what every page needs."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import abort, g, request, url_for
from werkzeug.exceptions import HTTPException

from grader.batch.gradebook.final import FinalGrade
from grader.render.pages import environment
from grader.review import describing
from grader.review.desk import Desk
from grader.review.inbox import inbox_of

BOTH = ["GET", "POST"]  # a form posts to the page that it is on
Page = tuple[str, int]


def current_desk() -> Desk:
    """Return the desk, as of the start of this request."""
    desk: Desk = g.desk
    return desk


def grade_on(page: str) -> FinalGrade:
    """Return the student whom an address names, or answer 404."""
    return current_desk().by_page.get(page) or abort(404, "There is no such student in the class.")


def here(address: str | None = None, **changes: str) -> str:
    """Return this page's address, or the given one, without its receipt and with these changes."""
    parts = urlsplit(address or request.url)
    query = {name: value for name, value in parse_qsl(parts.query) if name != "done"} | changes
    return f"{parts.path}?{urlencode(query)}" if query else parts.path


def render(template: str, **values: Any) -> Page:
    """Fill in one of the desk's templates."""
    desk = current_desk()
    page = environment("grader.review").get_template(template)
    text = page.render(
        desk=desk,
        inbox=inbox_of(desk, desk.share),
        refused=g.refused,
        shown_forms=[],
        receipt=g.receipt,
        section=request.blueprint,
        url=url_for,
        here=here,
        describing=describing,
        **values,
    )
    return text, 422 if g.refused.message else 200


def error_page(error: Exception) -> Page:
    """Say what went wrong, without the desk, which may be what cannot be read."""
    message, status = str(error), 503
    if isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 500
    page = environment("grader.review").get_template("error.html")
    return page.render(message=message, url=url_for), status
