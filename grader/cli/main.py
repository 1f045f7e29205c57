"""Finds the command and turns errors into one line. Each command is a module beside this one."""

import _thread
import argparse
import importlib
import sys
from collections.abc import Sequence
from functools import partial

from grader.engine.errors import GraderError

COMMANDS = {
    "check": "grade one submission",
    "batch": "grade a class",
    "review": "settle, mark and release a graded class in the browser",
    "kit": "write the students' kit: template, handout and self-check",
    "export": "package the grader for another service",
    "new": "make a course folder",
    "add": "add an exercise to a course folder",
    "template": "write the students' template from the specs",
    "validate": "list every problem in a course folder",
    "audit": "test the checks against faulty copies of the reference",
    "doctor": "try each protection and say which hold",
}
# With no width given, argparse imports shutil and its three compressors to ask the terminal.
_Formatter = partial(argparse.HelpFormatter, width=78)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if words == ["--version"]:
        from importlib.metadata import version

        print(f"fairgrade {version('fairgrade')}")
        return 0
    sys.unraisablehook = _keep_interrupts
    try:
        arguments = _parser(words).parse_args(words)
        return int(arguments.run(arguments))
    except GraderError as error:
        print(f"grader: {error}", file=sys.stderr)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"grader: {where}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _parser(words: list[str]) -> argparse.ArgumentParser:
    """Build the parser of the command that `words` start with, or else one that lists them all."""
    parser = argparse.ArgumentParser(
        prog="grader",
        description="Fairgrade, the fair autograder. --version names the release.",
        formatter_class=_Formatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    chosen = [word for word in words[:1] if word in COMMANDS]
    for name in chosen or COMMANDS:
        command = commands.add_parser(
            name, help=COMMANDS[name], description=COMMANDS[name], formatter_class=_Formatter
        )
        command.allow_abbrev = False  # or a new flag would break a script that shortens an old one
        if chosen:  # only this command's imports are paid for
            module = importlib.import_module(f"grader.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _keep_interrupts(lost: "sys.UnraisableHookArgs") -> None:
    """Raise Ctrl-C again if it landed in a finaliser, where Python would drop it."""
    if lost.exc_type is KeyboardInterrupt:
        _thread.start_new_thread(_thread.interrupt_main, ())
    else:
        sys.__unraisablehook__(lost)
