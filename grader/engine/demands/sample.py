"""How often each outcome comes up, over many runs."""

from collections.abc import Sequence
from fractions import Fraction

from grader.engine.chance.distribution import against_law, against_reference
from grader.engine.demands.demand import CheckDraft, Context, Demand, Failure, Tried
from grader.engine.demands.expressions import (
    NOT_MEASURABLE,
    require_known_names,
    tally,
    uses_output,
)
from grader.engine.demands.slips import find_slip
from grader.engine.model.key import Case, Check, Exact
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record, replace
from grader.engine.model.values import decode

REFERENCE_SAMPLE = 3  # times as large as the student's
EXACT_LAWS = "exact laws"  # in `Case.expected`; see `chance.exploring`
FEW_RUNS = 30  # of the reference, where its own odds are not what is compared


@record
class Sample(Demand):
    """Each measure must follow the stated law, or else the reference's own odds."""

    key = "sample"
    rests_on_chance = True
    size: int
    noun: str
    measures: dict[str, str]  # expressions, by what to call them
    law: dict[str, Exact]

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        keys = draft.keys
        if not keys["sample"]:
            return None
        require_known_names("measure", keys["measure"].values(), draft.cases)
        return cls(keys["sample"]["runs"], keys["sample"]["noun"], keys["measure"], keys["law"])

    def for_reference(self) -> Demand:
        compared = self.measures and not self.law
        size = self.size * REFERENCE_SAMPLE if compared else min(self.size, FEW_RUNS)
        return replace(self, size=size)

    def runs(self) -> int:
        return self.size

    def reads_output(self) -> bool:
        return uses_output(self.measures.values())

    def expect(self, reference: Tried, context: Context) -> dict[str, dict[str, int]]:
        tallies = {
            name: dict(tally(code, reference.case, reference.runs))
            for name, code in self.measures.items()
        }
        outcomes = {outcome for counts in tallies.values() for outcome in counts}
        if NOT_MEASURABLE in outcomes:
            raise ValueError("`measure` fails on what the reference returns; check the expression")
        if self.law and (lacking := sorted(outcomes - self.law.keys())):
            raise ValueError(f"the reference comes up {lacking[0]}, which `law` lacks; add it")
        return {} if self.law else tallies

    def can_fail(self) -> bool:
        return bool(self.measures)

    def explain(self, check: Check) -> str:
        what = " and ".join(name or "its result" for name in self.measures)
        odds = "the stated odds" if self.law else "the reference's odds"
        runs = f"{self.size:,} {self.noun}"
        return f"have {odds} for {what}, over {runs}" if what else f"do so in all of {runs}"

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        for tried in cases:
            if problem := self._wrong_odds(tried, context):
                if slip := find_slip(decode(tried.case.result), tried.seen, context.who):
                    problem = replace(problem, cause=slip[0], message=slip[1])
                elif len(tried.runs) == 1 or tried.seen.drawn.seeded:
                    problem = replace(problem, message=problem.message + _advice(tried.seen))
                return Failure(problem, tried.case)
        return None

    def exact_laws(self, case: Case) -> dict[str, dict[str, float]]:
        """Return the reference's exact odds for each measure, where they could be worked out."""
        return dict(case.expected.get(EXACT_LAWS, {}))

    def _wrong_odds(self, tried: Tried, context: Context) -> Problem | None:
        alpha = context.subject.alpha / (len(context.check.cases) * max(1, len(self.measures)))
        law = {outcome: float(Fraction(chance)) for outcome, chance in self.law.items()}
        for name, expression in self.measures.items():
            counts = tally(expression, tried.case, tried.runs)
            if law:
                problem = against_law(counts, law, name, self.noun, alpha)
            else:
                reference = tried.case.expected[self.key][name]
                problem = against_reference(counts, reference, name, self.noun, alpha)
            if problem:
                return problem
        return None


def _advice(seen: Observation) -> str:
    """Return advice for a function whose runs are all alike."""
    if seen.drawn.seeded:
        return " Keep random.seed out of your functions."
    return "" if seen.drawn.total else " It made no random draw. Draw afresh in every call."
