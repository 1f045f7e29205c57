"""`grader audit`: find wrong programs that the checks would pass."""

import argparse
import os
import textwrap
from contextlib import suppress
from pathlib import Path

from grader.authoring.audit import graded
from grader.authoring.audit.deeper import deep_key
from grader.authoring.audit.mutation import plan_audit, run_audit
from grader.compile.course import load_key
from grader.compile.places import private_paths
from grader.compile.progress import progress_bar
from grader.engine.errors import GraderError
from grader.engine.run.plan import select
from grader.engine.text.report import failure_text
from grader.engine.text.terminal import write_out
from grader.engine.text.visible import one_line
from grader.engine.text.wording import amount
from grader.spec.course import find_course


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add("spec", nargs="?", type=Path, metavar="DIR", help="the course, or one assignment's specs")
    add("--only", action="append", default=[], metavar="ID", help="just this exercise's code")
    what = "search the work that got full marks in this output folder of `grader batch`"
    add("--graded", type=Path, metavar="DIR", help=what)


def run(arguments: argparse.Namespace) -> int:
    """List what got past the checks. Exits 0 either way, since only a person can judge it."""
    if arguments.graded:
        _audit_class(arguments.graded, arguments.spec, arguments.only)
    else:
        _audit_mutants(arguments.spec, arguments.only)
    return 0


def _audit_mutants(spec: Path | None, only: list[str]) -> None:
    audit = plan_audit(spec, only)
    total, survivors = len(audit.plans), 0
    if not total:
        write_out("The reference has nothing to mutate.\n")
        return
    reference = find_course(spec).reference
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


def _audit_class(folder: Path, spec: Path | None, only: list[str]) -> None:
    last = graded.last_run_in(folder)
    if spec is None and last.spec and Path(last.spec).is_dir():
        spec = Path(last.spec)
    key = load_key(spec)
    if key.id != last.assignment:
        raise GraderError(f"{folder} holds grades for {last.assignment}; name its specs as DIR")
    with progress_bar("Running the reference on more cases") as advance:
        deep = deep_key(find_course(spec), key, {e.id for e in select(key, only)}, advance)
    suspects = graded.suspects_in(folder, deep.functions)
    private = (*private_paths(spec), os.path.abspath(folder))
    catches = []
    with progress_bar("Searching") as advance:
        for done, found in enumerate(graded.search(deep, suspects, private), 1):
            advance(done, len(suspects))
            catches += found
    for group in graded.by_case(catches):
        first = group[0]
        students = ", ".join(catch.student for catch in group)
        verb = "fails" if first.check.status == "failed" else "is undecided"
        heading = f"{first.exercise}: {first.check.function} {verb} for {students}"
        write_out(f"{one_line(heading)}\n{textwrap.indent(failure_text(first.check), '  ')}\n\n")
    write_out("".join(f"{one_line(reason)}\n" for reason in deep.skipped))
    caught = {catch.student for catch in catches if catch.check.status == "failed"}
    searched = amount(len(suspects), "student")
    outcome = f"a mistake for {len(caught)}" if caught else "no mistake"
    write_out(f"Searched the full-mark work of {searched}, and found {outcome}.\n")
    if caught:
        write_out("No grade has changed. Add the fair cases to the specs, and grade again.\n")
