"""A percentage that a program prints after dealing many hands."""

from fractions import Fraction

from grader.engine.demands.demand import CheckDraft, Demand
from grader.engine.model.key import Check, Exact
from grader.engine.model.record import field, record


@record
class Deals(Demand):
    """The printed share must fit the true one. `chance.cards` makes the runs and judges them."""

    key = "deals"
    rests_on_chance = True
    chance: Exact
    decimals: int
    deals: int  # the least number of hands
    cards: tuple[str, ...] = ()
    mistakes: dict[Exact, str] = field(default_factory=dict)

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        if (given := draft.keys["estimate"]) is None or given["within"]:
            return None
        if not 0 < Fraction(given["chance"]) <= 1 or "0" in given["mistakes"]:
            raise ValueError("a chance in `estimate` must be above 0, and at most 1")
        cards = tuple(draft.keys["cards"])
        return cls(given["chance"], given["decimals"], given["deals"], cards, given["mistakes"])

    def reads_output(self) -> bool:
        return True

    def explain(self, check: Check) -> str:
        share = f"{float(Fraction(self.chance)):.{self.decimals}%}"
        return f"deal at least {self.deals:,} hands and print a share near {share}"
