"""`grader add`: add an exercise to a course."""

import argparse
from pathlib import Path

from grader.authoring.scaffold.add import add_exercise
from grader.engine.text.terminal import write_out
from grader.spec.course import ASSIGNMENT_FILE, own_course
from grader.spec.problems import short_path


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    what = 'a name in the reference, or "area(w, h)", "class Account", "variable total" or greet.py'
    add("wanted", metavar="NAME", help=what)
    add("--points", type=float, default=5, metavar="N", help="what it is worth (default: 5)")
    add("--spec", type=Path, metavar="DIR", help="the course, or one assignment's specs")


def run(arguments: argparse.Namespace) -> int:
    """Add the exercise, and list what is left to do."""
    added = add_exercise(own_course(arguments.spec), arguments.wanted, arguments.points)
    steps = [f"Write the solution in {short_path(added.stub)}."] if added.stub else []
    steps.append(f"Edit the description and the checks in {short_path(added.spec)}.")
    if added.has_total:
        steps.append(f"Change the total points in {ASSIGNMENT_FILE}.")
    steps.append("Run `grader template --force`, and then `grader validate`.")
    listed = "".join(f"  {number}. {step}\n" for number, step in enumerate(steps, 1))
    write_out(f"Added {added.spec.stem}. Next:\n{listed}")
    return 0
