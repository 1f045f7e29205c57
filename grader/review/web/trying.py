"""Replays a check, or tries a call of the TA's own, beside the reference."""

import ast
from dataclasses import replace

from flask import Blueprint, abort, g, request

from grader.engine.errors import GraderError
from grader.engine.model.draws import Origins
from grader.engine.model.key import Case, Check, Exercise, Function
from grader.render.listing import CodeView
from grader.review.classroom import Classroom
from grader.review.replay import Run, players
from grader.review.web.forms import Form, Refusal, Refused
from grader.review.web.rendering import BOTH, Page, current_desk, grade_on, render

blueprint = Blueprint("trying", __name__)


@blueprint.route("/students/<page>/try", methods=BOTH)
def page(page: str) -> Page:
    """Run the case that the address describes: the TA's own, or else the one that fails."""
    desk, grade = current_desk(), grade_on(page)
    classroom, name = desk.classroom, grade.student.person.id
    if classroom.course is None:
        abort(404, "Code can be run only where the assignment's spec and reference are.")
    runnable = {
        f"{exercise.id}/{function.name}": (exercise, function)
        for exercise in classroom.course.key.exercises
        for function in exercise.functions
        if any(check.cases for check in function.checks)
    }
    target = request.args.get("function") or next(iter(runnable), "")
    exercise, function = runnable.get(target) or abort(404, "That function has nothing to run.")
    check = _check(function)
    number, case, problem = 0, check.cases[0], ""
    runs: list[Run] = []
    try:
        number, case, runs = _played(classroom, name, exercise, function, check)
    except Refusal as refusal:
        g.refused = Refused("try", request.args, refusal.field, str(refusal))
    except GraderError as error:
        problem = str(error)
    return render(
        "try.html",
        grade=grade,
        runnable=runnable,
        target=target,
        function=function,
        check=check,
        number=number,
        case=case,
        runs=runs,
        problem=problem,
        code=_code(classroom, name, function, runs),
    )


def _code(classroom: Classroom, student: str, function: Function, runs: list[Run]) -> CodeView:
    """List the code, shaded where the run ended badly, or else where the function starts."""
    listings = classroom.code(student).listings
    marked = {name: [listing.definition(function.name)] for name, listing in listings.items()}
    if runs and (place := runs[0].place):
        marked = {place.file: [place.line]}
    return classroom.code(student, marked=marked)


def _check(function: Function) -> Check:
    """Return the check that is named; else one with scripted draws, which can take the TA's too."""
    checks = [check for check in function.checks if check.cases]
    wanted = request.args.get("check")
    return max(checks, key=lambda check: (check.name == wanted, check.chance is not None))


def _played(
    classroom: Classroom, student: str, exercise: Exercise, function: Function, check: Check
) -> tuple[int, Case, list[Run]]:
    course = classroom.course
    assert course
    number = request.args.get("case", 0, type=int) % len(check.cases)
    own = _own_case(function, check, check.cases[number]) if "case" in request.args else None
    programs = classroom.graded_work(student, whole=True), course.reference
    with players(course.key, exercise, function, programs, course.private) as (theirs, reference):
        if own:
            return number, own, [theirs.run(check, own), reference.run(check, own)]
        number, run = theirs.failing_case(check)
        case = check.cases[number]
        return number, case, [run, reference.run(check, case)]


def _own_case(function: Function, check: Check, model: Case) -> Case:
    """Read the form. The files that the check's case is given stay."""
    form = Form(current_desk(), request.args, {})
    body: list[ast.stmt] = []
    if function.kind != "program":
        try:
            body = ast.parse(form.text("call", f"Write a call of {function.name}.")).body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise Refusal(
                f"Python cannot read this: {getattr(error, 'msg', error)}.", "call"
            ) from None
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    form.text("answers")  # for its length; an empty line is an answer too, so it is not stripped
    answers = tuple(request.args.get("answers", "").splitlines())
    script = tuple(each.strip() for each in form.text("script").split(",") if each.strip())
    pools = check.chance.pools if check.chance else ()
    homes = [next((n for n, pool in enumerate(pools) if each in pool), None) for each in script]
    if None in homes:
        known = [str(item) for pool in pools for item in pool.items[:20]]
        raise Refusal(f"{script[homes.index(None)]} is none of {', '.join(known[:20])}.", "script")
    origins = Origins(tuple(home or 0 for home in homes))
    return replace(
        model,
        call=ast.unparse(last) if last else "",
        setup="\n".join(map(ast.unparse, body)),
        answers=answers,
        endless=bool(answers and form.ticked("endless")),
        script=script,
        origins=model.origins if script == model.script else origins,
    )
