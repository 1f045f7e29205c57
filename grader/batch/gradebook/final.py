"""Puts the automatic result and the staff's decisions together into the grade that counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.batch.download.handin import Person
from grader.batch.gradebook.basis import basis_of, what_changed
from grader.batch.gradebook.decided import disagreements, overrides_in_force, rubric_parts
from grader.batch.gradebook.overrides import Override
from grader.batch.run.scorecard import ExerciseScore, Scorecard
from grader.decisions.effect import Decided
from grader.engine.run.scoring import choice_key, totals
from grader.engine.text.wording import amount, points

GRADER_FAILED = "The grader failed"  # opens a problem whose details are for staff alone
Standing = Literal["graded", "needs_review", "not_graded", "excused"]
_CONFIRM = "Change or remove its row, or write today's date under `confirmed` to keep it."


@dataclass(frozen=True)
class Student:
    """All that is known of a student apart from the grader's verdict."""

    person: Person
    page: str  # the name of their files in the output, without the extension
    overrides: tuple[Override, ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    code: str = ""  # the fingerprint of what they handed in
    decided: Decided = field(default_factory=Decided)  # at the desk
    previous_page: str = ""  # those of their neighbours in the class list, which is a ring
    next_page: str = ""


@dataclass(frozen=True)
class FinalGrade:
    """The grade that counts for one student, or the reason why there is none."""

    student: Student
    scorecard: Scorecard | None  # the automatic result, untouched
    status: Standing
    score: float | None = None  # only where it is final
    by_exercise: dict[str, float] = field(default_factory=dict)  # only those that are final
    reason: str = ""  # why there is no score
    problem: str = ""  # why there is no scorecard
    overrides: tuple[Override, ...] = ()  # all that are in force: the file's and the desk's
    doubt: str = ""  # the part of the reason that is about the work, and not about decisions
    awaits_marks: bool = False  # nothing but the rubric is open

    @property
    def automatic(self) -> float | None:
        """The score before overrides; None while points are pending."""
        return self.scorecard.score if self.scorecard and not self.scorecard.pending else None

    @property
    def changed_scores(self) -> dict[str, float]:
        """The final scores of the exercises whose automatic ones the staff changed or settled."""
        parts = self.scorecard.parts if self.scorecard else ()
        final = self.by_exercise
        return {
            p.id: final[p.id]
            for p in parts
            if p.id in final and (p.pending or final[p.id] != p.score)
        }

    @property
    def notes(self) -> str:
        """All that staff should know, starting with why there is no score."""
        about_files = self.scorecard.notes if self.scorecard else ()
        notes = [note for note in (*self.student.notes, *about_files) if note not in self.reason]
        return " ".join([self.reason, *notes]).strip()


def final_grade(student: Student, scorecard: Scorecard | None, problem: str = "") -> FinalGrade:
    """Apply a student's overrides and decisions to their scorecard, if they have one.

    `problem` says why they have none.
    """
    decided = student.decided
    overrides = overrides_in_force(student.overrides, decided, scorecard)
    grade = FinalGrade(student, scorecard, "needs_review", problem=problem, overrides=overrides)
    if any(override.excused for override in overrides):
        return replace(grade, status="excused")
    if decided.holds:
        return replace(grade, reason=" ".join([problem, *decided.holds]).strip())
    if stale := [why for each in overrides if (why := staleness(each, student, scorecard))]:
        return _doubted(grade, problem, *dict.fromkeys(stale), _CONFIRM)
    if disputed := disagreements(student.overrides, decided):
        return _doubted(grade, *disputed)
    doubts = [*student.doubts, *(scorecard.doubts if scorecard else ())]
    parts = [_adjusted(part, overrides) for part in scorecard.parts] if scorecard else []
    if decided.accepted:
        doubts, parts = [], [replace(part, doubt="") for part in parts]
    by_hand = [_adjusted(part, overrides) for part in rubric_parts(decided)]
    settled = [part for part in parts if not (part.pending or part.doubt or doubts)]
    settled += [part for part in by_hand if not part.pending]
    grade = replace(grade, by_exercise={part.id: part.score for part in settled})
    whole = [override for override in overrides if not override.exercise]
    if any(override.score is not None for override in whole):
        return replace(grade, status="graded", score=_apply(0, whole))
    if scorecard is None:
        return replace(_doubted(grade, problem), status="not_graded")
    score, pending = scorecard.score, scorecard.pending
    if parts != list(scorecard.parts):
        total, pending = _totals(parts)
        score += total - _totals(scorecard.parts)[0]  # being rounded, the parts may not add up
    doubts += dict.fromkeys(part.doubt for part in parts if part.doubt)
    if pending:
        doubts.append(f"{amount(pending, 'point')} pending. {scorecard.review}".strip())
        doubts += ["It is tried again only with --retry."] * scorecard.out_of_time
    if doubts:
        return _doubted(grade, *doubts)
    if unmarked := [part.id for part in by_hand if part.id not in grade.by_exercise]:
        return replace(grade, reason=f"To mark by hand: {', '.join(unmarked)}.", awaits_marks=True)
    score += sum(part.score for part in by_hand)
    return replace(grade, status="graded", score=_apply(score, whole))


def staleness(override: Override, student: Student, scorecard: Scorecard | None) -> str:
    """Say why an override may no longer be meant. Empty if it stands.

    A deduction from the whole, which is often for lateness, always stands, as a comment does.
    """
    judges_code = override.score is not None or override.bonus
    if not override.made_on or not (judges_code or (override.exercise and override.deduction)):
        return ""
    change = what_changed(override.made_on, basis_of(student.code, scorecard), override.exercise)
    return change and f"There is an override on {override.exercise or 'the whole'}, but {change}."


def remarks(overrides: Sequence[Override]) -> list[str]:
    """Return a sentence for each override, fit for the student to read."""
    lines = []
    for each in overrides:
        actions = ["excused"] * each.excused
        actions += [] if each.score is None else [f"score set to {points(each.score)}"]
        actions += [f"{amount(each.bonus, 'point')} added"] * bool(each.bonus)
        actions += [f"{amount(each.deduction, 'point')} deducted"] * bool(each.deduction)
        opening = f"From the staff, on {each.exercise}" if each.exercise else "From the staff"
        done = f" {', '.join(actions)}." if actions else ""
        lines.append(f"{opening}:{done} {each.comment}".strip())
    return lines


def _doubted(grade: FinalGrade, *sentences: str) -> FinalGrade:
    doubt = " ".join(sentences).strip()
    return replace(grade, reason=doubt, doubt=doubt)


def _apply(automatic: float, overrides: Sequence[Override]) -> float:
    score = next((each.score for each in overrides if each.score is not None), automatic)
    change = sum(each.bonus - each.deduction for each in overrides)
    return max(0, round(score + change, 4))


def _adjusted(part: ExerciseScore, overrides: Sequence[Override]) -> ExerciseScore:
    own = [override for override in overrides if override.exercise == part.id]
    if not own:
        return part
    if any(override.score is not None for override in own):
        part = replace(part, pending=0, doubt="")
    return replace(part, score=_apply(part.score, own))


def _totals(parts: Sequence[ExerciseScore]) -> tuple[float, float]:
    """Return the score and the pending points. An override can change which choice counts."""
    score, pending = totals((choice_key(p.id, p.group), p.score, p.pending) for p in parts)
    return score, round(pending, 4)
