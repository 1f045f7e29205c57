"""Every scripted answer must be asked for."""

from grader.engine.demands.demand import CheckDraft, Context, Demand, ReferenceFault, Tried
from grader.engine.demands.eof import input_ends
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem, count
from grader.engine.model.record import record

MOST_LISTED = 5


@record
class ReadsInput(Demand):
    """No answer in `input` may be left unread."""

    key = "input"

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        return cls() if any(c.answers and not input_ends(c) for c in draft.cases) else None

    def expect(self, reference: Tried, context: Context) -> None:
        case, asked = reference.case, reference.runs[-1].asked
        if not case.endless and not input_ends(case) and asked < len(case.answers):
            raise ReferenceFault(
                f"reads {asked} of the {len(case.answers)} answers; remove the rest"
            )

    def can_fail(self) -> bool:
        return False

    def explain(self, check: Check) -> str:
        return "read every answer, and ask for no more"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        if case.endless or input_ends(case) or seen.asked >= len(case.answers):
            return None
        unread = case.answers[max(0, seen.asked) :]
        listed = ", ".join(map(repr, unread[:MOST_LISTED]))
        more = ", ..." if len(unread) > MOST_LISTED else ""
        left = f"it left {count(len(unread), 'answer')} unread ({listed}{more})"
        return Problem("leaves input unread", f"{context.who} stopped asking too soon: {left}.")
