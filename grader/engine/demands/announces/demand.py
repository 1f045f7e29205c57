"""The message that ends a game must tell who won."""

import re
from collections.abc import Sequence

from grader.engine.demands.announces.endings import judge_announcements
from grader.engine.demands.demand import CheckDraft, Context, Demand, Failure, Tried
from grader.engine.demands.shows.capture import line_pattern
from grader.engine.demands.shows.stages import stages
from grader.engine.demands.shows.templates import HOLE
from grader.engine.model.key import Case, Check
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
        ending = "\n".join(stages(reference.seen)[-1])
        if not self.players:
            return "you" if line_pattern(self.win).search(ending) else ""
        for name in sorted(self.players, key=len, reverse=True):
            if self._win_of(name).search(ending):
                return name
        advice = "change it, or `players`"
        raise ValueError(f"the reference does not end every game with {self.win!r}; {advice}")

    def explain(self, check: Check) -> str:
        result = f"which of {', '.join(self.players)} won" if self.players else "a win from a loss"
        return f"end by telling {result}, in any words"

    def explain_case(self, case: Case) -> list[str]:
        winner = case.expected[self.key]
        solo = "a win" if winner else "a loss"
        return [f"announces that {winner} wins" if self.players else f"announces {solo}"]

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        if len(cases) < len(context.check.cases):
            return None  # endings are judged against each other, so every game must have ended
        winners = [each.case.expected[self.key] for each in cases]
        seen = [each.seen for each in cases]
        if found := judge_announcements(self.players, winners, seen, context.who):
            index, problem = found
            return Failure(problem, cases[index].case, seen[index], is_relative=True)
        return None

    def _win_of(self, name: str) -> re.Pattern[str]:
        """Return a pattern for the reference's line, with the name in its first hole."""
        before, _, _, after = HOLE.split(self.win, maxsplit=1)
        after_pattern = line_pattern(after).pattern
        named = rf"(?<!\w)(?i:{re.escape(name)})(?!\w)"
        return re.compile(rf"{re.escape(before.strip())}\s*{named}\s*{after_pattern}")
