"""Turns the decisions made at the desk into overrides, so that one rule adds up every grade."""

from collections.abc import Sequence

from grader.batch.gradebook.overrides import Override
from grader.batch.run.scorecard import ExerciseScore, Scorecard
from grader.decisions.effect import Credit, Decided


def overrides_in_force(
    from_file: Sequence[Override], decided: Decided, scorecard: Scorecard | None
) -> tuple[Override, ...]:
    """Return the file's overrides, and after them the desk's."""
    overrides = list(from_file)
    if decided.excusal:
        overrides.append(Override(excused=True, comment=decided.excusal.comment))
    overrides += [Override(s.exercise, s.points, comment=s.comment) for s in decided.scores]
    scored = {each.exercise for each in overrides if each.score is not None}
    lost = {part.id: part.lost for part in scorecard.parts} if scorecard else {}
    for credit in _one_for_each_function(decided.credits):
        failing = lost.get(credit.exercise, {})
        if credit.function not in failing:  # the failure has gone in a regrade
            continue
        is_replaced = scored & {"", credit.exercise}
        back = 0 if is_replaced else min(credit.points, failing[credit.function])
        if back or credit.comment:
            overrides.append(Override(credit.exercise, bonus=back, comment=credit.comment))
    return tuple(overrides)


def rubric_parts(decided: Decided) -> list[ExerciseScore]:
    """Return the rubric's items as exercises, whose points are pending until they are marked."""
    return [
        ExerciseScore(item, "needs_review", 0, mark.max_score, pending=mark.max_score)
        if mark.score is None
        else ExerciseScore(item, "passed", mark.score, mark.max_score)
        for item, mark in decided.rubric.items()
    ]


def disagreements(from_file: Sequence[Override], decided: Decided) -> list[str]:
    """Say where a score in the file would cancel another that was given at the desk."""
    at_desk = {score.exercise: score.points for score in decided.scores}
    marked = {item: mark.score for item, mark in decided.rubric.items() if mark.score is not None}
    return [
        f"The overrides file and the desk each set the score for {row.exercise or 'the whole'};"
        " remove one."
        for row in from_file
        if row.score is not None
        if (at_desk | marked).get(row.exercise, row.score) != row.score
        or (not row.exercise and at_desk and "" not in at_desk)
    ]


def _one_for_each_function(credits: Sequence[Credit]) -> list[Credit]:
    """Keep the more generous of two rulings on one function, which only a merge can bring."""
    ascending = sorted(credits, key=lambda credit: (credit.points, credit.comment))
    best = {(credit.exercise, credit.function): credit for credit in ascending}
    return [best[key] for key in sorted(best)]
