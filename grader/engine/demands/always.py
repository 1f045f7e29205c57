"""What must hold in every run, as expressions."""

from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Tried,
    must_raise,
)
from grader.engine.demands.expressions import measure, require_known_names, uses_output
from grader.engine.demands.slips import find_slip, giver
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.values import decode, show


@record
class Always(Demand):
    """Each expression must be true of every run."""

    key = "always"
    rules: dict[str, str]  # expressions, by the words for what they demand

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        rules = draft.keys["always"]
        require_known_names("always", rules.values(), draft.cases)
        return cls(rules) if rules else None

    def reads_output(self) -> bool:
        return uses_output(self.rules.values())

    def expect(self, reference: Tried, context: Context) -> None:
        for seen in reference.runs:
            if problem := self._broken(reference.case, seen, "it"):
                raise ReferenceFault(f"fails `always`: {problem.message[:-1]}; change one")

    def explain(self, check: Check) -> str:
        return "always " + ", and ".join(self.rules)

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        who = giver(case, context.subject.function)
        problem = self._broken(case, seen, who)
        if problem and (slip := find_slip(decode(case.result), seen, who)):
            return Problem(*slip, actual=show(seen.value))
        return problem

    def _broken(self, case: Case, seen: Observation, who: str) -> Problem | None:
        if must_raise(case):
            return None
        for words, expression in self.rules.items():
            if measure(f"bool(({expression}\n))", case, seen) != "True":
                returned = f" It returned {show(seen.value)}." if "result" in expression else ""
                return Problem(f"does not {words}", f"{who} must {words}.{returned}")
        return None
