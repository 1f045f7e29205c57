"""A batch from end to end. Every input is read and checked before anything is graded."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from grader.batch.download.layouts import Download, sort_download
from grader.batch.download.listing import open_download
from grader.batch.gradebook.export import Gradebook, read_gradebook
from grader.batch.gradebook.roster import expected_of, without_doubles
from grader.batch.output.folder import PageWriter, check_folder
from grader.batch.output.notice import Notice, label
from grader.batch.output.publishing import publish
from grader.batch.output.summary import Summary, attention, changes, grade_text
from grader.batch.roll import NOT_IN_DOWNLOAD, make_roll
from grader.batch.run.batch_run import BatchRun
from grader.batch.run.executor import Executor
from grader.batch.run.last_run import LastRun, with_bases
from grader.batch.run.receiving import earlier_work, receive
from grader.batch.run.scorecard import blank_report, full_marks
from grader.batch.run.store import Store, open_store
from grader.batch.run.work import Work
from grader.batch.run.worker import Setup
from grader.decisions.effect import Effects
from grader.decisions.ledger import Ledger
from grader.engine.errors import GraderError
from grader.engine.model.key import Key
from grader.engine.model.report import Report

# Given the size of the class, it yields the function to call as each student is done.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@dataclass(frozen=True)
class Batch:
    """What the user asked for: the download, the output folder and the options."""

    source: Path | None  # None grades the work that the folder's store has
    folder: Path
    gradebook: Path | None = None
    column: str | None = None
    overrides: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None
    add: bool = False  # keep the students who are not in this download
    retry: bool = False  # wait again for submissions that ran out of time
    fixes: bool = True  # search for a fix to each failed function
    keep_pending: bool = False  # do not try pending points again
    spec: Path | None = None  # the assignment's folder, to be remembered
    is_spec_assumed: bool = False  # neither the user nor an earlier run named it


def run_batch(batch: Batch, key: Key, private: Sequence[str], progress: Progress) -> Summary:
    """Grade the class and write the output folder. Student code cannot read `private` paths."""
    inputs = [path for path in (batch.gradebook, batch.overrides) if path]
    names = expected_of(key, None, ()).own_names
    book = read_gradebook(batch.gradebook, batch.column, names) if batch.gradebook else None
    hidden = [str(path.resolve()) for path in (batch.source, batch.folder, *inputs) if path]
    setup = Setup(key, (*private, *hidden), batch.fixes, batch.spec)
    check_folder(batch.folder, batch.source, inputs)
    batch.folder.mkdir(parents=True, exist_ok=True)
    with open_store(batch.folder) as store:
        last = store.last_run()
        _check_continuity(batch, key, store, last)
        download, work = _receive(batch, key, book, store, last)
        effects = Effects(Ledger(batch.folder, key.id), key.rubric)
        roll = make_roll(work, key, book.sheet if book else None, batch.overrides, last, effects)
        pages = PageWriter(batch.folder, store)
        pages.keep_only([student.page for student, _ in roll])
        with progress(len(roll)) as advance:
            run = BatchRun(key, store, pages, advance, batch.retry, batch.fixes, batch.keep_pending)
            run.run(roll, lambda: _executor(batch, setup))
        grades = tuple(run.grades[student.person.id] for student, _ in roll)
        absent = [label(s.person) for s, _ in roll if NOT_IN_DOWNLOAD in s.notes and s.overrides]
        notices = (
            *attention(grades),
            Notice("In the overrides but not in the download", tuple(absent)),
            *_input_notices(batch, download, work, store, last),
            changes(grades, last),
        )
        max_score = full_marks(blank_report(key))
        summary = Summary(key.title, download.layout, max_score, grades, run.reused, notices)
        summary = publish(batch.folder, key, summary, book, store, roll, batch.spec)
        store.finish(_this_run(batch, key, summary, work, last), work, grades)
    return summary


def _check_continuity(batch: Batch, key: Key, store: Store, last: LastRun) -> None:
    """Refuse a run that would drop the staff's decisions, or switch to another assignment."""
    if last.assignment not in ("", key.id):
        raise GraderError(
            f"{batch.folder} holds the grades of {last.assignment}; "
            "name that assignment with --spec, or choose another folder"
        )
    if batch.is_spec_assumed:
        stored = store.any_report()
        if store.damaged or (stored and _shape(stored) != _shape(blank_report(key))):
            raise GraderError(
                f"{batch.folder} may have been graded with another assignment; name it with --spec"
            )
    if not batch.overrides and os.path.isfile(last.overrides):
        raise GraderError(
            f"the last run had --overrides {last.overrides}; pass it again, or pass a file"
            " with only its header to drop those decisions"
        )


def _shape(report: Report) -> object:
    return report.seed, [(exercise.id, exercise.max_score) for exercise in report.exercises]


def _receive(
    batch: Batch, key: Key, book: Gradebook | None, store: Store, last: LastRun
) -> tuple[Download, list[Work]]:
    earlier = earlier_work(store, last, everyone=batch.add or batch.source is None)
    if batch.source is None:
        return Download(last.layout, (), ()), receive((), earlier, False, key, store)
    sheet, known = book.sheet if book else None, [work.person for work in earlier.values()]
    with open_download(batch.source, batch.folder) as entries:
        download = sort_download(entries, expected_of(key, sheet, known))
        if not download.handins:
            raise GraderError(
                f"{batch.source} holds no students' folders or files; "
                "to grade one submission, use `grader check`"
            )
        handins = without_doubles(download.handins, known, sheet)
        work = receive(handins, earlier, batch.add, key, store)
    return replace(download, layout=(batch.add and last.layout) or download.layout), work


def _executor(batch: Batch, setup: Setup) -> Executor:
    if batch.scheduler is None:
        from grader.batch.run.local import LocalPool

        return LocalPool(setup, batch.jobs)
    try:
        from grader.batch.run.cluster import Cluster
    except ImportError:
        raise GraderError(
            "--scheduler needs Dask: install Fairgrade with its [cluster] extra"
        ) from None
    return Cluster(setup, batch.scheduler)


def _input_notices(
    batch: Batch, download: Download, work: Sequence[Work], store: Store, last: LastRun
) -> list[Notice]:
    strays = [f"{stray.path}: {stray.reason}" for stray in download.strays]
    kept = [label(each.person) for each in work if each.added and batch.source and not batch.add]
    dropped = [] if batch.overrides or not last.overrides else [f"--overrides {last.overrides}"]
    damage = ["what could not be read was graded again"] * store.damaged
    if last.lost:
        damage.append("late work needs its --add again, and overrides need confirming")
    return [
        Notice("In the download, but passed over", tuple(strays)),
        Notice("Kept from an earlier run with --add", tuple(kept)),
        Notice("Given to the last run, but not to this one", tuple(dropped)),
        Notice("The stored results were damaged", tuple(damage)),
    ]


def _this_run(
    batch: Batch, key: Key, summary: Summary, work: Sequence[Work], last: LastRun
) -> LastRun:
    run = LastRun(
        assignment=key.id,
        overrides=_absolute(batch.overrides),
        grades={grade.student.person.id: grade_text(grade) for grade in summary.grades},
        spec=_absolute(batch.spec) or last.spec,
        gradebook=_absolute(batch.gradebook),
        column=batch.column or "",
        layout=summary.layout,
        key=key.digest,
        fixes=batch.fixes,
        added=tuple(each.person.id for each in work if each.added),
    )
    return with_bases(run, summary.grades)


def _absolute(path: Path | None) -> str:
    return str(path.resolve()) if path else ""
