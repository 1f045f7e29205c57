"""The last word on a scripted check that could not be steered."""

from collections.abc import Sequence

from grader.engine.demands.demand import Failure
from grader.engine.model.key import Check
from grader.engine.model.problem import Problem
from grader.engine.run.verdict import Verdict


def settle(check: Check, verdict: Verdict, sampled: Sequence[tuple[Check, Verdict]]) -> Verdict:
    """Let what could not be steered stand or fall with the function's sampled checks."""
    if not verdict.unsteered:
        return verdict
    if not sampled:
        message = "The grader could not steer the way that this function draws random numbers."
        return Verdict(Failure(Problem("cannot be steered", message, undecided=True)))
    failures = [(other, v.failure) for other, v in sampled if v.failure]
    if not failures:
        return Verdict()
    showable = (failure for other, failure in failures if check.hidden or not other.hidden)
    message = "This check could not steer the function, and a hidden check of its odds failed."
    return Verdict(next(showable, Failure(Problem("the odds are wrong", message))))
