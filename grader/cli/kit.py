"""`grader kit`: write what students are given."""

import argparse
from pathlib import Path

from grader.distribute.kit import write_kit
from grader.engine.text.terminal import write_out


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("-o", dest="output", type=Path, required=True, metavar="DIR", help="the kit's folder")
    add("--spec", type=Path, metavar="DIR", help="the course, or one assignment's specs")


def run(arguments: argparse.Namespace) -> int:
    """Write the kit, and name any file that was kept because it had been changed."""
    kit = write_kit(arguments.spec, arguments.output)
    write_out(f"Wrote {', '.join(kit.written)} to {arguments.output}\n")
    for name in kit.kept:
        write_out(
            f"Kept {arguments.output / name}, which differs from the course's and may be"
            " somebody's work. Delete it and run this again before you hand the kit out.\n"
        )
    return 0
