"""The message that ends a game must tell who won."""

from collections.abc import Sequence

from grader.engine.demands.announces.endings import judge_announcements
from grader.engine.demands.demand import CheckDraft, Context, Demand, Failure, Tried
from grader.engine.demands.shows.capture import line_pattern
from grader.engine.demands.shows.facts import stages
from grader.engine.model.key import Check
from grader.engine.model.record import record


@record
class Announces(Demand):
    """Each game must end by telling the reference's result, in any words."""

    key = "announces"
    win: str  # the reference's line for a win
    players: tuple[str, ...]  # empty in a game for one

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        given = draft.keys["announces"]
        if not given or draft.keys["sample"]:
            return None
        return cls(given["win"], tuple(given["players"]))

    def reads_output(self) -> bool:
        return True

    def expect(self, reference: Tried, context: Context) -> str:
        """Return the winner's name; in a game for one, "you" or nothing."""
        match = line_pattern(self.win).search("\n".join(stages(reference.seen)[-1]))
        if not self.players:
            return "you" if match else ""
        if not match:
            raise ValueError(f"the reference does not end every game with {self.win!r}; change it")
        return match[1]

    def explain(self, check: Check) -> str:
        result = f"which of {', '.join(self.players)} won" if self.players else "a win from a loss"
        return f"end by telling {result}, in any words"

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        if len(cases) < len(context.check.cases):
            return None  # endings are judged against each other, so every game must have ended
        winners = [each.case.expected[self.key] for each in cases]
        seen = [each.seen for each in cases]
        if found := judge_announcements(self.players, winners, seen, context.who):
            index, problem = found
            return Failure(problem, cases[index].case, seen[index], is_relative=True)
        return None
