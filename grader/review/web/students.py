"""The list of the class, and one student's code beside their results."""

import io
import posixpath
from collections import Counter

from flask import Blueprint, abort, redirect, request, send_file, url_for
from werkzeug.wrappers import Response

from grader.batch.gradebook.final import remarks
from grader.decisions.kinds import Remark
from grader.engine.text.findings import outline
from grader.engine.text.visible import one_line
from grader.review import lists
from grader.review.copies import copies_of
from grader.review.inbox import alike_pairs, is_held, is_open_zero, stale_decisions
from grader.review.web.marking import rubric_forms
from grader.review.web.rendering import BOTH, Page, current_desk, grade_on, render

MOST_SUGGESTIONS = 100

blueprint = Blueprint("students", __name__)


@blueprint.route("/students", methods=BOTH)
def page() -> Page:
    """List the students who pass a filter."""
    wanted = lists.filter_from(request.args)
    grades = lists.listed(current_desk(), wanted)
    return render("students.html", wanted=wanted, grades=grades, lists=lists)


@blueprint.get("/first")
def first() -> Response:
    """Go to the first student of a list; to the list itself, if it is empty."""
    wanted = lists.filter_from(request.args)
    for grade in lists.listed(current_desk(), wanted):
        return redirect(url_for(".student", page=grade.student.page, **wanted.query))
    return redirect(url_for(".page", **wanted.query))


@blueprint.route("/students/<page>", methods=BOTH)
def student(page: str) -> Page:
    """Show one student, with all that can be decided about them."""
    desk, grade = current_desk(), grade_on(page)
    name, wanted = grade.student.person.id, lists.filter_from(request.args)
    place = lists.place_of(desk, wanted, grade)
    if grade.student.decided.partner:
        return render("partner.html", grade=grade, wanted=wanted, place=place)
    report = desk.classroom.reports.get(name)
    code = desk.classroom.code(name, report, grade.student.decided.comments)
    used = Counter(remark.text for remark in desk.ledger.every(Remark))
    return render(
        "student.html",
        grade=grade,
        wanted=wanted,
        place=place,
        report=report,
        plan=outline(report) if report else None,
        code=code,
        from_file=remarks(grade.student.overrides),
        held=is_held(grade),
        zero=is_open_zero(grade),
        copies=copies_of(desk.classroom, grade) if is_held(grade) else [],
        stale=stale_decisions(desk, grade),
        standing=[desk.ledger.latest(each.subject)[0] for each in desk.ledger.about(name)],
        mistakes={
            (mistake.faults[name].exercise, mistake.faults[name].function): mistake
            for mistake in desk.mistakes.values()
            if name in mistake.faults
        },
        pairs=[p for p in alike_pairs(desk) if p.likely and name in (p.student_a, p.student_b)],
        partners=[other for other, lead in desk.effects.partners.items() if lead == name],
        items=rubric_forms(desk, grade.student),
        suggestions=[text for text, _ in used.most_common(MOST_SUGGESTIONS)],
    )


@blueprint.get("/students/<page>/files/<int:number>")
def file(page: str, number: int) -> Response:
    """Hand over a file that is not listed, such as a Word file, as a download and never a page."""
    files = current_desk().classroom.handed_in(grade_on(page).student.person.id).files
    if number >= len(files):
        abort(404, "There is no such file.")
    name, data = list(files.items())[number]
    saved_as = one_line(posixpath.basename(name))
    return send_file(io.BytesIO(data), "application/octet-stream", True, saved_as)
