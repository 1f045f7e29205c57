"""Compares the output of a function's checks, where one alone cannot tell a fact from a habit."""

from collections.abc import Sequence

from grader.engine.demands.demand import Tried
from grader.engine.model.key import Function
from grader.engine.model.record import replace
from grader.engine.run.verdict import Verdict


def passed_by_accident(function: Function, verdicts: Sequence[Verdict]) -> dict[int, Verdict]:
    """Return, by its index, a new verdict for each check that passed only on what all print.

    Only checks that passed are compared, so a mistake that one has found is not charged again. A
    public check is compared only with public ones, so that the kit gives it the same verdict.
    """
    if not any("shows" in check.demands for check in function.checks):
        return {}
    from grader.engine.demands.shows.demand import Shows  # large, and many courses have none

    passed = {
        index: (shows, [Tried(*pair) for pair in zip(check.cases, verdict.results, strict=False)])
        for index, (check, verdict) in enumerate(zip(function.checks, verdicts, strict=True))
        if not verdict.failure and (shows := Shows.of(check))
        if len(verdict.results) == len(check.cases)  # of a huge output, only a part is kept
    }
    results = {}
    for index, (shows, cases) in passed.items():
        others = [
            tried
            for other, (its_shows, its_cases) in passed.items()
            if other != index and its_shows.layout.templates == shows.layout.templates
            if function.checks[index].hidden or not function.checks[other].hidden
            for tried in its_cases
        ]
        is_due = shows.needs_contrast and others
        if is_due and (failure := shows.judge_beside(cases, others, function.label)):
            results[index] = replace(verdicts[index], failure=failure)
    return results
