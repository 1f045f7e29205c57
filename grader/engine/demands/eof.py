"""Input that comes to an end, as from a file or a pipe."""

from collections.abc import Mapping

from grader.engine.demands.demand import CheckDraft, Demand
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.plain import Plain
from grader.engine.model.record import record


@record
class EndOfInput(Demand):
    """With `eof`, the input ends after the answers, and it does not matter when they are read."""

    key = "eof"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        if any(input_ends(case) and case.endless for case in draft.cases):
            raise ValueError("with `eof` the input ends, so it cannot repeat; remove the `...`")
        return cls() if any(map(input_ends, draft.cases)) else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"eof": True} if input_ends(case) else {}

    def can_fail(self) -> bool:
        return False

    def explain(self, check: Check) -> str:
        return "cope with the end of the input"


def input_ends(case: Case) -> bool:
    """Say whether the case has `eof`."""
    return bool(case.options.get("eof"))
