"""Shows what a release would change, and then writes the gradebook and the feedback."""

import hashlib
from pathlib import Path

from flask import Blueprint, abort, send_file
from werkzeug.utils import secure_filename
from werkzeug.wrappers import Response

from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.review.describing import grade_in_words
from grader.review.inbox import inbox_of
from grader.review.rerun import EXPORTS, released_files
from grader.review.shares import Share
from grader.review.web.forms import Form, Refusal
from grader.review.web.rendering import BOTH, Page, current_desk, render

MOST_LISTED = 300

blueprint = Blueprint("release", __name__)


@blueprint.route("/release", methods=BOTH)
def page() -> Page:
    """Preview the release of the whole class, whichever share is being shown."""
    desk = current_desk()
    pairs = [(desk.classroom.grades[name], now) for name, now in desk.grades.items()]
    changed = [(then, now) for then, now in pairs if grade_in_words(then) != grade_in_words(now)]
    is_current = all(then.student.decided == now.student.decided for then, now in pairs)
    return render(
        "release.html",
        everything=inbox_of(desk, Share()),
        waiting=[g for g in desk.grades.values() if g.status in ("needs_review", "not_graded")],
        changed=changed,
        is_current=is_current,
        files=released_files(desk.folder, desk.classroom.gradebook) if is_current else {},
        most=MOST_LISTED,
    )


@blueprint.get("/release/<name>")
def download(name: str) -> Response:
    """Hand over one of the released files."""
    desk = current_desk()
    if name not in released_files(desk.folder, desk.classroom.gradebook):
        abort(404, "There is no such file.")
    return send_file(desk.folder / name, as_attachment=True)


def release(form: Form) -> str:
    """Write every file, filling in a fresh gradebook export if one is given."""
    desk, upload = form.desk, form.files.get("export")
    export, column = desk.classroom.gradebook, form.text("column") or None
    if upload and upload.filename:
        contents = upload.read()
        # A folder for each, so that a wrong file never takes the place of a good one.
        folder = desk.folder / EXPORTS / hashlib.sha256(contents).hexdigest()[:8]
        export = folder / f"export{Path(secure_filename('x' + upload.filename)).suffix}"
        write_atomically(export, contents)
    elif desk.uploaded:  # a browser does not send a file again when its column is corrected
        export = desk.uploaded
    desk.uploaded = None
    if export:
        try:
            desk.classroom.read_export(export, column)
        except GraderError as error:
            message = str(error).replace(str(export), "The export").replace(" with --column", "")
            desk.uploaded = export if "grade column" in message else None
            raise Refusal(message, "column" if desk.uploaded else "export") from None
    desk.released = desk.grade_again(export, column)
    return "The files are written."


ACTIONS = (release,)
