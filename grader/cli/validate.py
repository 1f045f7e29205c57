"""grader validate"""

import argparse
from pathlib import Path

from grader.authoring.validate.course import validate
from grader.engine.text.terminal import write_out
from grader.engine.text.visible import one_line
from grader.engine.text.wording import amount
from grader.spec.course import bundled_course, find_assignments
from grader.spec.problems import short_path


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", nargs="?", type=Path, metavar="DIR", help="the course, or one assignment's specs")


def run(arguments: argparse.Namespace) -> int:
    """Exits 1 if there is a problem. Advice alone does not count as one."""
    total = 0
    for course in find_assignments(arguments.spec) or [bundled_course()]:
        found = validate(course)
        write_out("".join(f"{one_line(str(problem))}\n" for problem in found))
        faults = sum(not problem.advice for problem in found)
        verdict = amount(faults, "problem") if faults else "no problems"
        write_out(f"{short_path(course.specs)}: {verdict}.\n")
        total += faults
    return 1 if total else 0
