"""Tries many steerings on a few short cases, to find those that deserve a full run."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import perm

from grader.engine.chance.sites import lacks_outcomes
from grader.engine.chance.tapes import run_rounds, tape_for
from grader.engine.demands.demand import Subject
from grader.engine.model.draws import Steering
from grader.engine.model.key import Case, Check
from grader.engine.model.record import record
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict

CASES_EACH, MOST_CASES = 3, 8
MOST_RELABELLINGS = 1500
Sample = tuple[Check, Case]
Places = dict[str, int]  # where each outcome lies in the program's own list


@record
class Screened:
    """A steering, and its verdict on each of the screen's cases."""

    steering: Steering
    verdicts: tuple[Verdict, ...]

    @property
    def score(self) -> tuple[int, int, int]:
        """The cases that it got right; then how well it suits the draws, to break a tie."""
        runs = [(each.passed, each.results[0][0].drawn) for each in self.verdicts if each.results]
        right = [drawn for passed, drawn in runs if passed and drawn.used]
        lacking = sum(any(map(lacks_outcomes, drawn.sites)) for drawn in right)
        steered = [site for _, drawn in runs for site in drawn.sites if site.way != "free"]
        return len(right), -lacking, bool(steered) and all(site.is_plain for site in steered)


@record
class Screen:
    """Short cases from all of a function's scripted checks."""

    session: Session
    subject: Subject
    samples: tuple[Sample, ...]

    def try_out(self, steerings: Sequence[Steering]) -> list[Screened]:
        """Run every steering on every case."""
        columns = []
        for check in {check.name: check for check, _ in self.samples}.values():
            cases = [case for each, case in self.samples if each is check]
            verdicts = self._run(check, [(c, s) for c in cases for s in steerings])
            columns += [
                verdicts[n : n + len(steerings)] for n in range(0, len(verdicts), len(steerings))
            ]
        return [
            Screened(s, row) for s, row in zip(steerings, zip(*columns, strict=True), strict=True)
        ]

    def relabellings(self, names: Sequence[str]) -> list[Steering] | None:
        """Find the orders of `names` that make the most cases right; None if there are too many.

        Each case settles the places of the outcomes that it adds, so few orders need to be run.
        """
        kept: list[Places] = [{}]
        left, waiting = MOST_RELABELLINGS, list(self.samples)
        while waiting:
            check, case = min(waiting, key=lambda sample: len(_new(sample[1], names, kept[0])))
            waiting.remove((check, case))
            new = _new(case, names, kept[0])
            left -= len(kept) * perm(len(names) - len(kept[0]), len(new))
            if left < 0:
                return None
            grown = [
                places | dict(zip(new, chosen, strict=True))
                for places in kept
                for chosen in permutations(set(range(len(names))) - set(places.values()), len(new))
            ]
            verdicts = self._run(check, [(case, _ordered(names, places)) for places in grown])
            right = [p for p, verdict in zip(grown, verdicts, strict=True) if verdict.passed]
            kept = right or kept
        return [_ordered(names, places) for places in kept]

    def _run(self, check: Check, pairs: Sequence[tuple[Case, Steering]]) -> list[Verdict]:
        rounds = [[(case, tape_for(case, steering))] for case, steering in pairs]
        return run_rounds(self.session, self.subject, check, rounds)


def choose_samples(checks: Sequence[Check], verdicts: Mapping[str, Verdict]) -> tuple[Sample, ...]:
    """Pick the cases that failed under the natural steering, and the shortest of the rest."""
    failed: list[Sample] = []
    others: list[Sample] = []
    for check in checks:
        failure = verdicts[check.name].failure
        scripted = sorted((c for c in check.cases if c.script), key=lambda case: len(case.script))
        failed += [(check, case) for case in scripted if failure and case is failure.case]
        rest = [case for case in scripted if not failure or case is not failure.case]
        # Of many cases, the shortest are alike and tell little, so every few are taken.
        others += [(check, case) for case in rest[:: max(1, len(rest) // 6)][: CASES_EACH * 2]]
    others.sort(key=lambda sample: len(sample[1].script))
    chosen = [*failed[: MOST_CASES // 2], *others][:MOST_CASES]
    return tuple(sample for check in checks for sample in chosen if sample[0] is check)


def _new(case: Case, names: Sequence[str], places: Places) -> list[str]:
    return [name for name in dict.fromkeys(case.script) if name in names and name not in places]


def _ordered(names: Sequence[str], places: Places) -> Steering:
    """Put the outcomes in their places, and the others in the gaps."""
    at = {place: name for name, place in places.items()}
    others = iter(name for name in names if name not in places)
    return Steering(order=tuple(at[n] if n in at else next(others) for n in range(len(names))))
