"""`grader template`: write the files that students start from."""

import argparse
from pathlib import Path

from grader.authoring.scaffold.template import write_template
from grader.engine.text.terminal import write_out
from grader.spec.course import own_course
from grader.spec.problems import short_path


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("spec", nargs="?", type=Path, metavar="DIR", help="the course, or one assignment's specs")
    add("--force", action="store_true", help="replace files that differ, edits and all")


def run(arguments: argparse.Namespace) -> int:
    """Write the template, and name the files that changed."""
    changed = write_template(own_course(arguments.spec), force=arguments.force)
    names = ", ".join(map(short_path, changed))
    write_out(f"Wrote {names}\n" if changed else "The template is up to date.\n")
    return 0
