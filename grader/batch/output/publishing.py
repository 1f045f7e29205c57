"""Writes the files that describe the whole class."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.batch.gradebook.export import Gradebook
from grader.batch.gradebook.filling import fill
from grader.batch.gradebook.final import Student
from grader.batch.output.dashboard import dashboard_page
from grader.batch.output.exports import details_csv, grades_csv
from grader.batch.output.feedback import write_feedback
from grader.batch.output.folder import DASHBOARD, DETAILS, GRADEBOOK, GRADES
from grader.batch.output.handed_in import HandedIn
from grader.batch.output.notice import Notice
from grader.batch.output.similarity import write_similarity
from grader.batch.output.summary import Summary
from grader.batch.run.store import Store
from grader.batch.run.work import Work
from grader.engine.atomic import write_atomically
from grader.engine.model.key import Key


def publish(
    folder: Path,
    key: Key,
    summary: Summary,
    book: Gradebook | None,
    store: Store,
    roll: Sequence[tuple[Student, Work]],
    spec: Path | None,
) -> Summary:
    """Write the class's files, the dashboard last. Return the summary with their notices."""
    grades, notices = summary.grades, summary.notices
    titles = {exercise.id: exercise.title for exercise in key.exercises}
    columns = [*titles, *(item.id for item in key.rubric)]
    write_atomically(folder / GRADES, grades_csv(grades, columns, summary.max_score))
    write_atomically(folder / DETAILS, details_csv(grades))
    stale = set(folder.glob(f"{GRADEBOOK}.*"))
    if book:
        filled = fill(book, grades, summary.max_score)
        path = folder / f"{GRADEBOOK}{book.table.path.suffix or '.csv'}"
        write_atomically(path, filled.data)
        stale = {other for other in stale if not other.samefile(path)}
        summary = replace(summary, gradebook=f"{path} ({filled.description})")
        notices += filled.notices
    why = "as the export has another ending" if book else "for want of --gradebook"
    notices += (Notice(f"Not brought up to date, {why}", tuple(sorted(map(str, stale)))),)
    code = HandedIn(key, store, roll)
    notices += tuple(write_feedback(folder, key, summary, book, store, code))
    pairs = write_similarity(folder, key, [grade.student.person for grade in grades], code, spec)
    summary = replace(summary, copies=tuple(pair for pair in pairs if pair.likely))
    summary = replace(summary, notices=tuple(notice for notice in notices if notice.lines))
    write_atomically(folder / DASHBOARD, dashboard_page(summary, titles))
    return summary
