"""The report as Gradescope's results.json. Standard library only: it travels with the engine."""

import json
from collections.abc import Iterator

from grader.engine.model.report import CheckResult, ExerciseResult, Note, Report
from grader.engine.text import wording
from grader.engine.text.failure import fix_lines
from grader.engine.text.report import failure_text
from grader.engine.text.style import uncoloured
from grader.engine.text.visible import one_line, visible

# The default for the top-level output would render a student's text as HTML.
PLAIN = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def report_gradescope(report: Report) -> str:
    """Return the text of results.json for the students' view of a report."""
    report = report.for_students()
    tests = [
        test
        for number, exercise in enumerate(report.exercises, 1)
        if exercise.counted or exercise.status != "not_attempted"
        for test in _tests(number, exercise)
    ]
    extra = {"pending": report.pending, "protections": list(report.protections)}
    return _results(report.score, "\n\n".join(_summary(report)), tests=tests, extra_data=extra)


def failure_gradescope(reason: str) -> str:
    """Return the text of results.json for a submission that could not be graded at all."""
    opening = "This score is not final: the grader could not run, so a person needs to look."
    return _results(0, f"{opening}\n\n{reason}", tests=[])


def _results(score: float, output: str, **more: object) -> str:
    results = {"score": score, "output": visible(output), **PLAIN, "stdout_visibility": "hidden"}
    return json.dumps(results | more, indent=1, allow_nan=False) + "\n"


def _summary(report: Report) -> Iterator[str]:
    """Yield the paragraphs above the tests."""
    # The total is left out, because it would give away the verdicts of hidden checks.
    if report.pending:
        yield wording.review_notice(report)
    for exercise in report.exercises:
        if exercise.group and exercise.counted and exercise.status != "not_attempted":
            rivals = [e.id for e in report.exercises if e.group == exercise.group]
            yield f"Of {' and '.join(rivals)}, the best one counts: {exercise.id}."
    yield from map(_note, report.notes)
    yield from ("\n".join(fix_lines(fix, uncoloured)) for fix in report.fixes)
    if any(check.hidden for exercise in report.exercises for check in exercise.checks):
        yield "Hidden checks, and your total, are shown once grades are published."


def _note(note: Note) -> str:
    at = note.location
    return f"{note.message}\n{wording.place(at)}: {at.source.strip()}" if at else note.message


def _tests(number: int, exercise: ExerciseResult) -> Iterator[dict[str, object]]:
    """Yield a test for each check. Their scores and maximums add up to the report's."""
    labels = ["extra credit"] if exercise.extra_credit else []
    if not exercise.counted:
        labels.append("not counted")
    pairs = zip(exercise.checks, _worth(exercise), strict=True)
    for place, (check, worth) in enumerate(pairs, 1):
        owner = ".".join(dict.fromkeys((exercise.id, check.function)))
        remarks = [*labels, "needs review"] if check.status == "needs_review" else labels
        name = f"{owner}: {wording.check_name(check)}" + "".join(f" ({r})" for r in remarks)
        passed = check.status == "passed"
        yield {
            "name": one_line(name),
            "number": f"{number}.{place}",
            "status": "passed" if passed else "failed",
            "score": worth if passed and exercise.counted else 0,
            "max_score": 0 if labels else worth,
            "output": _output(check),
            "visibility": "after_published" if check.hidden else "visible",
        }


def _worth(exercise: ExerciseResult) -> list[float]:
    """Return each check's points, adjusted so that they add up despite rounding.

    The largest passed check and the largest failed one take up the difference.
    """
    worth = [check.max_score for check in exercise.checks]
    for passed, total in ((True, exercise.score), (False, exercise.max_score - exercise.score)):
        if places := [n for n, c in enumerate(exercise.checks) if (c.status == "passed") == passed]:
            largest = max(places, key=worth.__getitem__)
            worth[largest] = round(worth[largest] + total - sum(worth[n] for n in places), 2)
    return worth


def _output(check: CheckResult) -> str:
    return "" if check.status == "passed" and not check.message else failure_text(check)
