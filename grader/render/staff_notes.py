"""What the staff add to a report: the grade that counts, comments and the rubric."""

from dataclasses import dataclass, field

from grader.engine.model.report import Location


@dataclass(frozen=True)
class Comment:
    """A remark for the student, on one line of a file or, without a file, on the whole work."""

    text: str
    file: str = ""
    line: int = 0

    @property
    def location(self) -> Location | None:
        """The line that it is on, if any."""
        return Location(self.file, self.line) if self.file else None


@dataclass(frozen=True)
class RubricMark:
    """One item that a person marks."""

    title: str
    score: float | None  # None until it is marked
    max_score: float
    comment: str = ""


@dataclass(frozen=True)
class StaffNotes:
    """All that a page shows beside the report. The student may read every field."""

    final: str = ""  # the grade, where it is not the report's score
    held: str = ""  # why the score is not final, where the report does not say so itself
    comments: tuple[Comment, ...] = ()
    rubric: tuple[RubricMark, ...] = ()
    scores: dict[str, float] = field(default_factory=dict)  # of the exercises that they changed
