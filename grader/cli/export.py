"""`grader export`: package the grader for Gradescope."""

import argparse
from pathlib import Path

from grader.compile.course import load_key
from grader.distribute.gradescope import autograder_zip
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.engine.text.terminal import write_out


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("service", choices=("gradescope",))
    add("-o", dest="output", type=Path, required=True, metavar="FILE.zip", help="the zip to write")
    add("--spec", type=Path, metavar="DIR", help="the course, or one assignment's specs")


def run(arguments: argparse.Namespace) -> int:
    """Write the autograder's zip."""
    output: Path = arguments.output
    if output.suffix.lower() != ".zip" or output.is_dir():
        raise GraderError(f"-o must name a .zip file, not {output}")
    write_atomically(output, autograder_zip(load_key(arguments.spec)))
    write_out(f"Wrote {output}. It holds the answers, so upload it and keep it from students.\n")
    return 0
