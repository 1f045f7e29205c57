"""Takes one function through its checks.

Each way of judging chance is imported where it is used, so that other courses start sooner.
"""

from collections.abc import Callable, Sequence

from grader.engine.demands.deals import Deals
from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.order import demands_of
from grader.engine.demands.sample import Sample
from grader.engine.model.draws import Steering
from grader.engine.model.key import Check
from grader.engine.model.record import replace
from grader.engine.run.attempt import attempt, explained
from grader.engine.run.session import Session
from grader.engine.run.sharing import Inconclusive
from grader.engine.run.verdict import Verdict

Judge = Callable[[Session, Check], Verdict]


class Checker:
    """Gives verdicts, and remembers between checks how the function draws."""

    def __init__(self, session: Session, subject: Subject) -> None:
        self._session = session
        self._subject = subject
        self._scripted: dict[str, Verdict] = {}

    def verdict(self, check: Check) -> Verdict:
        """Run the check, and judge it."""
        for demand in demands_of(check):
            if problem := demand.judge_source(self._subject):
                return Verdict(Failure(problem))
        if not check.cases:
            return Verdict()
        if check.chance and not (Deals.of(check) or Estimate.of(check)):
            verdict = self._scripted_verdict(check)
        else:
            verdict = self._pass_in_shared(check, self._run) or self._run(self._session, check)
        if verdict.failure or not Sample.of(check):
            return verdict
        exact = self._pass_in_shared(check, self._walk) or self._walk(self._session, check)
        return replace(verdict, failure=exact.failure)

    def _pass_in_shared(self, check: Check, judge: Judge) -> Verdict | None:
        """Return the verdict of shared guests if it is a pass, which is all that they can show."""
        if not (session := self._session.sharing(check)):
            return None
        try:
            verdict = judge(session, check)
        except Inconclusive:
            assert session.shared
            session.shared.close()
            return None
        return verdict if verdict.passed else None

    def _run(self, session: Session, check: Check) -> Verdict:
        subject = self._subject
        if deals := Deals.of(check):
            from grader.engine.chance.cards.dealing import judge_deals

            return Verdict(judge_deals(session, subject, check, deals))
        if estimate := Estimate.of(check):
            from grader.engine.chance.estimating import judge_estimate

            return Verdict(judge_estimate(session, subject, check, estimate))
        verdict = attempt(session, subject, check)
        return verdict if session.pool else explained(verdict, session, subject, check)

    def _walk(self, session: Session, check: Check) -> Verdict:
        from grader.engine.chance.exploring import judge_exactly

        sample = Sample.of(check)
        assert sample
        return Verdict(judge_exactly(session, check, sample))

    def _run_script(self, session: Session, check: Check) -> Verdict:
        from grader.engine.chance.confirming import verdict_under

        return verdict_under(session, self._subject, check, Steering())

    def _scripted_verdict(self, check: Check) -> Verdict:
        """Judge the check together with the function's others that script the same kind."""
        checks = self._subject.function.checks
        if not any(check is each for each in checks):
            return self._scripted_verdicts([check])[check.name]
        if check.name not in self._scripted:
            kind = check.chance and check.chance.kind
            alike = [each for each in checks if each.chance and each.chance.kind == kind]
            self._scripted |= self._scripted_verdicts(alike)
        return self._scripted[check.name]

    def _scripted_verdicts(self, checks: Sequence[Check]) -> dict[str, Verdict]:
        passes = {}
        for check in checks:
            if not (verdict := self._pass_in_shared(check, self._run_script)):
                from grader.engine.chance.scripting import scripted_verdicts

                return scripted_verdicts(self._session, self._subject, checks)
            passes[check.name] = verdict
        return passes
