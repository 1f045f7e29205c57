"""`grader new`: make a course folder."""

import argparse
from pathlib import Path

from grader.authoring.scaffold.new import new_course
from grader.engine.text.terminal import write_out


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add("--from", dest="source", default="", metavar="COURSE", help="copy hw8, or a course folder")


def run(arguments: argparse.Namespace) -> int:
    """Make the folder, and say what is in it."""
    course = new_course(arguments.folder, arguments.source)
    specs = course.specs.relative_to(course.root)
    write_out(
        f"Made {arguments.folder}, with {specs}, reference and student_template.\n"
        "Inside it, `grader add` adds an exercise and `grader validate` checks them all.\n"
    )
    return 0
