"""The little of a report that the class's tables need, so that thousands fit in memory."""

from dataclasses import dataclass

from grader.engine.model.key import Key
from grader.engine.model.report import CheckResult, Report, Status
from grader.engine.run.scoring import ExerciseTotal, score
from grader.engine.text import wording
from grader.engine.text.findings import outline
from grader.engine.text.visible import shortened

MAX_MESSAGE_LENGTH = 240
MAX_CALL_LENGTH = 60
MAX_NOTES = 3


@dataclass(frozen=True, slots=True)
class ExerciseScore:
    """One exercise's result."""

    id: str
    status: Status
    score: float
    max_score: float
    pending: float = 0
    counted: bool = True
    group: str = ""


@dataclass(frozen=True, slots=True)
class Failure:
    """One failed check, in brief."""

    exercise: str
    function: str
    check: str
    cause: str
    message: str
    call: str = ""


@dataclass(frozen=True, slots=True)
class Scorecard:
    """A submission's automatic result, in brief."""

    score: float
    max_score: float
    pending: float
    parts: tuple[ExerciseScore, ...]
    failures: tuple[Failure, ...] = ()
    review: str = ""  # why points are pending
    notes: tuple[str, ...] = ()  # such as which of two files was graded
    unprotected: tuple[str, ...] = ()  # the protections that the sandbox lacked


def scorecard_of(report: Report, unprotected: tuple[str, ...]) -> Scorecard:
    """Reduce a report to its scorecard. `unprotected` is what the sandbox lacked."""
    plan = outline(report)
    parts = tuple(
        ExerciseScore(e.id, e.status, e.score, e.max_score, e.pending, e.counted, e.group)
        for e in report.exercises
    )
    failures = tuple(
        Failure(
            found.exercise.id,
            found.check.function,
            found.check.name,
            found.check.cause,
            shortened(wording.explanation(found.check), MAX_MESSAGE_LENGTH),
            shortened(found.check.evidence.call if found.check.evidence else "", MAX_CALL_LENGTH),
        )
        for found in plan.failures
    )
    review = ""
    if report.pending and plan.reviews:
        first = plan.reviews[0]
        review = wording.explanation(first.check)
        if all(found.exercise is first.exercise for found in plan.reviews):
            review = f"{wording.subject(first)}: {review}"
    notes = [note.message for note in report.notes if not note.location][:MAX_NOTES]
    return Scorecard(
        score=report.score,
        max_score=report.max_score,
        pending=report.pending,
        parts=parts,
        failures=failures,
        review=shortened(review, MAX_MESSAGE_LENGTH),
        notes=tuple(shortened(note, MAX_MESSAGE_LENGTH) for note in notes),
        unprotected=unprotected,
    )


def blank_report(key: Key) -> Report:
    """Return the report of a student who wrote nothing, which says what everything is worth."""
    unwritten = CheckResult("", "", "not_attempted")
    marked = [
        ExerciseTotal(exercise, tuple(unwritten for f in exercise.functions for _ in f.checks))
        for exercise in key.exercises
    ]
    return score(key, marked, (), ())
