"""Every kind of decision. A `subject` names the question, to which only one answer can stand.

`code` is the fingerprint of the work that the decision was made on. It counts for no other.
"""

from dataclasses import dataclass, field
from typing import Literal

Subject = tuple[str, ...]


@dataclass(frozen=True)
class Score:
    """Replaces the automatic score of an exercise, or the whole grade where none is named."""

    student: str
    code: str
    points: float
    exercise: str = ""
    comment: str = ""

    @property
    def subject(self) -> Subject:
        """One for each student and exercise."""
        return "score", self.student, self.exercise


@dataclass(frozen=True)
class Excusal:
    """Excuses a student, whatever they hand in."""

    student: str
    comment: str = ""

    @property
    def subject(self) -> Subject:
        """One for each student."""
        return "excusal", self.student


@dataclass(frozen=True)
class Acceptance:
    """Lets the automatic result stand, though it is a zero or the files were in doubt."""

    student: str
    code: str

    @property
    def subject(self) -> Subject:
        """One for each student."""
        return "acceptance", self.student


@dataclass(frozen=True)
class Choice:
    """Says which of several copies to grade. `code` is the fingerprint of all of them."""

    student: str
    code: str
    wanted: str  # the name that the spec asks for
    file: str
    passed_over: tuple[str, ...]

    @property
    def subject(self) -> Subject:
        """One for each student and wanted file."""
        return "choice", self.student, self.wanted


@dataclass(frozen=True)
class Reason:
    """A reusable comment on a rubric item, and what it costs everyone who is given it."""

    id: str
    item: str
    text: str
    points_off: float = 0

    @property
    def subject(self) -> Subject:
        """One for each reason."""
        return "reason", self.id


@dataclass(frozen=True)
class ItemMark:
    """Marks a rubric item: its full points less the `reasons`, or else `points` of `out_of`."""

    student: str
    code: str
    item: str
    reasons: tuple[str, ...] = ()
    points: float | None = None
    out_of: float = 0

    @property
    def subject(self) -> Subject:
        """One for each student and item."""
        return "mark", self.student, self.item


@dataclass(frozen=True)
class Remark:
    """A comment for the student on one line, or on the whole work where no file is named."""

    id: str
    student: str
    code: str
    text: str
    file: str = ""
    line: int = 0

    @property
    def subject(self) -> Subject:
        """One for each comment."""
        return "comment", self.student, self.id


@dataclass(frozen=True)
class Ruling:
    """Gives points back, and a comment, to those who made one mistake in one function."""

    mistake: str
    exercise: str
    function: str
    points: float
    comment: str = ""
    students: dict[str, str] = field(default_factory=dict)  # each with their code
    left_out: dict[str, str] = field(default_factory=dict)  # so that it is not offered again

    @property
    def subject(self) -> Subject:
        """One for each mistake."""
        return "ruling", self.mistake


@dataclass(frozen=True)
class Partnership:
    """Gives a student the grade and the feedback of the partner whose work is graded."""

    student: str
    graded_with: str

    @property
    def subject(self) -> Subject:
        """One for each student."""
        return "partnership", self.student


@dataclass(frozen=True)
class PairFinding:
    """What a person made of two alike submissions. It moves no score, and no student sees it."""

    students: dict[str, str]  # the two, each with their code
    finding: Literal["cleared", "referred"]
    note: str = ""

    @property
    def subject(self) -> Subject:
        """One for each pair."""
        return "pair", *sorted(self.students)


@dataclass(frozen=True)
class Split:
    """Shares the work out: for each TA, some students, or some exercises and rubric items."""

    divided: Literal["students", "exercises"]
    shares: dict[str, tuple[str, ...]]

    @property
    def subject(self) -> Subject:
        """One for the class."""
        return ("split",)


Personal = Score | Acceptance | Choice | ItemMark | Remark | Excusal | Partnership
Decision = Personal | Reason | Ruling | PairFinding | Split

KINDS: dict[str, type[Decision]] = {
    "score": Score,
    "excusal": Excusal,
    "acceptance": Acceptance,
    "choice": Choice,
    "reason": Reason,
    "mark": ItemMark,
    "comment": Remark,
    "ruling": Ruling,
    "partnership": Partnership,
    "pair": PairFinding,
    "split": Split,
}
