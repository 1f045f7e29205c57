"""The steerings worth trying, given where and how a program was seen to draw."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal

from grader.engine.chance.tapes import REARRANGEMENTS
from grader.engine.demands.demand import Subject
from grader.engine.model.draws import EVERY_SITE, Pool, Site, Steering
from grader.engine.model.key import Check
from grader.engine.model.record import replace

SPREADS: tuple[Literal["burnt", "halves"], ...] = ("burnt", "halves")
MOST_CANDIDATES = 70
MOST_SITES = 5  # of which every subset is tried; of more, each alone
LARGEST_HELPER_POOL = 1000


def candidates(sites: Sequence[Site], subject: Subject, checks: Sequence[Check]) -> list[Steering]:
    """Return steerings, the natural one first and the far-fetched ones last."""
    pools = [pool for check in checks if check.chance for pool in check.chance.pools]
    steered = [site for site in sites if site.way != "free"]
    misfits = tuple(site.name for site in steered if site.misfit)
    readings = list(_readings(sites, pools, subject))
    found = [*readings, *_helpers(sites, subject, checks, pools)]
    if 0 < len(misfits) < len(steered):
        found += [replace(reading, free=misfits) for reading in readings]
    if any(pool.is_test for pool in pools):  # each test may ask the question either way round
        found += [Steering(mirrored=names) for names in _subsets(steered)]
    else:
        has_several = any(len(case.script) > 1 for check in checks for case in check.cases)
        found += [Steering(rearranged=how) for how in REARRANGEMENTS if has_several]
    for mirrored in ((), (EVERY_SITE,)):
        found += [Steering(free=names, mirrored=mirrored) for names in _subsets(steered)]
    if any(pool.is_test for pool in pools):
        for free in _subsets(steered):
            others = [site for site in steered if site.name not in free]
            found += [Steering(free=free, mirrored=names) for names in _subsets(others)]
    return list(dict.fromkeys(found))[:MOST_CANDIDATES]


def _readings(sites: Sequence[Site], pools: Sequence[Pool], subject: Subject) -> Iterator[Steering]:
    """Yield the ways to read every site's draws alike."""
    ways = [Steering()]
    if any(site.way != "value" or site.misfit for site in sites if site.kind != "float"):
        ways += [Steering("listed"), Steering("value"), Steering("remainder"), Steering("place")]
    else:
        ways += [Steering("value")]
    if any(site.shuffles for site in sites):
        ways += [Steering(from_back=True)]
    yield from ways
    if any(site.shuffles for site in sites):
        yield from (Steering(from_back=back, spread=s) for s in SPREADS for back in (False, True))
    if len(set(pools)) > 1:
        yield from (replace(way, in_order=True) for way in ways)
        yield from (Steering(last_first=True, mirrored=each) for each in ((), (EVERY_SITE,)))
    yield from (replace(way, mirrored=(EVERY_SITE,)) for way in ways)
    if any(site.size >= 4 and (site.way == "free" or site.misfit) for site in sites):
        yield from (Steering("packed"), Steering("unpacked"))
    names = list(dict.fromkeys(name for pool in pools if not pool.is_test for name in pool.names))
    if names and any(site.way != "value" for site in sites):
        orders = (_in_source_order(names, subject.survey.texts.values()), sorted(names, key=_size))
        yield from (replace(way, order=tuple(order)) for order in orders for way in ways)


def _in_source_order(names: list[str], texts: Iterable[str]) -> list[str]:
    """Sort names by where the source first quotes them, which is how a list of them would read."""
    source = "\n".join(texts).casefold()

    def first(name: str) -> int:
        word = re.escape(name.casefold())
        found = re.search(rf"""['"]{word}['"]""", source) or re.search(rf"\b{word}\b", source)
        return found.start() if found else len(source)

    return sorted(names, key=first)


def _size(name: str) -> tuple[float, str]:
    return (float(name), "") if re.fullmatch(r"-?\d+(\.\d+)?", name) else (0, name)


def _helpers(
    sites: Sequence[Site], subject: Subject, checks: Sequence[Check], pools: Sequence[Pool]
) -> list[Steering]:
    """Return a steering for each function that might make one outcome out of its draws."""
    if any(pool.is_test or len(pool.items) > LARGEST_HELPER_POOL for pool in pools):
        return []
    names = dict.fromkeys(name for site in sites for name in _named(site.functions)[:2])
    if any(len(case.script) > 1 for check in checks for case in check.cases):
        names.pop(subject.function.name, None)
    return [Steering(helper=name) for name in names][:3]


def _named(functions: Sequence[str]) -> list[str]:
    return [name for name in functions if name.isidentifier()]


def _subsets(sites: Sequence[Site]) -> list[tuple[str, ...]]:
    """Return some of the sites' names, but never all: alike ones together, then any of them."""
    by_line: dict[tuple[str, int], list[str]] = {}
    by_kind: dict[tuple[str, int], list[str]] = {}
    for site in sites:
        by_line.setdefault((site.file, site.line), []).append(site.name)
        by_kind.setdefault((site.kind, site.size), []).append(site.name)
    names = [site.name for site in sites]
    groups = [*by_kind.values(), *by_line.values()]
    groups += [[name for name in names if name not in group] for group in groups]
    most = len(names) if len(names) <= MOST_SITES else 2
    groups += [list(group) for size in range(1, most) for group in combinations(names, size)]
    # Throws made before a loop and never used lie together at the start.
    groups += [names[:count] for count in range(2, len(names))]
    return list(dict.fromkeys(tuple(group) for group in groups if 0 < len(group) < len(names)))
