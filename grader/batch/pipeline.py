"""A batch from end to end. Every input is read and checked before anything is graded."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from grader.batch.download.entries import open_source
from grader.batch.download.handin import Handin
from grader.batch.download.layouts import Download, sort_download
from grader.batch.gradebook.filling import Gradebook, fill, read_gradebook
from grader.batch.gradebook.final import Student
from grader.batch.gradebook.overrides import Overrides, read_overrides
from grader.batch.output import folder as output
from grader.batch.output.dashboard import dashboard_page
from grader.batch.output.exports import details_csv, grades_csv
from grader.batch.output.notice import Notice, label
from grader.batch.output.pages import page_names
from grader.batch.output.summary import Summary, attention, changes, remembered
from grader.batch.run.batch_run import BatchRun
from grader.batch.run.executor import Executor
from grader.batch.run.scorecard import blank_report
from grader.batch.run.store import LastRun, open_store
from grader.batch.run.worker import Setup
from grader.engine.atomic import write_atomically
from grader.engine.errors import GraderError
from grader.engine.model.key import Key

# Given the size of the class, it yields the function to call as each student is done.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


@dataclass(frozen=True)
class Batch:
    """What the user asked for: the download, the output folder and the options."""

    source: Path
    folder: Path
    gradebook: Path | None = None
    column: str | None = None
    overrides: Path | None = None
    jobs: int | None = None
    scheduler: str | None = None


def run_batch(batch: Batch, key: Key, private: Sequence[str], progress: Progress) -> Summary:
    """Grade the class and write the output folder. Student code cannot read `private` paths."""
    inputs = [path for path in (batch.gradebook, batch.overrides) if path]
    book = read_gradebook(batch.gradebook, batch.column) if batch.gradebook else None
    hidden = [str(path.resolve()) for path in (batch.source, batch.folder, *inputs)]
    setup = Setup(key, (*private, *hidden))
    output.check_folder(batch.folder, batch.source, inputs)
    with open_source(batch.source, batch.folder) as entries:
        download = sort_download(entries, key.files)
        if not download.handins:
            raise GraderError(
                f"{batch.source} holds no students' folders or files; "
                "to grade one submission, use `grader check`"
            )
        overrides = _overrides(batch, key, download)
        work = _work(download, overrides)
        batch.folder.mkdir(parents=True, exist_ok=True)
        with open_store(batch.folder) as store:
            last = store.last_run()
            if last.assignment not in ("", key.id):
                raise GraderError(
                    f"{batch.folder} holds the grades of {last.assignment}; choose another folder"
                )
            if not batch.overrides and os.path.isfile(last.overrides):
                raise GraderError(
                    f"the last run had --overrides {last.overrides}; pass it again, or pass a file"
                    " with only its header to drop those decisions"
                )
            pages = output.PageWriter(batch.folder, store)
            pages.keep_only([student.page for student, _ in work])
            with progress(len(work)) as advance:
                run = BatchRun(key, store, pages, advance)
                run.run(work, lambda: _executor(batch, setup))
            grades = tuple(run.grades[student.person.id] for student, _ in work)
            notices = (
                *attention(grades),
                *_input_notices(batch, download, overrides, last),
                changes(grades, last),
            )
            max_score = blank_report(key).max_score
            summary = Summary(key.title, download.layout, max_score, grades, run.reused, notices)
            summary = _publish(batch.folder, key, summary, book)
            store.finish(remembered(grades, key.id, batch.overrides))
    return summary


def _overrides(batch: Batch, key: Key, download: Download) -> Overrides:
    if batch.overrides is None:
        return Overrides({})
    people = [handin.person for handin in download.handins]
    points = {exercise.id: exercise.max_score for exercise in blank_report(key).exercises}
    return read_overrides(batch.overrides, people, points)


def _work(download: Download, overrides: Overrides) -> list[tuple[Student, Handin]]:
    absent = [Handin(person, notes=("Not in the download.",)) for person in overrides.absent]
    handins = [*download.handins, *absent]
    pages = page_names([handin.person.id for handin in handins])
    work = []
    for handin in handins:
        person = handin.person
        decided = overrides.by_student.get(person.id, ())
        work.append((Student(person, pages[person.id], decided, handin.notes), handin))
    return work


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
    batch: Batch, download: Download, overrides: Overrides, last: LastRun
) -> list[Notice]:
    strays = tuple(f"{stray.path}: {stray.reason}" for stray in download.strays)
    dropped = [] if batch.overrides or not last.overrides else [f"--overrides {last.overrides}"]
    stale = [] if batch.gradebook else sorted(batch.folder.glob(f"{output.GRADEBOOK}.*"))
    return [
        Notice("In the download, but passed over", strays),
        Notice("In the overrides but not in the download", tuple(map(label, overrides.absent))),
        Notice("Given to the last run, but not to this one", tuple(dropped)),
        Notice("Not brought up to date, for want of --gradebook", tuple(map(str, stale))),
    ]


def _publish(folder: Path, key: Key, summary: Summary, book: Gradebook | None) -> Summary:
    grades, notices = summary.grades, summary.notices
    titles = {exercise.id: exercise.title for exercise in key.exercises}
    write_atomically(folder / output.GRADES, grades_csv(grades, list(titles), summary.max_score))
    write_atomically(folder / output.DETAILS, details_csv(grades))
    if book:
        filled = fill(book, grades, summary.max_score)
        path = folder / f"{output.GRADEBOOK}{book.table.path.suffix or '.csv'}"
        write_atomically(path, filled.data)
        summary = replace(summary, gradebook=f"{path} ({filled.description})")
        notices += filled.notices
    summary = replace(summary, notices=tuple(notice for notice in notices if notice.lines))
    write_atomically(folder / output.DASHBOARD, dashboard_page(summary, titles))
    return summary
