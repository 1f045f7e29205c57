"""One TA's view of a graded folder: the last batch, with every decision since then applied."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.batch.gradebook.final import FinalGrade, final_grade
from grader.batch.output.summary import Summary
from grader.batch.roll import NOT_IN_DOWNLOAD
from grader.decisions.effect import Effects
from grader.decisions.kinds import Split
from grader.decisions.ledger import Ledger
from grader.engine.errors import GraderError
from grader.review.classroom import Classroom, batch_version
from grader.review.mistakes import Mistake, group_faults
from grader.review.rerun import rerun
from grader.review.shares import Share, share_of


class Desk:
    """Holds the grades as they would be released now. Call `refresh` before reading them."""

    def __init__(self, folder: Path, name: str, spec: Path | None = None) -> None:
        self.folder = folder
        self._spec = spec
        self.name = name
        self.showing = name  # whose share of the class; anyone else stands for all of it
        self.classroom = Classroom(folder, spec)
        self.ledger = Ledger(folder, self.classroom.last.assignment)
        self.grades: dict[str, FinalGrade] = {}
        self.made_here: set[str] = set()  # the ids of the decisions that this desk has recorded
        self.released: Summary | None = None  # what the last release said
        self.uploaded: Path | None = None  # an export that no release has taken yet
        self._apply()

    @property
    def share(self) -> Share:
        """The part of the class that the inbox and the lists show."""
        split = self.ledger.standing(("split",))
        return share_of(split if isinstance(split, Split) else None, self.showing)

    def refresh(self) -> None:
        """Catch up with a batch that has run, and with decisions made here or anywhere else."""
        self.ledger.refresh()
        if batch_version(self.folder) != self.classroom.version:
            self.classroom = Classroom(self.folder, self._spec)
            self.grades, self.released = {}, None
            self._apply()
        elif self._applied != self.ledger.revision:
            self._apply()

    def catch_up(self) -> str:
        """Grade the work that a decision has put in another's place. Say so if that has to wait."""
        self.refresh()
        classroom = self.classroom
        if not self._needs_grading():
            return ""
        if classroom.warning:  # a batch now would fail, or grade the whole class again unasked
            return "Who is graded on what changes at the next batch."
        try:
            self.grade_again(classroom.gradebook, classroom.last.column or None)
        except (GraderError, OSError) as error:
            return f"Who is graded on what changes at the next batch, as {error}."
        return ""

    def grade_again(self, export: Path | None, column: str | None) -> Summary:
        """Run the batch again, which writes every file with the decisions applied."""
        try:
            return rerun(self.folder, self.classroom, export, column)
        finally:
            self.refresh()

    def authors(self) -> Iterable[FinalGrade]:
        """Return the grades of those whose own work is graded, and not a partner's."""
        return (grade for grade in self.grades.values() if not grade.student.decided.partner)

    def label(self, student: str) -> str:
        """Return a student's name, or their id where no name is known."""
        grade = self.grades.get(student)
        person = grade.student.person if grade else self.classroom.absent.get(student)
        return (person and person.name) or student

    def _needs_grading(self) -> bool:
        """Whether a decision has changed whose work, or which copy of it, is to be graded."""
        for name, stored in self.classroom.grades.items():
            then, now = stored.student.decided, self.grades[name].student.decided
            if (then.choices, then.partner) != (now.choices, now.partner):
                return True
        absent = self.effects.needing_no_work()
        listed = {
            name
            for name, grade in self.grades.items()
            if NOT_IN_DOWNLOAD in grade.student.notes and not grade.student.overrides
        }
        return bool(absent & self.classroom.absent.keys() or listed - absent)

    def _apply(self) -> None:
        self.effects = Effects(self.ledger, self.classroom.rubric)
        self._applied = self.ledger.revision
        for name, stored in self.classroom.grades.items():
            decided = self.effects.decided(name, stored.student.code)
            if name not in self.grades or self.grades[name].student.decided != decided:
                student = replace(stored.student, decided=decided)
                self.grades[name] = final_grade(student, stored.scorecard, stored.problem)
        self.by_page = {grade.student.page: grade for grade in self.grades.values()}
        authors = [grade.student.person.id for grade in self.authors()]
        faults = {name: self.classroom.faults.get(name, ()) for name in authors}
        self.mistakes: dict[str, Mistake] = group_faults(faults)
