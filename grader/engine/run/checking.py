"""Takes one function through its checks."""

from grader.engine.chance.dealing import judge_estimate
from grader.engine.chance.scripting import Scripter
from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.order import demands_of
from grader.engine.model.key import Check
from grader.engine.run.attempt import attempt, explained
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict


class Checker:
    """Gives verdicts, and remembers between checks how the function draws."""

    def __init__(self, session: Session, subject: Subject) -> None:
        self._session = session
        self._subject = subject
        self._scripter = Scripter(subject)

    def verdict(self, check: Check) -> Verdict:
        """Run the check, and judge it."""
        session, subject = self._session, self._subject
        for demand in demands_of(check):
            if problem := demand.judge_source(subject):
                return Verdict(Failure(problem))
        if not check.cases:
            return Verdict()
        if estimate := Estimate.of(check):
            verdict = Verdict(judge_estimate(session, subject, check, estimate))
        elif check.chance:
            verdict = self._scripter.verdict(session, check, check.chance)
        else:
            verdict = explained(attempt(session, subject, check), session, subject, check)
        return verdict
