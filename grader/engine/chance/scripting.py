"""Gives the verdict on a check whose cases script their dice or chances."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.chance.steering import Findings, mirrored, plain_steering, probe
from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.returns import Returns
from grader.engine.demands.same_value import same
from grader.engine.model.draws import FLOAT, DrawType
from grader.engine.model.key import Chance, Check
from grader.engine.model.problem import Problem
from grader.engine.model.values import decode, show
from grader.engine.run.attempt import attempt, explained
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict


class Scripter:
    """Steers one function's draws. What a probe found is kept for its later checks."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._probed: list[tuple[Chance, Findings]] = []

    def verdict(self, session: Session, check: Check, chance: Chance) -> Verdict:
        """Try the plain tape, and then whatever tapes probing suggests."""
        subject, plain = self._subject, plain_steering(chance)
        first = attempt(session, subject, check, plain.tape)
        if not first.failure and (chance.kind == "chances" or _rolls_plainly(first, chance)):
            return first
        if first.failure and _fails_whatever_is_drawn(first.failure):
            return first
        if chance.probe:
            findings = self._findings(session, check, chance)
        else:
            findings = Findings((mirrored(plain),), reveals_nothing=_draws_simply(first, chance))
        if findings.unfair:
            return replace(first, failure=Failure(findings.unfair))
        if not first.failure:
            return first
        for steering in findings.steerings:
            verdict = attempt(session, subject, check, steering.tape)
            if not verdict.failure:
                return verdict
            exact = steering.exact and all(steering.accounts_for(r[0]) for r in verdict.results)
            if exact or _results_confirm(check, verdict):
                return explained(verdict, session, subject, check, steering.tape)
        if findings.reveals_nothing:
            return explained(first, session, subject, check, plain.tape)
        return replace(first, unsteered=True)

    def _findings(self, session: Session, check: Check, chance: Chance) -> Findings:
        for known, findings in self._probed:
            if known == chance:
                return findings
        self._probed.append((chance, probe(session, check, chance, self._subject.alpha)))
        return self._probed[-1][1]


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
    # The function is wrong. With ordinary dice, the scripted run is the clearer way to show it.
    if check.chance and _rolls_plainly(verdict, check.chance):
        return Verdict(verdict.failure)
    showable = (failure for other, failure in failures if check.hidden or not other.hidden)
    message = "This check could not steer the function, and a hidden check of its odds failed."
    return Verdict(next(showable, Failure(Problem("the odds are wrong", message))))


def _types_drawn(verdict: Verdict) -> set[DrawType]:
    return {each for runs in verdict.results for each in runs[0].drawn.counts}


def _rolls_plainly(verdict: Verdict, chance: Chance) -> bool:
    """Say whether every draw was a choice among as many values as a die has faces."""
    numeric = {each for each in _types_drawn(verdict) if each.kind != "word"}
    return numeric == {DrawType("index", len(chance.outcomes))}


def _draws_simply(verdict: Verdict, chance: Chance) -> bool:
    """Say whether all draws were of one type that the plain tape or its mirror image steers."""
    if any(runs[0].drawn.foreign for runs in verdict.results):
        return False
    n, types = len(chance.outcomes), _types_drawn(verdict)
    return len(types) < 2 and types <= {DrawType("index", n), DrawType("word", n), FLOAT}


def _fails_whatever_is_drawn(failure: Failure) -> bool:
    # Unexpected dice can make correct code ask again, but never crash or run on.
    seen = failure.seen
    return failure.problem.undecided or bool(seen and not seen.finished and seen.stop != "input")


def _results_confirm(check: Check, verdict: Verdict) -> bool:
    """Say whether the script has surely taken: it gave many different results, all right."""
    expected = [decode(case.result) for case in check.cases]
    returned = [runs[0].value for runs in verdict.results]
    tolerance = (Returns.of(check) or Returns(False)).tolerance
    return len(set(map(show, expected))) > 3 and same(expected, returned, tolerance)
