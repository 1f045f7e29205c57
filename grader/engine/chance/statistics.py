"""Tail probabilities. docs/fairness.md derives the bound that rests on them."""

import math
from collections.abc import Callable
from functools import lru_cache

FALSE_ALARM = 1e-6  # the chance that a correct submission fails any check of an assignment


def binomial_tail(hits: int, runs: int, chance: float) -> float:
    """Return the chance of a count at least this far out, on its own side of the mean."""
    if chance in (0, 1):
        return float(hits == runs * chance)

    def log_mass(k: int) -> float:
        return _log_choose(runs, k) + k * math.log(chance) + (runs - k) * math.log1p(-chance)

    return _tail(log_mass, hits, runs * chance, 0, runs)


def two_sample_tail(
    hits: int, runs: int, other_hits: int, other_runs: int, enough: float = 1
) -> float:
    """Return one side of Fisher's exact test, in which neither sample is taken as the truth.

    The sum stops once it is above `enough`.
    """
    total, everything = hits + other_hits, runs + other_runs

    def log_mass(k: int) -> float:
        ways = _log_choose(runs, k) + _log_choose(other_runs, total - k)
        return ways - _log_choose(everything, total)

    mean = total * runs / everything
    return _tail(log_mass, hits, mean, max(0, total - other_runs), min(runs, total), enough)


def share_tail(share: float, runs: int, chance: float) -> float:
    """Return Chernoff's bound on a share this far out, in `runs` runs or any more."""
    if chance == 1 or not 0 <= share <= 1:
        return float(share == chance)
    pairs = ((share, chance), (1 - share, 1 - chance))
    return math.exp(-runs * sum(seen * math.log(seen / true) for seen, true in pairs if seen))


def _tail(
    log_mass: Callable[[int], float],
    start: int,
    mean: float,
    low: int,
    high: int,
    enough: float = 1,
) -> float:
    total = 0.0
    for k in range(start, high + 1) if start >= mean else range(start, low - 1, -1):
        mass = math.exp(log_mass(k))
        total += mass
        if mass <= total * 1e-14 or total > enough:
            break
    return min(1.0, total)


@lru_cache(maxsize=4096)
def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
