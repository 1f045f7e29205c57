"""The figure that a simulation arrives at."""

import re

from grader.engine.demands.demand import CheckDraft, Context, Demand, ReferenceFault, Tried
from grader.engine.demands.slips import find_slip
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.values import decode

FIGURE = re.compile(r"(?<![\w.])(-?(?:\d{1,30}(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:e-?\d\d?)?)( ?%)?")
ENDING = 2000  # characters of output in which the last number is looked for
LARGEST = 1e100


@record
class Estimate(Demand):
    """The figure must be near `value`. `chance.estimating` makes the runs and judges it."""

    key = "estimate"
    rests_on_chance = True
    value: float
    within: float

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        given = draft.keys["estimate"]
        return cls(given["value"], given["within"]) if given and given["within"] else None

    def reads_output(self) -> bool:
        return True

    def expect(self, reference: Tried, context: Context) -> None:
        if self.figure(reference.case, reference.seen) is None:
            gives = "shows no number" if reference.case.result is None else "returns no number"
            raise ReferenceFault(f"{gives}, so it makes no `estimate`; change the `call`")

    def explain(self, check: Check) -> str:
        return f"simulate its way to within {self.within:g} of {self.value:g}"

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        if self.figure(case, seen) is not None:
            return None
        if slip := find_slip(decode(case.result), seen, context.who):
            return Problem(*slip)
        return Problem("gives no figure", f"{context.who} must end by showing its estimate.")

    def figure(self, case: Case, seen: Observation, skipped: int = 0) -> float | None:
        """Return the result if the reference returns one, and otherwise the number shown last.

        `skipped` numbers at the end of the output are passed over.
        """
        if case.result is not None:
            is_number = type(seen.value) in (int, float) and abs(seen.value) < LARGEST
            return float(seen.value) if is_number else None
        found = FIGURE.findall(seen.output[-ENDING:])
        if len(found) <= skipped:
            return None
        digits, percent = found[-1 - skipped]
        figure = float(digits.replace(",", ""))
        return figure / 100 if percent and self.is_near(figure / 100) else figure

    def is_near(self, figure: float) -> bool:
        """Say whether the figure is close enough."""
        return abs(figure - self.value) <= self.within
