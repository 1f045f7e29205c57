"""What a decision was made on, so that it is not applied to something else."""

from dataclasses import dataclass

from grader.batch.run.scorecard import Scorecard

LOST = "lost"  # in place of a fingerprint, where the record of it was damaged


@dataclass(frozen=True)
class Basis:
    """A student's code and results, as one run showed them to the staff."""

    code: str | None  # its fingerprint; release 1.0 kept none
    results: dict[str, str]  # by exercise, the points and the failed checks; empty if not graded


def basis_of(code: str | None, scorecard: Scorecard | None) -> Basis:
    """Return the basis for decisions made on this code and its scorecard."""
    if scorecard is None:
        return Basis(code, {})
    results = {}
    for part in scorecard.parts:
        failed = {f"{f.function} {f.check}" for f in scorecard.failures if f.exercise == part.id}
        results[part.id] = "; ".join([f"{part.score:g} {part.pending:g}", *sorted(failed)])
    return Basis(code, results)


def what_changed(then: Basis, now: Basis, exercise: str) -> str:
    """Say what has changed for a decision on an exercise, or on the whole. Empty if nothing."""
    if then.code == LOST:
        return "the record of the code that it was made on is damaged"
    # Any of the code counts, since an exercise may rest on any other part of it.
    if then.code not in (None, now.code):
        return "the code has changed since"
    if then.results and now.results:
        names = [exercise] if exercise else {*then.results, *now.results}
        if any(then.results.get(name) != now.results.get(name) for name in names):
            return "the automatic result has changed since"
    return ""
