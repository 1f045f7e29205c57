"""Tallies of outcomes, against a stated law or against the reference's own tally."""

from collections import Counter
from collections.abc import Mapping

from grader.engine.chance.statistics import binomial_tail, two_sample_tail
from grader.engine.model.problem import Problem
from grader.engine.model.report import Bar

MOST_BARS = 12
MOST_GROUPS = 24
Tally = Mapping[str, int]


def against_law(
    seen: Tally, law: Mapping[str, float], measure: str, noun: str, alpha: float
) -> Problem | None:
    """Return a problem if some outcome's count is too far from what the law gives it."""
    runs = sum(seen.values())
    expected = {name: runs * law.get(name, 0) for name in (*law, *seen)}
    tails = {name: binomial_tail(seen.get(name, 0), runs, law.get(name, 0)) for name in expected}
    failing = [name for name in expected if tails[name] < alpha / (2 * len(law))]
    if not failing:
        return None
    # "7 came up" and "6 never came up" say more than "5 came up too often".
    worst = min(failing, key=lambda n: (bool(expected[n]), bool(seen.get(n)), tails[n]))
    return _problem(worst, seen.get(worst, 0), expected[worst], seen, expected, measure, noun)


def against_reference(
    seen: Tally, reference: Tally, measure: str, noun: str, alpha: float
) -> Problem | None:
    """Return a problem if the two tallies are unlikely to come from one law."""
    runs, other_runs = sum(seen.values()), sum(reference.values())
    groups = _groups(Counter(seen) + Counter(reference))
    counts = {
        label: (sum(seen.get(n, 0) for n in names), sum(reference.get(n, 0) for n in names))
        for label, names in groups.items()
    }
    tails = {
        label: two_sample_tail(a, runs, b, other_runs, alpha) for label, (a, b) in counts.items()
    }
    worst = min(tails, key=tails.__getitem__)
    if tails[worst] >= alpha / (2 * len(groups)):
        return None
    scale = runs / other_runs
    expected = {name: reference.get(name, 0) * scale for name in (*reference, *seen)}
    hits, other_hits = counts[worst]
    return _problem(worst, hits, other_hits * scale, seen, expected, measure, noun)


def _groups(pooled: Counter[str]) -> dict[str, list[str]]:
    """Choose sets of outcomes to compare. Using only the pooled sample keeps the test exact."""
    commonest = sorted(pooled, key=lambda name: (-pooled[name], name))[:MOST_GROUPS]
    groups = {name: [name] for name in commonest}
    numbers = sorted((name for name in pooled if _number(name) is not None), key=float)
    step, below = pooled.total() / MOST_GROUPS, 0
    for index, name in enumerate(numbers[:-1]):
        if index and (below + pooled[name]) // step > below // step:
            groups[f"{name} or less"] = numbers[: index + 1]
        below += pooled[name]
    return groups


def _number(name: str) -> float | None:
    try:
        return float(name) if name[-1:].isdigit() else None
    except ValueError:
        return None


def _problem(
    outcome: str,
    hits: int,
    usual: float,
    seen: Tally,
    expected: Mapping[str, float],
    measure: str,
    noun: str,
) -> Problem:
    message = _describe(outcome[:80], hits, usual, seen, measure, noun)
    tallest = sorted(expected, key=lambda n: (-max(seen.get(n, 0), expected[n]), n))[:MOST_BARS]
    bars = tuple(
        Bar(name[:40], seen.get(name, 0), round(expected[name], 1))
        for name in sorted(tallest, key=lambda name: (_number(name) or 0, name))
    )
    return Problem("the odds are wrong", message, distribution=bars)


def _describe(outcome: str, hits: int, usual: float, seen: Tally, measure: str, noun: str) -> str:
    runs = f"{sum(seen.values()):,} {noun}"
    subject = measure[0].upper() + measure[1:] if measure else "The result"
    if len(seen) == 1:
        return f"{subject} was {next(iter(seen))[:80]} in every one of {runs}."
    if measure or outcome.endswith(" or less"):
        often = f"{subject} was {outcome} in {f'{hits:,}' if hits else 'none'} of"
    else:
        often = f"{outcome} came up in {hits:,} of" if hits else f"{outcome} never came up in"
    should = f"about {round(usual):,} would be right" if usual else "that should never happen"
    return f"{often} {runs}; {should}."
