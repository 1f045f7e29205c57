"""What a function does to the values that it is given."""

from collections.abc import Mapping, Sequence
from typing import Literal

from grader.engine.demands.demand import CheckDraft, Context, Demand, ReferenceFault, Tried
from grader.engine.demands.same_value import require_comparable, same
from grader.engine.model.key import Case, Check, Function, Tagged
from grader.engine.model.observations import Observation
from grader.engine.model.plain import Plain, from_plain
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.values import decode, show


@record
class _Reading:
    values: Tagged  # the arguments of the last call, afterwards; None if there was no call
    changed: bool


@record
class Arguments(Demand):
    """The arguments must be left as the reference leaves them."""

    key = "arguments"
    rule: Literal["unchanged", "changed"]
    tolerance: float

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        rule = draft.keys["arguments"]
        if rule == "changed" and (draft.keys["sample"] or draft.keys["estimate"]):
            return None  # each run changes them in another way
        return cls(rule, draft.keys["tolerance"]) if rule else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"arguments": function.name}

    def expect(self, reference: Tried, context: Context) -> Tagged:
        reading = _reading(reference.seen)
        if reading.values is None:
            unseen = "is not called by its own name, so its `arguments` cannot be seen"
            raise ReferenceFault(f"{unseen}; change the `call`")
        if self.rule == "unchanged" and reading.changed:
            raise ReferenceFault("changes its arguments; fix it, or say `arguments: changed`")
        require_comparable(decode(reading.values), context.subject.survey.program.required)
        return reading.values

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        watched = (each.seen for each in siblings if self.key in each.case.expected)
        if self.rule == "changed" and not any(_reading(seen).changed for seen in watched):
            raise ValueError("the reference changes no argument; say `arguments: unchanged`")
        return self

    def explain(self, check: Check) -> str:
        if self.rule == "unchanged":
            return "leave its arguments as they were"
        return "change its arguments as the reference does"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        reading = _reading(seen)
        expected, actual = decode(case.expected[self.key]), decode(reading.values)
        if same(expected, actual, self.tolerance):
            return None
        if self.rule == "unchanged":
            cause, account = "changes its arguments", "changed what it was given. Work on a copy."
        elif not reading.changed:
            cause = "does not change its arguments"
            account = "left what it was given as it was. It must change that, not make a new one."
        else:
            cause = "leaves its arguments wrong"
            account = "changed what it was given in the wrong way."
        return Problem(cause, f"{context.who} {account}", _listed(expected), _listed(actual))


def _reading(seen: Observation) -> _Reading:
    return from_plain(_Reading, seen.readings.get("arguments"))


def _listed(arguments: object) -> str:
    return ", ".join(map(show, arguments)) if isinstance(arguments, tuple) else ""
