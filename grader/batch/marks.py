"""Puts the automatic result and the staff's overrides together into the grade that counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.batch.handin import Person
from grader.batch.outcome import Outcome, Part
from grader.batch.overrides import Override
from grader.engine.text.wording import amount, points

Standing = Literal["graded", "needs_review", "not_graded", "excused"]


@dataclass(frozen=True)
class Case:
    """All that is known of a student apart from the grader's verdict."""

    person: Person
    page: str  # the name of their files in the output, without the extension
    overrides: tuple[Override, ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mark:
    case: Case
    outcome: Outcome | None  # the automatic result, untouched
    status: Standing
    score: float | None = None  # only where it is final
    by_exercise: dict[str, float] = field(default_factory=dict)  # only those that are final
    reason: str = ""  # why there is no score

    @property
    def automatic(self) -> float | None:
        return self.outcome.score if self.outcome and not self.outcome.pending else None

    @property
    def notes(self) -> str:
        about_files = self.outcome.notes if self.outcome else ()
        notes = [note for note in (*self.case.notes, *about_files) if note not in self.reason]
        return " ".join([self.reason, *notes]).strip()


def mark_of(case: Case, outcome: Outcome | None, problem: str = "") -> Mark:
    """`problem` says why there is no outcome."""
    if any(override.excused for override in case.overrides):
        return Mark(case, outcome, "excused")
    parts = [_adjusted(part, case.overrides) for part in outcome.parts] if outcome else []
    settled = {part.id: part.score for part in parts if not part.pending and not case.doubts}
    whole = [override for override in case.overrides if not override.exercise]
    if any(override.score is not None for override in whole):
        return Mark(case, outcome, "graded", _apply(0, whole), settled)
    if outcome is None:
        return Mark(case, None, "not_graded", reason=problem)
    score, pending = outcome.score, outcome.pending
    if parts != list(outcome.parts):
        total, pending = _totals(parts)
        score += total - _totals(outcome.parts)[0]  # the parts are rounded, so they may not add up
    reasons = list(case.doubts)
    if pending:
        reasons.append(f"{amount(pending, 'point')} pending. {outcome.review}".strip())
    if reasons:
        return Mark(case, outcome, "needs_review", None, settled, " ".join(reasons))
    return Mark(case, outcome, "graded", _apply(score, whole), settled)


def remarks(overrides: Sequence[Override]) -> list[str]:
    """A sentence for each override, fit for the student to read."""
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


def _apply(automatic: float, overrides: Sequence[Override]) -> float:
    score = next((each.score for each in overrides if each.score is not None), automatic)
    change = sum(each.bonus - each.deduction for each in overrides)
    return max(0, round(score + change, 4))


def _adjusted(part: Part, overrides: Sequence[Override]) -> Part:
    own = [override for override in overrides if override.exercise == part.id]
    if not own:
        return part
    decided = any(override.score is not None for override in own)
    return replace(part, score=_apply(part.score, own), pending=0 if decided else part.pending)


def _totals(parts: Sequence[Part]) -> tuple[float, float]:
    """The score and the pending points. An override can change which choice is the better."""
    choices = defaultdict(list)
    for part in parts:
        choices[part.group, "" if part.group else part.id].append(part)
    score = sum(max(part.score for part in rivals) for rivals in choices.values())
    best = sum(max(part.score + part.pending for part in rivals) for rivals in choices.values())
    return score, round(best - score, 4)
