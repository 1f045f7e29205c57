"""The little of a report that the class's tables need, so that thousands fit in memory."""

from dataclasses import dataclass, field

from grader.batch.run.doubts import doubts_about_files, doubts_by_exercise
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Key
from grader.engine.model.report import OUT_OF_BUDGET, CheckResult, ExerciseResult, Report, Status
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
    doubt: str = ""  # why a person must look at the points that it lost
    lost: dict[str, float] = field(default_factory=dict)  # by each function that failed a check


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
    doubts: tuple[str, ...] = ()  # why the wrong file may have been handed in
    out_of_time: bool = False  # the submission used up its budget


def scorecard_of(
    key: Key, submission: Submission, report: Report, unprotected: tuple[str, ...]
) -> Scorecard:
    """Reduce a report to its scorecard. `unprotected` is what the sandbox lacked."""
    plan = outline(report)
    located = locate(key, submission)
    doubts = doubts_by_exercise(key, located, report)
    parts = tuple(
        ExerciseScore(
            e.id,
            e.status,
            e.score,
            e.max_score,
            e.pending,
            e.counted,
            e.group,
            doubts.get(e.id, ""),
            lost_points(e),
        )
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
        if sum(bool(each.pending) for each in report.exercises) == 1:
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
        out_of_time=any(c.cause == OUT_OF_BUDGET for e in report.exercises for c in e.checks),
        doubts=doubts_about_files(key, located, report),
    )


def lost_points(exercise: ExerciseResult) -> dict[str, float]:
    """Return the points of the failed checks, by function."""
    lost: dict[str, float] = {}
    for check in exercise.checks:
        if check.status == "failed":
            lost[check.function] = lost.get(check.function, 0) + check.max_score
    # Each check's points are rounded, so together they may be a little more than was lost.
    most = exercise.max_score - exercise.score - exercise.pending
    return {function: round(max(0, min(points, most)), 2) for function, points in lost.items()}


def full_marks(report: Report) -> float:
    """Return what the final grade is out of: the exercises and the rubric."""
    return round(report.max_score + sum(item.points for item in report.rubric), 2)


def blank_report(key: Key) -> Report:
    """Return the report of a student who wrote nothing, which says what everything is worth."""
    unwritten = CheckResult("", "", "not_attempted")
    marked = [
        ExerciseTotal(exercise, tuple(unwritten for f in exercise.functions for _ in f.checks))
        for exercise in key.exercises
    ]
    return score(key, marked, (), ())
