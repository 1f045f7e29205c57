"""grader audit"""

import argparse
import os
from contextlib import suppress
from pathlib import Path

from grader.authoring.audit.mutation import plan_audit, run_audit
from grader.compile.progress import progress_bar
from grader.engine.text.terminal import write_out
from grader.engine.text.visible import one_line
from grader.engine.text.wording import amount
from grader.spec.course import find_course


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", nargs="?", type=Path, metavar="DIR", help="the course, or one assignment's specs")
    add("--only", action="append", default=[], metavar="ID", help="just this exercise's code")


def run(arguments: argparse.Namespace) -> int:
    """Exits 0 with survivors too: some changes are harmless, and only a person can tell."""
    audit = plan_audit(arguments.spec, arguments.only)
    total, survivors = len(audit.trials), 0
    if not total:
        write_out("The reference has nothing to mutate.\n")
        return 0
    reference = find_course(arguments.spec).reference
    with suppress(ValueError):
        reference = reference.relative_to(os.getcwd())
    with progress_bar("Mutants") as advance:
        for done, (mutant, caught) in enumerate(run_audit(audit), 1):
            advance(done, total)
            if not caught:
                survivors += 1
                place = f"{reference / mutant.file}:{mutant.line}"
                write_out(one_line(f"{place}: {mutant.change}") + "\n")
    share = (total - survivors) * 1000 // total / 10  # rounded down, so 100% means all
    write_out(f"Caught {total - survivors} of {amount(total, 'mutant')} ({share:g}%).\n")
    if survivors:
        write_out(f"The {survivors} above kept full marks. Add a check for each that is a bug.\n")
    return 0
