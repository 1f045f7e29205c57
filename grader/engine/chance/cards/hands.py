"""A percentage that a program prints after dealing many hands."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from grader.engine.chance.statistics import share_tail
from grader.engine.demands.deals import Deals
from grader.engine.guest.instruments.chance.dealer import DECK
from grader.engine.model.draws import Drawn
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.text.tokens import lines_of, tokens

HAND = 5
ALL_HANDS = math.comb(DECK, HAND)
DECIMAL = re.compile(r"[.,]\d")  # spares reading ten thousand printed hands
Series = Sequence[float]  # one printed figure, over several runs


def figures(estimate: Deals, seen: Observation) -> list[float]:
    """Find every number with the right decimals, last first. Any of them may be the estimate."""
    found = [t for line in filter(DECIMAL.search, lines_of(seen.output)) for t in tokens(line)]
    return [float(value) for value, decimals in found[::-1] if decimals == estimate.decimals][:20]


def is_plausible(estimate: Deals, series: Series, alpha: float) -> bool:
    """Say whether the figures fit the true share, given rounding and the fewest deals allowed."""
    chance, share = float(Fraction(estimate.chance)), sum(series) / len(series) / 100
    rounding = 0.5 / 10 ** (estimate.decimals + 2)
    share = min(max(chance, share - rounding), share + rounding)
    return share_tail(share, estimate.deals * len(series), chance) >= alpha / 2


def judge_one_run(estimate: Deals, seen: Observation, who: str) -> Problem | None:
    """Return what is wrong with the format, the deck or the number of deals."""
    if not figures(estimate, seen):
        message = f"{who} must print a percentage with exactly {estimate.decimals} decimal places"
        return Problem("wrong format", f'{message}, as f"{{x:.{estimate.decimals}f}}%" does.')
    if seen.drawn.foreign:
        return None
    drawn, at_most = seen.drawn, _most_hands(seen.drawn)
    if DECK / 2 < drawn.pile < DECK * 6 and drawn.pile != DECK and str(DECK) not in drawn.sizes:
        message = f"{who} deals from {seen.drawn.pile} cards, but a deck has {DECK}."
        return Problem("wrong deck", message)
    if at_most < estimate.deals:
        dealt = f"drew enough cards for only {at_most:,} hands" if at_most else "dealt no cards"
        message = f"{who} {dealt}. It must deal {estimate.deals:,} hands, each from a fresh deck."
        return Problem("too few deals", message)
    return None


def _most_hands(drawn: Drawn) -> int:
    """Return how many hands the draws could have dealt."""
    sizes = {int(size): count for size, count in drawn.sizes.items() if size.isdecimal()}
    # A draw from a full deck starts a hand, and one from a deck a few cards short goes on with it.
    whole = sum(count for size, count in sizes.items() if size == DECK or size >= ALL_HANDS)
    later = sum(sizes.get(DECK - taken, 0) for taken in range(1, HAND))
    return whole + (drawn.total - whole - later) // HAND  # any other gives one card at most


def wrong_figure(estimate: Deals, series: Series, who: str) -> Problem:
    """Explain a figure that does not fit."""
    mean = sum(series) / len(series)
    right = 100 * float(Fraction(estimate.chance))
    advice = ""
    for chance, mistake in estimate.mistakes.items():
        if abs(mean / 100 / Fraction(chance) - 1) < 0.12:
            advice = f" {mistake}"
    expected, actual = (f"{figure:.{estimate.decimals}f}%" for figure in (right, mean))
    if len(set(series)) == 1 < len(series):
        message = f"The cards were different in each run, but {who} always printed {actual}."
        return Problem("wrong percentage", f"{message} Work the figure out from the hands dealt.")
    setting = f"The true chance is {expected}, but {who} printed about"
    if estimate.cards:
        setting = f"The deck was stacked so that {right:.4g}% of the hands count, but {who} printed"
    return Problem("wrong percentage", f"{setting} {actual}.{advice}")
