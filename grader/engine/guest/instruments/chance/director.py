"""The rig that makes a program's draws give the outcomes of a script, under one steering."""

import sys
from collections.abc import Collection, Sequence
from functools import lru_cache
from math import prod
from random import Random
from types import FrameType
from typing import Any

from grader.engine.guest.instruments.chance.fit import Fit
from grader.engine.guest.instruments.chance.lists import list_indexed
from grader.engine.guest.instruments.chance.population import (
    MOST_LISTED,
    Population,
    population_of,
)
from grader.engine.guest.instruments.chance.rig import Rig, Weights
from grader.engine.guest.instruments.chance.script import Script
from grader.engine.guest.instruments.console import Console

HELPER_FILE = "<helper>"  # the reference's, in follow-through
MOST_SITES = 40
MOST_PACKED = 5
MOST_TRIES = 100
Site = dict[str, Any]  # a plain `Site`
Chain = tuple[tuple[int, int], ...]


class Director(Rig):
    """Tells draws apart by their sites, so that a random greeting need not use up a die."""

    def __init__(
        self,
        tape: dict[str, Any],
        pools: list[Population],
        files: Collection[str],
        console: Console,
        luck: Random,
    ) -> None:
        self.tape, self.pools, self.luck = tape, pools, luck
        self.script = Script(tape, pools, luck)
        self.tally: dict[str, int] = {}
        self._steering = tape["steering"]
        self._order = tuple(self._steering["order"])
        self._files, self._console = {*files, HELPER_FILE}, console
        self._sites: dict[Chain, Site] = {}
        self._named: dict[str, Site] = {}
        self._spare = self._beyond = self._missed = self._opening = 0
        self._dealt: dict[int, list[int]] = {}  # positions given since each pool was last whole
        self._last_site: Site | None = None
        self._filled: dict[int, int] = {}  # fillers given, by the outcomes taken before them

    def fraction(self, natural: float) -> float:
        site, fit, outcome = self._next(None)
        if outcome is None:
            return natural
        self._take(site)
        fraction = fit.fraction(outcome, self.tape["edge"], self._is_mirrored(site), self.luck)
        return natural if fraction is None else fraction

    def index(self, items: Sequence[Any], natural: int, weights: Weights = None) -> int:
        if type(items) is not range and len(items) > MOST_LISTED:
            items = range(len(items))
        drawn = population_of(items, weights)
        if self._steering["way"] == "listed" and type(items) is range:
            pools = [self.pools[pool] for pool in self.script.pools()]
            drawn = list_indexed(self._frames(), len(items), pools) or drawn
        if self._steering["way"] in ("packed", "unpacked") and (packed := self._pack(drawn)):
            return packed[0]
        chosen = self._choose(drawn)
        return natural if chosen is None else chosen

    def arrange(self, pile: list[Any], original: Sequence[Any], dealt: int | None) -> None:
        whole = population_of(original)
        left = list(range(whole.size))
        chosen: list[int] = []
        is_by_value = any(self._fit(whole, pool).way == "value" for pool in self.script.pools())
        while left and (dealt is None or len(chosen) < dealt):
            taken = len(self.script.taken)
            if is_by_value:
                rest = Population(tuple(map(whole.name, left))) if chosen else whole
                place = self._choose(rest, shuffles=dealt is None)
                place = None if place is None else left[place]
            else:  # its things are told by where they first lay
                place = self._choose(whole, shuffles=dealt is None, unavailable=chosen)
            if place is None:
                break
            chosen.append(place)
            left.remove(place)
            # A shuffle settles as many places as the reference deals from one pile.
            goes_on = any(map(self.script.is_following, self.script.pools()))
            if dealt is None and not goes_on and taken < len(self.script.taken):
                break
        if not chosen:
            return
        self._spare += dealt is None and len(left) > 1
        self.luck.shuffle(left)
        places = _laid_out(chosen, left, self._steering) if dealt is None else [*chosen, *left]
        pile[:] = [original[place] for place in places]

    def site(self, kind: str, size: int) -> Site:
        """Count a draw at the site that is running."""
        frames = self._frames()
        # Code is known by its id, since hashing it is slow.
        where = tuple(dict.fromkeys([(id(frame.f_code), frame.f_lasti) for frame in frames]))
        if (site := self._sites.get(where)) is None:
            chain = dict.fromkeys((frame.f_code, _position(frame)) for frame in frames)
            name = " ".join(f"{code.co_filename}:{at}" for code, at in chain)
            new = {
                "name": name,
                "file": frames[0].f_code.co_filename if frames else "",
                "line": frames[0].f_lineno if frames else 0,
                "functions": [code.co_name for code, _ in chain],
                "kind": kind,
                "size": size,
                "way": "free",
                "count": 0,
                "opening": 0,
            }
            site = self._sites[where] = self._named.setdefault(name, new)
        if site is self._last_site:
            site["is_run_on"] = True
        self._last_site = site
        site["count"] += 1
        site["opening"] += not self._console.asked
        return site

    def count_spare(self, is_beyond: bool) -> None:
        """Count a draw that the script does not decide."""
        self._spare += 1
        self._beyond += is_beyond

    def read(self) -> dict[str, Any]:
        drawn = {
            "used": len(self.script.taken),
            "spare": self._spare,
            "beyond": self._beyond,
            "missed": self._missed,
            "sites": [dict(site) for site in list(self._named.values())[:MOST_SITES]],
            "tally": self.tally,
        }
        learnt = {"outcomes": self.script.taken, "origins": {"opening": self._opening}}
        return drawn | {"learnt": learnt} if self.tape["open_ended"] else drawn

    def _choose(
        self, drawn: Population, shuffles: bool = False, unavailable: Collection[int] = ()
    ) -> int | None:
        """Return the position that gives the next outcome, or None to leave it to chance."""
        site, fit, outcome = self._next(drawn)
        site["shuffles"] = shuffles
        if outcome is None:
            return None
        if not site.get("misfit") and not unavailable:
            site["misfit"] = fit.misfit(self.script.taken)
        if not unavailable and (filler := self._filler(fit)) is not None:
            return filler
        dealt = self._dealt.setdefault(site["pool"], [])
        if not self.script.is_following(site["pool"]):
            dealt.clear()
        elif fit.way == "place" and fit.size == fit.whole.size and outcome in fit.pool.names():
            unavailable = unavailable or dealt  # it draws again if it gets the same index
        while outcome is not None:
            is_repeat = outcome in self.script.gone(site["pool"])
            self._take(site)
            settings = (outcome, self.tape["edge"], self._is_mirrored(site), self.luck)
            # An outcome that is listed several times may lie in a place that is still free.
            for _ in range(MOST_TRIES):
                if (place := fit.index(*settings)) not in unavailable:
                    break
            else:
                place = None
            if place is not None or not is_repeat:
                self._missed += place is None
                dealt += [] if place is None else [place]
                return place
            outcome = self.script.peek(site["pool"])  # the reference drew again; this need not
        return None

    def _filler(self, fit: Fit) -> int | None:
        """Return the position of a thing that is no outcome, if the tape asks for one now."""
        filler, step = self.tape["filler"], len(self.script.taken)
        if filler is None or not fit.fillers or self._filled.get(step) == self.tape["fillers_each"]:
            return None
        self._filled[step] = self._filled.get(step, 0) + 1
        return fit.fillers[min(int(filler * len(fit.fillers)), len(fit.fillers) - 1)]

    def _next(self, drawn: Population | None) -> tuple[Site, Fit, str | None]:
        """Find the draw's site, its fit to the likeliest pool, and the outcome that is due."""
        pool, *others = pools = self.script.pools(self._steering["last_first"])
        if others and not self._steering["in_order"]:
            pool = max(pools, key=lambda pool: self._fit(drawn, pool).closeness)
        fit = self._fit(drawn, pool)
        site = self.site("words" if fit.is_words else "numbers" if drawn else "float", fit.size)
        free = self._steering["free"]
        is_free = fit.way == "free" or site["name"] in free or site["kind"] in free
        is_free = is_free or bool(self._steering["helper"])
        outcome = None if is_free else self.script.peek(pool)
        if site["count"] == 1:
            site |= {"pool": pool, "is_plain": fit.is_plain}
            site["misfit"] = fit.misfit(()) if fit.way == "free" else None
        if outcome is None:
            self.count_spare(is_beyond=not is_free and not fit.is_words)
        elif site["way"] == "free" or site["pool"] != pool:
            site["misfit"] = None if site["way"] == "free" else site["misfit"]
            site |= {"pool": pool, "way": fit.way}
            site["is_coarse"] = site.get("is_coarse") or fit.is_coarse
        return site, fit, outcome

    def _fit(self, drawn: Population | None, pool: int) -> Fit:
        whole, way, gone = self.pools[pool], self._steering["way"], self.script.gone(pool)
        key = (drawn and drawn.key, gone, way, self._order)
        if (fit := whole.fits.get(key)) is None:
            fit = whole.fits[key] = Fit(drawn, whole, gone, way, self._order)
        return fit

    def _pack(self, drawn: Population) -> list[int]:
        """Return the one index whose digits are the next few outcomes, if the sizes allow."""
        upcoming = self.script.upcoming(MOST_PACKED)
        for count in range(2, len(upcoming) + 1):
            steps = upcoming[:count]
            if prod(self.pools[pool].size for pool, _ in steps) != drawn.size:
                continue
            site = self.site("numbers", drawn.size)
            # A list, or digits of several kinds, may be in an order that is not tried.
            is_plain = isinstance(drawn.items, range) and len({pool for pool, _ in steps}) == 1
            site |= {"way": "packed", "is_plain": is_plain}
            index = 0
            for pool, outcome in steps if self._steering["way"] == "packed" else steps[::-1]:
                index = index * self.pools[pool].size + self.pools[pool].places(outcome)[0]
            for pool, _ in steps:
                self.script.take(pool)
            return [index]
        return []

    def _take(self, site: Site) -> None:
        self.script.take(site["pool"])
        self._opening += not self._console.asked

    def _is_mirrored(self, site: Site) -> bool:
        mirrored = self._steering["mirrored"]
        return bool(mirrored) and ("*" in mirrored or site["name"] in mirrored)

    def _frames(self) -> list[FrameType]:
        """Return the program's own frames, innermost first."""
        frames = []
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code.co_filename != "<check>":
            if frame.f_code.co_filename in self._files:
                frames.append(frame)
            frame = frame.f_back
        return frames


def _position(frame: FrameType) -> object:
    """Return where the running call is written. Python compiles the test of a `while` twice."""
    if sys.version_info < (3, 11):  # which does not say where in a line an instruction came from
        return frame.f_lineno, frame.f_lasti
    return _positions(frame.f_code)[frame.f_lasti // 2]


@lru_cache(maxsize=100)
def _positions(code: Any) -> list[object]:
    return list(code.co_positions())


def _laid_out(chosen: list[int], rest: list[int], steering: dict[str, Any]) -> list[int]:
    """Put the chosen items where the steering says that a shuffled list is dealt from."""
    places = [*chosen, *rest]
    if steering["spread"] == "burnt":
        places = [*rest[:1], *chosen, *rest[1:]]
    elif steering["spread"] == "halves":
        places = [*places[::2], *places[1::2]]
    return places[::-1] if steering["from_back"] else places
