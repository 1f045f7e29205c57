"""The report as JUnit XML: a suite for each exercise and a test for each check."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.engine.model.report import CheckResult, ExerciseResult, Report
from grader.engine.text.report import failure_text
from grader.engine.text.visible import one_line, shortened
from grader.engine.text.wording import points
from grader.render.statuses import runner_status

MAX_MESSAGE_LENGTH = 300


def report_junit(report: Report) -> str:
    """Return the report as JUnit XML. It is ASCII, so it is valid UTF-8 however it is saved."""
    root = Element("testsuites", name=one_line(report.assignment))
    taken: set[str] = set()
    for exercise in report.exercises:
        suite_name = one_line(f"{report.assignment}.{exercise.id}")
        suite = SubElement(root, "testsuite", name=suite_name)
        properties = SubElement(suite, "properties")
        for name, value in (("score", exercise.score), ("max_score", exercise.max_score)):
            SubElement(properties, "property", name=name, value=points(value))
        for check in exercise.checks:
            name = _unique_name(exercise, check, taken)
            _add_result(
                SubElement(suite, "testcase", classname=suite_name, name=name), exercise, check
            )
        _add_counts(suite, "failures", "errors", "skipped")
    _add_counts(root, "failures", "errors")
    indent(root)
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _unique_name(exercise: ExerciseResult, check: CheckResult, taken: set[str]) -> str:
    """Return a test name that is not in `taken`, and add it."""
    # GitLab drops all but one of the tests that share a name.
    owner = ".".join(dict.fromkeys(filter(None, (exercise.id, check.function))))
    name = plain_name = one_line(f"{owner}: {check.name}")
    copy = 1
    while name in taken:
        copy += 1
        name = f"{plain_name} ({copy})"
    taken.add(name)
    return name


def _add_result(case: Element, exercise: ExerciseResult, check: CheckResult) -> None:
    if check.status == "passed":
        if check.message:
            SubElement(case, "system-out").text = failure_text(check)
        return
    tag, message = runner_status(exercise, check)
    result = SubElement(case, tag, message=one_line(shortened(message, MAX_MESSAGE_LENGTH)))
    result.text = failure_text(check)


def _add_counts(parent: Element, *attributes: str) -> None:
    for attribute in ("tests", *attributes):
        tag = "testcase" if attribute == "tests" else attribute.removesuffix("s")
        parent.set(attribute, str(len(list(parent.iter(tag)))))
