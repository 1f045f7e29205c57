"""Verdicts into points: exact fractions throughout, each figure rounded once."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeVar, cast

from grader.engine.model.key import Exercise, Key
from grader.engine.model.record import record, replace
from grader.engine.model.report import CheckResult, ExerciseResult, Note, Report

Points = TypeVar("Points", Fraction, float)


@record
class ExerciseTotal:
    """An exercise and the result of each of its checks, in order."""

    exercise: Exercise
    results: tuple[CheckResult, ...]

    @cached_property
    def worth(self) -> list[Fraction]:
        """The points of each check."""
        return [Fraction(c.points) for function in self.exercise.functions for c in function.checks]

    def points(self, status: str) -> Fraction:
        """Add up the points of the checks that have this status."""
        pairs = zip(self.worth, self.results, strict=True)
        return _total(points for points, result in pairs if result.status == status)


def choice_key(exercise_id: str, group: str) -> str:
    """Return a name that the exercises of one choose-one group share, and no others."""
    return group or f"/{exercise_id}"


def totals(exercises: Iterable[tuple[str, Points, Points]]) -> tuple[Points, Points]:
    """Add up (choice key, score, pending) of each exercise, into a score and pending points.

    Of a choose-one group the best exercise counts, and pending points matter only as far as they
    could raise the group's score.
    """
    best: dict[str, Points] = {}
    reachable: dict[str, Points] = {}
    for choice, earned, pending in exercises:
        best[choice] = max(earned, best.get(choice, earned))
        reachable[choice] = max(earned + pending, reachable.get(choice, earned))
    earned_in_all = cast(Points, sum(best.values()))
    return earned_in_all, cast(Points, sum(reachable.values())) - earned_in_all


def score(
    key: Key, graded: Sequence[ExerciseTotal], notes: Sequence[Note], protections: Sequence[str]
) -> Report:
    """Make the report from the results of the exercises."""
    groups: dict[str, list[ExerciseTotal]] = {}
    for item in graded:
        groups.setdefault(choice_key(item.exercise.id, item.exercise.group), []).append(item)
    earned, pending = totals(
        (choice, item.points("passed"), item.points("needs_review"))
        for choice, group in groups.items()
        for item in group
    )
    counted = [max(group, key=_standing) for group in groups.values()]
    extras = [item for item in counted if item.exercise.extra_credit]
    required = [item for item in counted if not item.exercise.extra_credit]
    return Report(
        assignment=key.id,
        title=key.title,
        seed=key.seed,
        score=_round(earned),
        max_score=_round(_total(points for item in required for points in item.worth)),
        extra_credit=_round(_total(item.points("passed") for item in extras)),
        pending=max(_round(pending), 0.01) if pending else 0,
        exercises=tuple(_result(item, any(item is best for best in counted)) for item in graded),
        notes=tuple(notes),
        protections=tuple(protections),
        rubric=key.rubric,
    )


def _standing(item: ExerciseTotal) -> tuple[Fraction, Fraction]:
    """Rank a choice by its score, and then by how much of it was attempted."""
    return item.points("passed"), -item.points("not_attempted")


def _result(item: ExerciseTotal, counted: bool) -> ExerciseResult:
    checks = tuple(
        replace(
            result, score=_round(points * (result.status == "passed")), max_score=_round(points)
        )
        for points, result in zip(item.worth, item.results, strict=True)
    )
    return ExerciseResult(
        id=item.exercise.id,
        title=item.exercise.title,
        score=_round(item.points("passed")),
        max_score=_round(_total(item.worth)),
        checks=checks,
        counted=counted,
        extra_credit=item.exercise.extra_credit,
        group=item.exercise.group,
        pending=_round(item.points("needs_review")),
    )


def _total(points: Iterable[Fraction]) -> Fraction:
    return sum(points, Fraction())


def _round(points: Fraction) -> float:
    """Round to hundredths, with halves going up."""
    hundredths = (points.numerator * 200 + points.denominator) // (2 * points.denominator)
    return hundredths / 100 if hundredths % 100 else hundredths // 100
