"""`grader batch`: grade a class."""

import argparse
import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.compile.progress import progress_bar
from grader.engine.errors import GraderError
from grader.engine.text.terminal import write_out
from grader.spec.course import find_assignments, find_course


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add = parser.add_argument
    add(
        "source", type=Path, metavar="SOURCE", help="the LMS's download, or a folder; zipped or not"
    )
    add("-o", dest="folder", type=Path, required=True, metavar="DIR", help="where to write")
    add(
        "--spec",
        type=Path,
        metavar="DIR",
        help="the assignment's course or spec folder (remembered)",
    )
    add("--gradebook", type=Path, metavar="FILE", help="your gradebook export, to be filled in")
    add("--column", metavar="NAME", help="the gradebook's column, by title or id")
    add("--overrides", type=Path, metavar="FILE", help="manual points, comments and excusals")
    add("--add", action="store_true", help="late work: keep everyone who is not in this download")
    add("--retry", action="store_true", help="wait again for submissions that ran out of time")
    add("--no-fixes", action="store_true", help="do not search for fixes, which is quicker")
    add("--jobs", type=int, metavar="N", help="submissions at a time (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="grade on this Dask cluster")


def run(arguments: argparse.Namespace) -> int:
    """Grade the class and print the summary."""
    from grader.batch.output.summary import summary_text
    from grader.batch.pipeline import Batch, run_batch
    from grader.compile.course import load_key
    from grader.compile.places import private_paths

    if arguments.jobs is not None and arguments.jobs < 1:
        raise GraderError("--jobs must be at least 1")
    if arguments.column is not None and arguments.gradebook is None:
        raise GraderError("--column needs --gradebook")
    named = arguments.spec or _remembered_spec(arguments.folder)
    spec = find_course(named).specs
    batch = Batch(
        source=arguments.source,
        folder=arguments.folder,
        gradebook=arguments.gradebook,
        column=arguments.column,
        overrides=arguments.overrides,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        add=arguments.add,
        retry=arguments.retry,
        fixes=not arguments.no_fixes,
        spec=spec,
        is_spec_assumed=named is None,
    )
    key = load_key(spec)
    try:
        summary = run_batch(batch, key, private_paths(spec), _progress)
    except KeyboardInterrupt:
        print("grader: stopped; the same command carries on from here", file=sys.stderr)
        raise
    write_out(summary_text(summary, batch.folder))
    return 0


def _remembered_spec(folder: Path) -> Path | None:
    """Return the assignment that the folder was last graded with, if it has a record of one."""
    from grader.batch.run.last_run import read_last_run

    last = read_last_run(folder)
    if last.lost:
        raise GraderError(f"the record of the last run in {folder} is damaged; pass --spec")
    if last.spec and Path(last.spec).is_dir():
        print(f"grader: grading with {last.spec}, as the last run did", file=sys.stderr)
        return Path(last.spec)
    if last.spec and not find_assignments():
        raise GraderError(f"{folder} was graded with {last.spec}, which is gone; pass --spec")
    return None


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    with progress_bar("Grading") as advance:
        done = itertools.count(1)
        advance(0, total)
        yield lambda: advance(next(done), total)
