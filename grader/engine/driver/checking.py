"""Takes one function through its checks. Every loop over runs starts here."""

from dataclasses import replace

from grader.engine.driver.bench import Bench
from grader.engine.driver.dealing import judge_estimate
from grader.engine.driver.steering import Findings, Steering, mirrored, plain_steering, probe
from grader.engine.judge.cases import Failure, Subject, first_failure
from grader.engine.judge.facts import FactReader
from grader.engine.judge.returned import same
from grader.engine.judge.source import judge_source
from grader.engine.model.key import Chance, Check
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.requests import Runs
from grader.engine.model.values import decode, show

AGAIN = (
    " It is right the first time that it is called, but not when it is called again."
    " Does it keep a value from one call to the next, in a global variable or a default argument?"
)


@record
class Verdict:
    failure: Failure | None = None
    unsteered: bool = False  # the script did not take, so the failure proves nothing by itself
    results: tuple[Runs, ...] = ()

    @property
    def timed_out(self) -> bool:
        seen = self.failure and self.failure.seen
        return bool(seen and seen.stop == "time")

    @property
    def printed(self) -> bool:
        return any(runs[0].output.strip() for runs in self.results)

    @property
    def signatures(self) -> set[str]:
        return {s for runs in self.results for s in runs[0].draws if not s.endswith("words")}

    def rolls_plainly(self, chance: Chance) -> bool:
        """Whether every draw was a choice among as many values as a die has faces."""
        return self.signatures == {str(len(chance.outcomes))}

    def draws_simply(self, chance: Chance) -> bool:
        """Whether all draws were of one kind that the plain script or its mirror image steers."""
        n = len(chance.outcomes)
        kinds = {signature for runs in self.results for signature in runs[0].draws}
        if any(runs[0].foreign for runs in self.results):
            return False
        return len(kinds) < 2 and kinds <= {str(n), "float", f"{n} words"}

    def facts_shown(self, check: Check) -> frozenset[str]:
        if not check.shows:
            return frozenset()
        return FactReader(check.shows, check.cases, [r[0] for r in self.results]).names_shown()


class Driver:
    """Remembers, from one check to the next, how the function draws and whether it hangs."""

    def __init__(self, bench: Bench, subject: Subject) -> None:
        self._bench = bench
        self._subject = subject
        self._probed: list[tuple[Chance, Findings]] = []

    def verdict(self, check: Check) -> Verdict:
        subject = self._subject
        if problem := judge_source(check, subject.function, subject.survey):
            return Verdict(Failure(problem))
        if not check.cases:
            return Verdict()
        if check.estimate:
            verdict = Verdict(judge_estimate(self._bench, subject, check, check.estimate))
        elif check.chance:
            verdict = self._scripted(check, check.chance)
        else:
            verdict = self._explained(check, plain_steering(None))
        if verdict.timed_out:
            self._bench = replace(self._bench, impatient=True)
        return verdict

    def _attempt(self, check: Check, steering: Steering) -> Verdict:
        results = self._bench.observe(check, steering.tape)
        return Verdict(first_failure(self._subject, check, results), results=tuple(results))

    def _explained(self, check: Check, steering: Steering, tried: Verdict | None = None) -> Verdict:
        """A case that is right by itself, and wrong after others, would baffle: say why."""
        verdict = tried or self._attempt(check, steering)
        failure = verdict.failure
        if not failure or not failure.case or not failure.seen or failure.case is check.cases[0]:
            return verdict
        if check.sample or not failure.seen.finished or "show" in failure.problem.cause:
            return verdict
        alone = replace(check, cases=(failure.case,), players=None)
        if check.players is not None or self._attempt(alone, steering).failure:
            return verdict
        problem = replace(failure.problem, message=failure.problem.message + AGAIN)
        return replace(verdict, failure=replace(failure, problem=problem))

    def _scripted(self, check: Check, chance: Chance) -> Verdict:
        plain = plain_steering(chance)
        first = self._attempt(check, plain)
        if not first.failure and (chance.kind == "chances" or first.rolls_plainly(chance)):
            return first
        if first.failure and _fails_whatever_is_drawn(first.failure):
            return first
        if chance.probe:
            findings = self._findings(check, chance)
        else:
            findings = Findings((mirrored(plain),), reveals_nothing=first.draws_simply(chance))
        if findings.unfair:
            return replace(first, failure=Failure(findings.unfair))
        if not first.failure:
            return first
        for steering in findings.steerings:
            verdict = self._attempt(check, steering)
            if not verdict.failure:
                return verdict
            exact = steering.exact and all(steering.accounts_for(r[0]) for r in verdict.results)
            if exact or _results_confirm(check, verdict):
                return self._explained(check, steering, verdict)
        if findings.reveals_nothing:
            return self._explained(check, plain, first)
        return replace(first, unsteered=True)

    def _findings(self, check: Check, chance: Chance) -> Findings:
        for known, findings in self._probed:
            if known == chance:
                return findings
        self._probed.append((chance, probe(self._bench, check, chance, self._subject.alarm)))
        return self._probed[-1][1]


def _fails_whatever_is_drawn(failure: Failure) -> bool:
    """Unexpected dice can make correct code ask again, but never crash or run on."""
    seen = failure.seen
    return failure.problem.undecided or bool(seen and not seen.finished and seen.stop != "input")


def _results_confirm(check: Check, verdict: Verdict) -> bool:
    """A script has surely taken if it gave many different results, and all of them right."""
    expected = [decode(case.expected.value) for case in check.cases]
    returned = [runs[0].value for runs in verdict.results]
    return len(set(map(show, expected))) > 3 and same(expected, returned, check.tolerance)


def settle(check: Check, verdict: Verdict, sampled: list[tuple[Check, Verdict]]) -> Verdict:
    """What cannot be steered stands or falls with the function's sampled checks."""
    if not verdict.unsteered:
        return verdict
    if not sampled:
        message = "The grader could not steer the way that this function draws random numbers."
        return Verdict(Failure(Problem("cannot be steered", message, undecided=True)))
    failures = [(other, v.failure) for other, v in sampled if v.failure]
    if not failures:
        return Verdict()
    # The function is wrong. With ordinary dice, the scripted run is the clearer way to show it.
    if check.chance and verdict.rolls_plainly(check.chance):
        return Verdict(verdict.failure)
    showable = (failure for other, failure in failures if check.hidden or not other.hidden)
    message = "This check could not steer the function, and a hidden check of its odds failed."
    return Verdict(next(showable, Failure(Problem("the odds are wrong", message))))
