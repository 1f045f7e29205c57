"""Verdicts into points: exact fractions throughout, each figure rounded once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.engine.key import Exercise, Key
from grader.engine.record import record
from grader.engine.report import CheckResult, ExerciseResult, Note, Report


@record
class Marked:
    """An exercise and the result of each of its checks, in order."""

    exercise: Exercise
    results: tuple[CheckResult, ...]

    @property
    def worth(self) -> list[Fraction]:
        return [Fraction(c.points) for function in self.exercise.functions for c in function.checks]

    def points(self, status: str) -> Fraction:
        pairs = zip(self.worth, self.results, strict=True)
        return _total(points for points, result in pairs if result.status == status)


def score(
    key: Key, marked: Sequence[Marked], notes: Sequence[Note], protections: Sequence[str]
) -> Report:
    groups: dict[str, list[Marked]] = {}
    for item in marked:
        groups.setdefault(item.exercise.group or f"/{item.exercise.id}", []).append(item)
    counted = [max(group, key=_standing) for group in groups.values()]
    # Points under review matter only as far as they could raise their group's best score.
    pending = _total(
        max(item.points("passed") + item.points("needs_review") for item in group)
        - best.points("passed")
        for group, best in zip(groups.values(), counted, strict=True)
    )
    extras = [item for item in counted if item.exercise.extra_credit]
    required = [item for item in counted if not item.exercise.extra_credit]
    return Report(
        assignment=key.id,
        title=key.title,
        seed=key.seed,
        score=_round(_total(item.points("passed") for item in counted)),
        max_score=_round(_total(points for item in required for points in item.worth)),
        extra_credit=_round(_total(item.points("passed") for item in extras)),
        pending=max(_round(pending), 0.01) if pending else 0,
        exercises=tuple(_result(item, any(item is best for best in counted)) for item in marked),
        notes=tuple(notes),
        protections=tuple(protections),
    )


def _standing(item: Marked) -> tuple[Fraction, Fraction]:
    return item.points("passed"), -item.points("not_attempted")


def _result(item: Marked, counted: bool) -> ExerciseResult:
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
    """To hundredths, with halves going up."""
    hundredths = (points.numerator * 200 + points.denominator) // (2 * points.denominator)
    return hundredths / 100 if hundredths % 100 else hundredths // 100
