"""The rig for the reference: gives each draw its outcome by value, and notes what it drew from."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from grader.engine.guest.instruments.chance.population import (
    MOST_LISTED,
    Population,
    name_of,
    population_of,
    respelled,
)
from grader.engine.guest.instruments.chance.rig import Rig, Weights
from grader.engine.guest.instruments.chance.script import MOST_ADDED
from grader.engine.guest.instruments.console import Console


class Learner(Rig):
    """A draw that cannot give the next outcome is left to chance, as a greeting would be."""

    def __init__(self, tape: dict[str, Any], console: Console) -> None:
        self._tape, self._console = tape, console
        self._outcomes: list[str] = []
        self._pools: list[Population] = []
        self._gone: list[list[str]] = []  # by pool
        self._sources: list[int] = []
        self._following: list[int] = []
        self._opening = self._spare = self._beyond = 0
        self._refused = ""

    def fraction(self, natural: float) -> float:
        self._spare += 1
        return natural

    def index(self, items: Sequence[Any], natural: int, weights: Weights = None) -> int:
        if type(items) is not range and len(items) > MOST_LISTED:
            self._refused = self._refused or f"more than {MOST_LISTED:,} things"
            return natural
        place = self._choose(population_of(items, weights), natural)
        return natural if place is None else place

    def arrange(self, pile: list[Any], original: Sequence[Any], dealt: int | None) -> None:
        from_back = dealt is None and self._tape["steering"]["from_back"]
        most = dealt if dealt is not None else 1 if self._tape["one_from_shuffle"] else len(pile)
        left = list(original)
        names, natural = ([name_of(item) for item in items] for items in (original, pile))
        chosen: list[Any] = []
        while len(chosen) < most:
            drawn = Population(tuple(names))
            by_chance = drawn.places(natural[0])[0]
            if dealt is None and chosen and self._place_of_next(drawn, by_chance) is None:
                break
            if (place := self._choose(drawn, by_chance)) is None:
                break
            chosen.append(left.pop(place))
            natural.remove(names.pop(place))
        rank = {name: place for place, name in enumerate(natural)}
        rest = sorted(left, key=lambda item: rank[name_of(item)])
        self._spare += dealt is None and len(rest) > 1
        pile[:] = [*rest, *chosen[::-1]] if from_back else [*chosen, *rest]

    def read(self) -> dict[str, Any]:
        origins = {"pools": self._sources, "following": self._following, "opening": self._opening}
        pools = [pool.plain() for pool in self._pools]
        learnt = {"outcomes": self._outcomes, "origins": origins, "pools": pools}
        return {
            "used": len(self._outcomes),
            "spare": self._spare,
            "beyond": self._beyond,
            "learnt": learnt | {"refused": self._refused},
        }

    def _choose(self, drawn: Population, natural: int) -> int | None:
        place = self._place_of_next(drawn, natural)
        if place is None:
            self._spare += 1
            if len(self._outcomes) < len(self._tape["outcomes"]):
                self._refused = self._refused or drawn.describe()
            else:
                self._beyond += self._pool_like(drawn) is not None
            return None
        self._refused = ""
        self._note(drawn, drawn.name(place))
        return place

    def _place_of_next(self, drawn: Population, natural: int) -> int | None:
        script, step = self._tape["outcomes"], len(self._outcomes)
        if self._tape["learning"] == "dice" and not self._is_die(drawn):
            return None
        if step >= len(script):
            return natural if self._tape["open_ended"] and step < MOST_ADDED else None
        wanted = respelled(Population((script[step],)), drawn).name(0)
        return next(iter(drawn.places(wanted)), None)

    def _is_die(self, drawn: Population) -> bool:
        numbers = drawn.as_range()
        return bool(numbers and numbers[0] == numbers.step == 1) or self._follows(drawn) is not None

    def _note(self, drawn: Population, outcome: str) -> None:
        if (pool := self._follows(drawn)) is not None:
            self._following.append(len(self._outcomes))
        else:
            if (pool := self._pool_like(drawn)) is None:
                pool = len(self._pools)
                self._pools.append(drawn)
                self._gone.append([])
            self._gone[pool] = []
        self._gone[pool].append(outcome)
        self._sources.append(pool)
        self._outcomes.append(outcome)
        self._opening += not self._console.asked

    def _follows(self, drawn: Population) -> int | None:
        """Return the pool of which this is what the last outcomes have left."""
        for index, (pool, gone) in enumerate(zip(self._pools, self._gone, strict=True)):
            if pool.size - len(gone) == drawn.size and _is_alike(pool.without(gone), drawn):
                return index
        return None

    def _pool_like(self, drawn: Population) -> int | None:
        return next((n for n, pool in enumerate(self._pools) if _is_alike(pool, drawn)), None)


def _is_alike(one: Population, other: Population) -> bool:
    """Say whether they hold the same things, in any order."""
    if one.key == other.key:
        return True
    if one.size != other.size or one.size > MOST_LISTED or one.weights or other.weights:
        return False
    return Counter(map(str, one.items)) == Counter(map(str, other.items))
