"""The arguments that a program is started with."""

from collections.abc import Mapping

from grader.engine.demands.demand import CheckDraft, Demand
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.plain import Plain
from grader.engine.model.record import record


@record
class CommandLine(Demand):
    """The program is started with `args` in `sys.argv`."""

    key = "args"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls() if any(map(arguments_of, draft.cases)) else None

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {"command_line": arguments_of(case)}

    def can_fail(self) -> bool:
        return False

    def explain(self, check: Check) -> str:
        return "take its arguments from the command line"


def arguments_of(case: Case) -> list[str]:
    """Return the words that follow the program's name."""
    return list(case.options.get("args", ()))
