"""Decides whether a script has taken, so that a failure under it is the program's own."""

from collections.abc import Sequence

from grader.engine.chance.screening import Screen, Screened
from grader.engine.chance.sites import sites_of
from grader.engine.model.draws import Site
from grader.engine.model.key import Case
from grader.engine.model.observations import Observation
from grader.engine.run.verdict import Verdict

REPEATS = 8
CONVINCING = 3  # cases that are right on exactly their scripts, whatever else is drawn
Pairs = list[tuple[Case, Verdict]]


def is_proved(screen: Screen, screened: Screened) -> bool:
    """Say whether several cases are right on their scripts, whatever else is drawn."""
    # A shuffled mask, such as a ball among empty cups, suits some outcomes however it lies.
    is_mask = any(site.shuffles and not site.is_plain for site in _sites(_pairs(screen, screened)))
    if screened.score[0] < CONVINCING or is_mask:
        return False
    return _surely_right(screen, screened) >= CONVINCING


def exactly_right(screen: Screen, screened: Screened) -> int:
    """Count the cases that passed, having drawn their scripts and nothing beyond."""
    return sum(
        verdict.passed and _uses_all(case, verdict) for case, verdict in _pairs(screen, screened)
    )


def is_evident(screen: Screen, best: Screened) -> bool:
    """Say whether the program draws once for each outcome, from the pool or from a near miss."""
    if not draws_once_each(screen, best):
        return False
    pairs = _pairs(screen, best)
    sites = [site for site in _sites(pairs) if site.way != "free"]
    if any(check.chance and check.chance.kind == "chances" for check, _ in screen.samples):
        # Which way round a test is asked may depend on the game, such as on who serves.
        return 2 * sum(_uses_all(case, verdict) for case, verdict in pairs) > len(pairs)
    if 2 * sum(_bypasses_script(*pair) for pair in pairs) > len(pairs):
        return False
    if sites and not any(site.misfit for site in sites):
        if not any(site.shuffles for site in sites):
            return True
        # It may deal from places that the steering leaves to chance.
        return 2 * sum(map(_always_ends_alike, _repeated(screen, best))) >= len(pairs)
    served = [(case, verdict) for case, verdict in pairs if not _seen(verdict).drawn.missed]
    return bool(served) and all(
        verdict.passed and _uses_all(case, verdict) for case, verdict in served
    )


def draws_once_each(screen: Screen, best: Screened) -> bool:
    """Say whether the program makes one draw for each outcome, as the steering takes it to.

    A program that builds an outcome from several draws, or several from one, may be right in a
    way that no steering reaches.
    """
    pairs = _pairs(screen, best)
    if not (sites := _sites(pairs)):
        return False
    steered = [site for site in sites if site.way != "free"]
    counted = [site for site in sites if site.way != "free" or site.kind != "words"] or sites
    if steered and counted != steered and all(map(_always_ends_alike, _repeated(screen, best))):
        counted = steered  # the other draws change nothing
    # A run that could not be given its outcomes may go on for longer, and tells nothing.
    served = [pair for pair in pairs if not _seen(pair[1]).drawn.missed] or pairs
    overdrawn = sum(_overdraws(case, _seen(verdict), counted) for case, verdict in served)
    is_one_each = all(site.is_plain for site in counted) or (
        counted == steered and 2 * _surely_right(screen, best) > len(pairs)
    )
    # Sites that take turns, each with the pool's own values, are dice that are thrown for too long.
    are_dice = counted == steered and not any(
        s.is_run_on or s.shuffles or s.misfit for s in steered
    )
    return (are_dice or 2 * overdrawn <= len(served)) and is_one_each


def _pairs(screen: Screen, screened: Screened) -> Pairs:
    both = zip(screen.samples, screened.verdicts, strict=True)
    return [(case, verdict) for (_, case), verdict in both if verdict.results]


def _seen(verdict: Verdict) -> Observation:
    return verdict.results[0][0]


def _sites(pairs: Pairs) -> list[Site]:
    return sites_of(verdict.results[0] for _, verdict in pairs)


def _repeated(screen: Screen, screened: Screened) -> list[tuple[Verdict, ...]]:
    """Run the steering again, with other spare draws each time. Return the verdicts by case."""
    repeats = screen.try_out([screened.steering] * REPEATS)
    return list(zip(*(each.verdicts for each in repeats), strict=True))


def _surely_right(screen: Screen, screened: Screened) -> int:
    """Count the cases that are right on their whole scripts, whatever else is drawn."""
    cases = [case for _, case in screen.samples]
    return sum(map(_always_passes, cases, _repeated(screen, screened)))


def _bypasses_script(case: Case, verdict: Verdict) -> bool:
    """Say whether the run left outcomes unused, and yet drew numbers that were not scripted."""
    drawn = _seen(verdict).drawn
    is_free = any(site.way == "free" and site.kind != "words" for site in drawn.sites)
    return is_free and drawn.used < len(case.script)


def _overdraws(case: Case, seen: Observation, counted: Sequence[Site]) -> bool:
    """Say whether the program drew more than the reference, before any answer could mislead it."""
    names = {site.name for site in counted}
    sites = [site for site in seen.drawn.sites if site.name in names]
    if case.origins.opening:
        return sum(site.opening for site in sites) > case.origins.opening
    return sum(site.count for site in sites) > len(case.script)


def _always_passes(case: Case, verdicts: Sequence[Verdict]) -> bool:
    return all(each.passed and _seen(each).drawn.used == len(case.script) for each in verdicts)


def _uses_all(case: Case, verdict: Verdict) -> bool:
    """Say whether the run drew its whole script, and nothing beyond."""
    drawn = _seen(verdict).drawn
    return drawn.used == len(case.script) and not drawn.beyond


def _always_ends_alike(verdicts: Sequence[Verdict]) -> bool:
    runs = [(verdict.passed, seen) for verdict in verdicts for seen, *_ in verdict.results]
    within = [(passed, seen) for passed, seen in runs if not seen.drawn.beyond]
    return len({repr((passed, s.value, s.asked, s.drawn.used)) for passed, s in within}) < 2
