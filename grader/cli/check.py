"""`grader check`: grade one submission."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from grader.api import grade

if TYPE_CHECKING:
    from grader.engine.model.report import Report


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add(
        "path",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="a folder, a file or an archive",
    )
    add("--spec", type=Path, metavar="DIR", help="the course, or one assignment's specs")
    add("--only", action="append", default=[], metavar="ID", help="grade just this exercise")
    add("--seed", type=int, metavar="N", help="use this in place of the grading seed")
    add(
        "--audience",
        choices=("student", "staff"),
        default="staff",
        help="a student's report omits the seed and the details of hidden checks",
    )
    add("--watch", action="store_true", help="check again whenever a file is saved")
    add("--format", choices=("text", "json", "html", "junit"), default="text")
    add("-o", dest="output", type=Path, metavar="FILE", help="write the report here")


def run(arguments: argparse.Namespace) -> int:
    """Grade the submission, once or on every save, and return the report's exit code."""
    if arguments.watch:
        from grader.cli.watching import watch

        watch(arguments.path, lambda: _check(arguments), ignoring=arguments.output)
    return _check(arguments)


def _check(arguments: argparse.Namespace) -> int:
    report = grade(arguments.path, spec=arguments.spec, only=arguments.only, seed=arguments.seed)
    from grader.engine.atomic import write_atomically
    from grader.engine.text.terminal import show_report, write_out

    if arguments.audience == "student":
        report = report.for_students()
    if arguments.output:
        write_atomically(arguments.output, _render(report, arguments.format))
    elif arguments.format == "text":
        show_report(report)
    else:
        write_out(_render(report, arguments.format))
    return report.exit_code


def _render(report: "Report", form: str) -> str:
    """Return the report in a format, importing only what that format needs."""
    if form == "json":
        from grader.render.json import report_json

        return report_json(report)
    if form == "html":
        from grader.render.html import report_page

        return report_page(report)
    if form == "junit":
        from grader.render.junit import report_junit

        return report_junit(report)
    from grader.engine.text.report import report_text

    return report_text(report)
