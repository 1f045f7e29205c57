"""The instructor's statements that run ahead of a case's call."""

from collections.abc import Mapping

from grader.engine.demands.demand import CheckDraft, Demand
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation
from grader.engine.model.plain import Plain
from grader.engine.model.record import record


@record
class Setup(Demand):
    """`setup` runs first, and has to get through. `Ending` tells of it if it does not."""

    key = "setup"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls() if any(setup_of(c) or c.options.get("globals") for c in draft.cases) else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"setup": {"code": setup_of(case), "globals": case.options.get("globals", [])}}

    def can_fail(self) -> bool:
        return False

    def explain(self, check: Check) -> str:
        return "get through the setup"


def setup_of(case: Case) -> str:
    """Return the case's `setup`. The field `Case.setup` is the start of its `call` instead."""
    return str(case.options.get("setup", ""))


def ended_in_setup(seen: Observation) -> bool:
    """Say whether the run never reached its call."""
    return seen.readings.get("setup") is False
