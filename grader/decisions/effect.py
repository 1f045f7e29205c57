"""What the decisions come to for one student, given the code that they have handed in now."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from grader.decisions.kinds import (
    Acceptance,
    Choice,
    Decision,
    Excusal,
    ItemMark,
    Reason,
    Remark,
    Ruling,
    Score,
)
from grader.decisions.ledger import Ledger
from grader.decisions.partners import graded_with
from grader.engine.model.report import RubricItem
from grader.render.staff_notes import Comment, RubricMark

STALE = "A decision was made on other code than this; settle it in `grader review`."
CONFLICT = "Two decisions conflict; settle them in `grader review`."
RING = "Partners name each other as the one to grade; settle it in `grader review`."

Kind = TypeVar("Kind", bound=Decision)
OnGradedCode = Score | Acceptance | ItemMark | Remark


@dataclass(frozen=True)
class Credit:
    """One student's part in a ruling."""

    exercise: str
    function: str
    points: float
    comment: str


@dataclass(frozen=True)
class Decided:
    """All that the staff have decided about one student."""

    code: str = ""  # what a decision on the graded code is tied to
    choices: tuple[Choice, ...] = ()
    partner: str = ""  # whose work is graded in this student's place
    excusal: Excusal | None = None
    scores: tuple[Score, ...] = ()
    accepted: bool = False
    credits: tuple[Credit, ...] = ()
    rubric: dict[str, RubricMark] = field(default_factory=dict)  # by item
    comments: tuple[Comment, ...] = ()
    holds: tuple[str, ...] = ()  # why no grade can be given until a person has looked


class Effects:
    """The ledger as it is now, indexed by student."""

    def __init__(self, ledger: Ledger, rubric: Sequence[RubricItem]) -> None:
        self._ledger = ledger
        self._rubric = rubric
        self.partners = graded_with(ledger)
        self._credits: dict[tuple[str, str], list[Credit]] = defaultdict(list)
        for ruling in ledger.every(Ruling):
            credit = Credit(ruling.exercise, ruling.function, ruling.points, ruling.comment)
            for student_and_code in ruling.students.items():
                self._credits[student_and_code].append(credit)
        self._disputed = {
            student
            for sides in ledger.conflicts.values()
            for side in sides
            for student in self._at_stake(side.decision)
        }

    def decided(self, student: str, handed_in: str) -> Decided:
        """Gather the decisions that hold for a student, given the fingerprint of their files.

        Someone who has a partner's grade has the partner's files, and the decisions on them.
        """
        partner = self.partners.get(student, "")
        author = partner or student
        made = list(self._ledger.about(author))
        choices = self.choices(author, handed_in)
        code = _graded_code(handed_in, choices)
        current = [each for each in made if isinstance(each, OnGradedCode) and each.code == code]
        marks = {mark.item: mark for mark in _only(ItemMark, current)}
        remarks = sorted(_only(Remark, current), key=lambda each: (each.file, each.line, each.id))
        holds = [CONFLICT] if {student, author} & self._disputed else []
        if student in self.partners and not partner:
            holds.append(RING)
        # A stale mark leaves its item pending, and a stale acceptance leaves the doubts in force.
        if any(score.code != code for score in _only(Score, made)):
            holds.append(STALE)
        return Decided(
            code=code,
            choices=choices,
            partner=partner,
            excusal=next(iter(_only(Excusal, self._ledger.about(student))), None),
            scores=tuple(sorted(_only(Score, current), key=lambda score: score.exercise)),
            accepted=bool(_only(Acceptance, current)),
            credits=tuple(self._credits.get((author, code), ())),
            rubric={item.id: self._marked(item, marks.get(item.id)) for item in self._rubric},
            comments=tuple(Comment(each.text, each.file, each.line) for each in remarks),
            holds=tuple(holds),
        )

    def choices(self, student: str, handed_in: str) -> tuple[Choice, ...]:
        """Return the choices between copies that were made on these very files."""
        made = _only(Choice, self._ledger.about(student))
        return tuple(sorted((c for c in made if c.code == handed_in), key=lambda c: c.file))

    def needing_no_work(self) -> set[str]:
        """Name those who get a grade, or an excusal, even if they have handed in nothing."""
        scored = {score.student for score in self._ledger.every(Score) if not score.code}
        excused = {excusal.student for excusal in self._ledger.every(Excusal)}
        return {*scored, *excused, *self.partners}

    def stale(self, student: str, code: str) -> list[OnGradedCode]:
        """List the student's decisions that were made on other code, and so do not count."""
        made = self._ledger.about(student)
        return [each for each in made if isinstance(each, OnGradedCode) and each.code != code]

    def _marked(self, item: RubricItem, mark: ItemMark | None) -> RubricMark:
        if mark is None:
            return RubricMark(item.title, None, item.points)
        found = [self._ledger.standing(("reason", name)) for name in mark.reasons]
        reasons = _only(Reason, found)
        if mark.points is None:
            score = max(0, item.points - sum(reason.points_off for reason in reasons))
            lines = [_with_cost(reason) for reason in reasons]
        else:  # in proportion, should the item be worth more or less by now
            score = item.points * min(1, mark.points / mark.out_of) if mark.out_of else item.points
            lines = [reason.text for reason in reasons]
        return RubricMark(item.title, round(score, 2), item.points, "\n".join(lines))

    def _at_stake(self, decision: Decision) -> list[str]:
        """Name those whose grade depends on which side of a conflict wins."""
        if isinstance(decision, Ruling):
            return list(decision.students)
        if isinstance(decision, Reason):
            return [m.student for m in self._ledger.every(ItemMark) if decision.id in m.reasons]
        return [decision.student] if hasattr(decision, "student") else []


def _graded_code(handed_in: str, choices: Sequence[Choice]) -> str:
    """Tell one copy from another, so that the marks on one do not pass to the other."""
    if not choices:
        return handed_in
    chosen = ascii((handed_in, [choice.file for choice in choices]))
    return hashlib.sha256(chosen.encode()).hexdigest()[: len(handed_in)]


def _only(kind: type[Kind], decisions: Iterable[Decision | None]) -> list[Kind]:
    return [each for each in decisions if isinstance(each, kind)]


def _with_cost(reason: Reason) -> str:
    return f"{reason.text} (-{reason.points_off:g})" if reason.points_off else reason.text
