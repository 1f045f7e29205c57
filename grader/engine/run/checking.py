"""Takes one function through its checks."""

from dataclasses import replace

from grader.engine.chance.cards.dealing import judge_deals
from grader.engine.chance.estimating import judge_estimate
from grader.engine.chance.exploring import judge_exactly
from grader.engine.chance.scripting import scripted_verdicts
from grader.engine.demands.deals import Deals
from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.order import demands_of
from grader.engine.demands.sample import Sample
from grader.engine.model.key import Check
from grader.engine.run.attempt import attempt, explained
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict


class Checker:
    """Gives verdicts, and remembers between checks how the function draws."""

    def __init__(self, session: Session, subject: Subject) -> None:
        self._session = session
        self._subject = subject
        self._scripted: dict[str, Verdict] = {}

    def verdict(self, check: Check) -> Verdict:
        """Run the check, and judge it."""
        session, subject = self._session, self._subject
        for demand in demands_of(check):
            if problem := demand.judge_source(subject):
                return Verdict(Failure(problem))
        if not check.cases:
            return Verdict()
        if deals := Deals.of(check):
            verdict = Verdict(judge_deals(session, subject, check, deals))
        elif estimate := Estimate.of(check):
            verdict = Verdict(judge_estimate(session, subject, check, estimate))
        elif check.chance:
            verdict = self._scripted_verdict(check)
        else:
            verdict = explained(attempt(session, subject, check), session, subject, check)
        if not verdict.failure and (sample := Sample.of(check)):
            verdict = replace(verdict, failure=judge_exactly(session, subject, check, sample))
        return verdict

    def _scripted_verdict(self, check: Check) -> Verdict:
        """Judge the check together with the function's others that script the same kind."""
        session, subject = self._session, self._subject
        if not any(check is each for each in subject.function.checks):
            return scripted_verdicts(session, subject, [check])[check.name]
        if check.name not in self._scripted:
            kind = check.chance and check.chance.kind
            alike = [c for c in subject.function.checks if c.chance and c.chance.kind == kind]
            self._scripted |= scripted_verdicts(session, subject, alike)
        return self._scripted[check.name]
