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


def has_taken(screen: Screen, best: Screened) -> bool:
    """Say whether the program makes one draw for each outcome, as the steering takes it to.

    A program that builds an outcome from several draws, or several from one, may be right in a
    way that no steering reaches.
    """
    pairs = [
        (case, verdict.results[0][0])
        for (_, case), verdict in zip(screen.samples, best.verdicts, strict=True)
        if verdict.results
    ]
    sites = sites_of((seen,) for _, seen in pairs)
    if not sites:
        return False
    steered = [site for site in sites if site.way != "free"]
    counted = [site for site in sites if site.way != "free" or site.kind != "words"] or sites
    if steered and counted != steered:
        repeats = screen.try_out([best.steering] * REPEATS)
        by_case = list(zip(*(each.verdicts for each in repeats), strict=True))
        cases = [case for _, case in screen.samples]
        if sum(map(_is_always_right, cases, by_case)) >= CONVINCING:
            return True
        if all(map(_always_ends_alike, by_case)):
            counted = steered  # the other draws change nothing
    # A run that could not be given its outcomes may go on for longer, and tells nothing.
    served = [(case, seen) for case, seen in pairs if not seen.drawn.missed] or pairs
    overdrawn = sum(_overdraws(case, seen, counted) for case, seen in served)
    is_mostly_right = 2 * best.score[0] >= len(pairs) and counted == steered
    is_one_each = all(site.is_plain for site in counted) or is_mostly_right
    return 2 * overdrawn <= len(served) and is_one_each


def _overdraws(case: Case, seen: Observation, counted: Sequence[Site]) -> bool:
    """Say whether the program drew more than the reference, before any answer could mislead it."""
    names = {site.name for site in counted}
    sites = [site for site in seen.drawn.sites if site.name in names]
    if case.origins.opening:
        return sum(site.opening for site in sites) > case.origins.opening
    return sum(site.count for site in sites) > len(case.script)


def _is_always_right(case: Case, verdicts: Sequence[Verdict]) -> bool:
    if not all(verdict.passed for verdict in verdicts):
        return False
    drawn = [verdict.results[0][0].drawn for verdict in verdicts]
    return all(each.used == len(case.script) and not each.beyond for each in drawn)


def _always_ends_alike(verdicts: Sequence[Verdict]) -> bool:
    runs = [(verdict.passed, seen) for verdict in verdicts for seen, *_ in verdict.results]
    within = [(passed, seen) for passed, seen in runs if not seen.drawn.beyond]
    return len({repr((passed, s.value, s.asked, s.drawn.used)) for passed, s in within}) < 2
