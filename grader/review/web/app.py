"""Puts the pages together into one Flask application."""

import threading
from dataclasses import dataclass
from typing import Any

from flask import Flask, g, redirect, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from grader.decisions.files import Signed
from grader.engine.errors import GraderError
from grader.review.desk import Desk
from grader.review.web import (
    history,
    inbox,
    marking,
    mistakes,
    pairs,
    release,
    settling,
    students,
    teaching,
    team,
    trying,
)
from grader.review.web.forms import Action, Form, Refusal, Refused
from grader.review.web.guard import HEADERS, Guard
from grader.review.web.rendering import error_page, here

MAX_REQUEST_BYTES = 16 * 2**20
PAGES = (inbox, students, trying, mistakes, marking, pairs, team, history, release, teaching)
ACTIONS: dict[str, Action] = {
    action.__name__: action
    for module in (settling, mistakes, marking, pairs, team, history, release)
    for action in module.ACTIONS
}


@dataclass(frozen=True)
class Receipt:
    """What an action did, for the page that follows it to say and to offer to undo."""

    message: str
    recorded: list[Signed]
    origin: str  # the address of the page that it was done on, if that has been left


def create_app(desk: Desk, token: str) -> Flask:
    """Return the desk's web application, which answers only under `/token/`."""
    app = Flask("grader.review")
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_PARTS=20_000)
    app.wsgi_app = Guard(app.wsgi_app, token)  # type: ignore[method-assign]
    for module in PAGES:
        app.register_blueprint(module.blueprint)
    receipts: dict[str, Receipt] = {}
    turn = threading.Lock()  # the desk serves one request at a time

    @app.before_request
    def act() -> Response | None:
        if request.endpoint in (None, "static"):
            return None
        g.has_turn = turn.acquire()
        g.desk, g.refused, g.receipt = desk, Refused(), receipts.get(request.args.get("done", ""))
        desk.refresh()
        return _act(desk, receipts) if request.method == "POST" else None

    @app.after_request
    def add_headers(response: Any) -> Any:
        response.headers.update(HEADERS)
        return response

    @app.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turn.release()

    for kind in GraderError, OSError, HTTPException:
        app.register_error_handler(kind, error_page)
    return app


def _act(desk: Desk, receipts: dict[str, Receipt]) -> Response | None:
    """Carry out a form's action. If it is refused, the page's own view goes on to show why."""
    form = Form(desk, request.form, request.files)
    try:
        message = form.one_of("action", ACTIONS)(form)
    except (Refusal, GraderError, OSError) as refusal:
        field = refusal.field if isinstance(refusal, Refusal) else ""
        g.refused = Refused(request.form.get("form", ""), request.form, field, str(refusal))
        g.receipt = None
        desk.refresh()
        return None
    desk.made_here.update(step.stamp.id for step in form.recorded)
    message = f"{message} {desk.catch_up()}".strip()
    number = str(len(receipts) + 1)
    onward = request.form.get("then", "")
    is_ours = onward.startswith(f"{request.script_root}/") and onward.isprintable()
    receipts[number] = Receipt(message, form.recorded, here() if is_ours else "")
    return redirect(here(onward if is_ours else None, done=number), 303)
