"""grader validate: lists the problems of a course, and may explain its checks."""

import argparse
from pathlib import Path

from grader.authoring.validate.course import validate
from grader.authoring.validate.explanation import explanation
from grader.engine.text.terminal import write_out
from grader.engine.text.visible import one_line
from grader.engine.text.wording import amount
from grader.spec.course import bundled_course, find_assignments
from grader.spec.problems import short_path


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("spec", nargs="?", type=Path, metavar="DIR", help="the course, or one assignment's specs")
    add("--explain", action="store_true", help="say what each check demands, and the facts in it")


def run(arguments: argparse.Namespace) -> int:
    """Validate each assignment, and return 1 if there is a problem. Advice is not one."""
    total = 0
    for course in find_assignments(arguments.spec) or [bundled_course()]:
        found = validate(course)
        lines = list(explanation(found.key)) if arguments.explain and found.key else []
        lines += map(str, found.problems)
        write_out("".join(f"{one_line(line)}\n" for line in lines))
        faults = sum(not problem.advice for problem in found.problems)
        verdict = amount(faults, "problem") if faults else "no problems"
        write_out(f"{short_path(course.specs)}: {verdict}.\n")
        total += faults
    return 1 if total else 0
