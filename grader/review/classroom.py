"""What the last batch left in a folder, read into memory so that the store is free for the next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.batch.download.handin import STORE_NAME, Person
from grader.batch.gradebook.export import Gradebook, read_gradebook
from grader.batch.gradebook.matching import match, row_ids, row_name
from grader.batch.output.similarity import read_pairs
from grader.batch.run.last_run import LAST_RUN_NAME
from grader.batch.run.scorecard import blank_report, full_marks
from grader.batch.run.store import Store, open_store
from grader.engine.errors import GraderError
from grader.engine.intake.submission import Submission
from grader.engine.model.report import Report
from grader.engine.run.scoring import choice_key, totals
from grader.render.listing import CodeView, code_view, homes_of
from grader.render.staff_notes import Comment
from grader.review.course import course_at_hand
from grader.review.mistakes import faults_of
from grader.review.released import read_released

MAX_KEPT_BYTES = 100_000
FROM_RELEASE = (
    "Release 1.0 graded this folder. You can read and decide here. Run `grader batch` on it again"
    " to apply your decisions, and to be able to replay, compare and release from the desk."
)
NO_COURSE = (
    "The assignment's spec is not on this machine. You can read and decide here; to replay code or"
    " to release, start `grader review` with --spec."
)
CHANGED = (
    "The spec or the grader has changed since this class was graded. Run `grader batch` again, or"
    " the next release will grade everyone again without a preview."
)


def batch_version(folder: Path) -> object:
    """Return something that changes whenever a batch finishes in the folder."""
    path = folder / LAST_RUN_NAME
    return (path.stat().st_mtime_ns, path.stat().st_ino) if path.exists() else None


class Classroom:
    """A graded class. Its `grades` are as they were written, without any later decision."""

    def __init__(self, folder: Path, spec: Path | None = None) -> None:
        if not (folder / STORE_NAME).is_file():
            raise GraderError(f"{folder} is not a folder that `grader batch` has written")
        self._folder = folder
        with open_store(folder) as store:
            self.version = batch_version(folder)
            self._read(folder, store)
        self.course = None if self._is_released else course_at_hand(folder, self.last, spec)
        blank = blank_report(self.course.key) if self.course else None
        outline = next(iter(self.reports.values()), blank)
        if outline is None:
            raise GraderError(f"nothing in {folder} could be graded; name its spec with --spec")
        self.title, self.exercises = outline.title or self.last.assignment, outline.exercises
        self.rubric, self.max_score = outline.rubric, full_marks(outline)
        self.faults = {name: faults_of(report) for name, report in self.reports.items()}
        pairs = read_pairs(folder)
        self.pairs = [p for p in pairs if {p.student_a, p.student_b} <= self.grades.keys()]
        export = Path(self.last.gradebook)
        self.gradebook = export if export.is_file() else None
        self.absent, self.unmatched = self._beside_gradebook()

    @property
    def best_score(self) -> float:
        """The most that can be earned, extra credit included."""
        worth = ((choice_key(e.id, e.group), e.max_score, 0.0) for e in self.exercises)
        return totals(worth)[0] + sum(item.points for item in self.rubric)

    @property
    def warning(self) -> str:
        """What the desk cannot do with this folder, if anything."""
        if self.course is None:
            return FROM_RELEASE if self._is_released else NO_COURSE
        return CHANGED if self.course.key.digest != self.last.key else ""

    def handed_in(self, student: str) -> Submission:
        """Return all of a student's files, from the store where memory has only their code."""
        if self._is_released:
            return self.submissions[student]
        with open_store(self._folder) as store:
            return store.submission(student) or Submission({})

    def graded_work(self, student: str, *, whole: bool = False) -> Submission:
        """Return a student's code, or `whole` work, without the copies that were passed over."""
        work = self.handed_in(student) if whole else self.submissions.get(student, Submission({}))
        for choice in self.grades[student].student.decided.choices:
            files = {
                name: data for name, data in work.files.items() if name not in choice.passed_over
            }
            is_main = self.course and choice.wanted == self.course.key.files[0]
            work = replace(work, files=files, chosen=choice.file if is_main else work.chosen)
        return work

    def code(
        self,
        student: str,
        report: Report | None = None,
        comments: Sequence[Comment] = (),
        marked: Mapping[str, Collection[int]] | None = None,
        prefix: str = "file",
    ) -> CodeView:
        """List a student's code, with the report's lines, or the `marked` ones, shaded."""
        work = self.graded_work(student)
        homes = homes_of(self.course.key, work) if self.course and work.files else {}
        graded = {name for files in homes.values() for name in files}
        names = [n for n in work.files if n in graded or work.is_code(n) or self._is_released]
        sources = {name: work.code(name) for name in sorted(names, key=lambda n: n not in graded)}
        return code_view(sources, report, comments, homes=homes, marked=marked, prefix=prefix)

    def read_export(self, path: Path, column: str | None) -> Gradebook:
        """Read a gradebook export as a batch would."""
        return read_gradebook(path, column, (self.last.assignment, self.title))

    def _read(self, folder: Path, store: Store) -> None:
        self.last, grades = store.last_run(), store.grades()
        self._is_released = bool(self.last.grades) and not self.last.layout
        if self._is_released:
            grades, self.submissions = read_released(folder, store)
        else:
            stored = ((name, store.submission(name)) for name in self.last.grades)
            self.submissions = {name: _trimmed(work) for name, work in stored if work}
        self.grades = {grade.student.person.id: grade for grade in grades}
        found = ((name, store.report(name)) for name, g in self.grades.items() if g.scorecard)
        self.reports = {name: report for name, report in found if report}
        if store.damaged or not self.grades:
            state = "is damaged" if store.damaged else "is not graded to the end"
            raise GraderError(f"{folder} {state}; run `grader batch` on it again")

    def _beside_gradebook(self) -> tuple[dict[str, Person], list[str]]:
        """Return those who have a row in the gradebook but no work, and those the other way."""
        if self.gradebook is None:
            return {}, []
        try:
            sheet = self.read_export(self.gradebook, self.last.column or None).sheet
        except GraderError:  # it has been replaced since; a release will say what is wrong
            return {}, []
        matches = match([grade.student.person for grade in self.grades.values()], sheet)
        taken = {row.line for rows in matches.rows.values() for row in rows}
        rest = [row for row in sheet.students if row.line not in taken and row_ids(sheet, row)]
        people = [Person(next(iter(row_ids(sheet, r).values())), row_name(sheet, r)) for r in rest]
        absent = {person.id: person for person in people if person.id not in self.grades}
        return absent, list(matches.unmatched)


def _trimmed(work: Submission) -> Submission:
    """Leave out the contents of large files that are not code, such as pictures."""
    large = [
        n for n, data in work.files.items() if len(data) > MAX_KEPT_BYTES and not work.is_code(n)
    ]
    return replace(work, files=work.files | dict.fromkeys(large, b""))
