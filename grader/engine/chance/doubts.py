"""Ways of drawing with which a right program looks wrong under every steering."""

from collections.abc import Mapping, Sequence

from grader.engine.chance.frequency import RAREST, chance_of
from grader.engine.chance.sites import sites_of
from grader.engine.model.draws import Pool, Site
from grader.engine.model.key import Case, Check
from grader.engine.run.verdict import Verdict


def is_open_to_doubt(checks: Sequence[Check], natural: Mapping[str, Verdict]) -> bool:
    """Say whether the runs under the natural steering show one of these ways."""
    drawn = [
        (site, check.chance.pools[site.pool])
        for check in checks
        for runs in natural[check.name].results
        for site in runs[0].drawn.sites
        if check.chance and 0 <= site.pool < len(check.chance.pools)
    ]
    cases = [case for check in checks for case in check.cases]
    return (
        _indexes_changing_list(drawn)
        or any(_may_rename(*each, cases) or _may_sort(*each, cases) for each in drawn)
        or any(_mixes_up_pools(check, natural[check.name]) for check in checks)
    )


def is_better_counted(checks: Sequence[Check], verdicts: Mapping[str, Verdict]) -> bool:
    """Say whether to judge the cases by how often they come about, in place of their steered runs.

    That needs every case to be likely enough to count, and a draw whose meaning may depend on the
    draws before it: an index, or a float where outcomes cannot repeat. Other floats are steered,
    since counting can miss an outcome that comes half as often as it should.
    """
    sites = sites_of(runs for check in checks for runs in verdicts[check.name].results)
    is_dealt = any(case.origins.following for check in checks for case in check.cases)
    is_loose = any(site.way == "place" and (is_dealt or site.kind != "float") for site in sites)
    if any(site.misfit for site in sites) or not is_loose:
        return False
    return all(
        check.chance and chance_of(case, check.chance.pools) >= RAREST
        for check in checks
        for case in check.cases
    )


def _mixes_up_pools(check: Check, verdict: Verdict) -> bool:
    """Say whether an index or a float, which names no pool, may have taken another's outcome."""
    return any(
        seen.drawn.beyond
        and seen.drawn.used < len(case.script)
        and any(site.way not in ("value", "free") for site in seen.drawn.sites)
        for case, (seen, *_) in zip(check.cases, verdict.results, strict=False)
    )


def _indexes_changing_list(drawn: Sequence[tuple[Site, Pool]]) -> bool:
    """Say whether one draw is an index into different lists, each of which may have any order."""
    pools: dict[str, set[Pool]] = {}
    for site, pool in drawn:
        if site.way == "place":
            pools.setdefault(site.name, set()).add(pool)
    return any(len(each) > 1 and any(pool.names for pool in each) for each in pools.values())


def _may_rename(site: Site, pool: Pool, cases: Sequence[Case]) -> bool:
    """Say whether the site may have its own names for outcomes, and the cases can test them all."""
    if not (site.misfit and site.misfit.may_be_renamed):
        return False
    scripted = {outcome for case in cases for outcome in case.script}
    return all(str(outcome) in scripted for outcome in pool.items)


def _may_sort(site: Site, pool: Pool, cases: Sequence[Case]) -> bool:
    """Say whether the site may shuffle what the reference deals, by sorting on random keys."""
    is_one_each = site.kind == "float" and site.count == len(pool.items)
    return is_one_each and any(case.origins.following for case in cases)
