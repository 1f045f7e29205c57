"""Picks the failure that is easiest to follow. Cases run in their written order, whatever it is."""

from collections.abc import Sequence
from typing import Any

from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.order import first_failure
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Runs
from grader.engine.model.record import replace


def size(case: Case) -> tuple[int, float]:
    """Measure how much there is to follow in a case."""
    return len(case.script) + len(case.answers), _magnitude(list(case.variables.values()))


def _magnitude(tagged: Any) -> float:
    if isinstance(tagged, list):
        return sum(1 + _magnitude(part) for part in tagged)
    return len(tagged) if isinstance(tagged, str) else abs(tagged or 0)


def smallest_failure(subject: Subject, check: Check, results: Sequence[Runs]) -> Failure | None:
    """Return the failure of the smallest case that failed, of those that were run."""
    pairs = sorted(zip(check.cases, results, strict=False), key=lambda pair: size(pair[0]))
    by_size = replace(check, cases=tuple(case for case, _ in pairs))
    return first_failure(subject, by_size, [runs for _, runs in pairs])
