"""How near to the reference's figure a printed number must be."""

from grader.engine.demands.shows.templates import Fact
from grader.engine.model.record import record
from grader.engine.text.tokens import Token

MOST_DECIMALS = 8  # a figure with more is a float that was printed as it came
LEAST_DECIMALS = 2  # to which such a figure may be rounded
MOST_ROUNDED_AWAY = 0.05  # as a share of the figure, so that 0.00 does not show 0.001234567891
EXACT_INTEGERS = 2**53  # a float cannot stand for a larger one


@record
class Precision:
    """What the spec and the reference say about the precision of a check's figures."""

    tolerance: float = 0.0
    is_rounded: bool = False  # the reference rounds, so its 0.1 may stand for 0.14
    unrounded: tuple[str, ...] = ()  # the facts that it shows with every decimal that a float has

    def accepts(self, fact: Fact, figure: Token, shown: Token) -> bool:
        """Say whether the number shown will do for the fact, which the reference showed so."""
        if fact.decimals not in (None, shown.decimals):
            return False
        if isinstance(figure.value, str) or isinstance(shown.value, str):
            return figure.value == shown.value
        margin = self.margin(fact, figure, shown.decimals)
        return figure.value - margin <= shown.value <= figure.value + margin

    def widest_margin(self, fact: Fact, figure: Token) -> float:
        """Return the most that a number may differ from the figure, however it is shown."""
        places = (LEAST_DECIMALS, max(figure.decimals, MOST_DECIMALS) + 1)
        return max(self.margin(fact, figure, decimals) for decimals in places)

    def margin(self, fact: Fact, figure: Token, decimals: int) -> float:
        """Return how far from the figure a number with so many decimals may be."""
        if isinstance(figure.value, str) or abs(figure.value) >= EXACT_INTEGERS:
            return 0
        size, margin = abs(figure.value), self.tolerance
        if self.is_rounded and figure.decimals and (margin or decimals > figure.decimals):
            margin += _half_unit(figure.decimals)
        if fact.name in self.unrounded and LEAST_DECIMALS <= decimals < figure.decimals:
            margin = max(margin, min(_half_unit(decimals), size * MOST_ROUNDED_AWAY))
        if max(decimals, figure.decimals) > MOST_DECIMALS:
            return margin + size * 1e-9 + 1e-12  # floats differ with the order of the arithmetic
        return margin and margin + size * 1e-13  # so that a number at the very limit is within it


def is_unrounded(fact: Fact) -> bool:
    """Say whether the fact is a float that was printed with all of its decimals."""
    return not fact.is_text and len(fact.value.partition(".")[2]) > MOST_DECIMALS


def _half_unit(decimals: int) -> float:
    return 0.5 * 10.0**-decimals
