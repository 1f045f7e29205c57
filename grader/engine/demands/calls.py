"""Functions that must be called."""

from collections.abc import Mapping, Sequence
from typing import Literal

from grader.engine.demands.demand import CheckDraft, Context, Demand, Tried
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation
from grader.engine.model.plain import Plain, from_plain
from grader.engine.model.problem import Problem, count
from grader.engine.model.record import record
from grader.engine.text.suggestion import suggestion


@record
class Calls(Demand):
    """Where the reference calls one of these functions, so must the student."""

    key = "calls"
    rules: dict[str, Literal["any", "same"]]  # by function: how many times

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls(draft.keys["calls"]) if draft.keys["calls"] else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"calls": list(self.rules)}

    def expect(self, reference: Tried, context: Context) -> dict[str, int]:
        return _calls_made(reference.seen)

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        # A rule that is set on the function may be idle in one check, but not in all of them.
        called = {name for each in siblings for name in each.case.expected.get(self.key, ())}
        survey = context.subject.survey
        for name in sorted(self.rules.keys() - called):
            if survey.find(name) or name in survey.defined:
                raise ValueError(f"the reference never calls {name}() here; change `calls`")
            own = [name for outline in survey.outlines for name in outline.parts]
            near = suggestion(name, own, "for one of Python's, use `needs`")
            raise ValueError(f"`calls` names {name}, which is not the reference's{near}")
        return self

    def explain(self, check: Check) -> str:
        often = {"any": "", "same": " as often as the reference does"}
        return "call " + " and ".join(f"{name}(){often[rule]}" for name, rule in self.rules.items())

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        who, calls = context.who, _calls_made(seen)
        for name, rule in self.rules.items():
            wanted, made = case.expected[self.key].get(name, 0), calls.get(name, 0)
            if wanted and made <= 0:
                message = f"{who} must call {name}(), and in this run it never did."
                return Problem(f"does not call {name}", message)
            if rule == "same" and made != wanted:
                message = f"{who} called {name}() {count(made, 'time')} here, instead of {wanted}."
                return Problem(f"calls {name} the wrong number of times", message)
        return None


def _calls_made(seen: Observation) -> dict[str, int]:
    return from_plain(dict[str, int], seen.readings.get("calls"))
