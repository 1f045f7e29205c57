"""The things that a draw is made from, by name, whether the program's or the reference's."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from grader.engine.guest.values import describe

MOST_LISTED = 20_000
MOST_SHOWN = 8
MOST_SHIFTED = 100
ENDS = 50  # of a long range, only this many at each end are compared


class Population:
    """A range of whole numbers, or a list of names that may have weights and repeats."""

    def __init__(self, items: range | tuple[str, ...], weights: Sequence[float] = ()) -> None:
        self.items, self.weights = items, tuple(weights)
        self.size = len(items)
        self.key = (items, self.weights)
        self.is_test = False
        self.fits: dict[object, Any] = {}  # as a pool, it remembers how draws were fitted to it
        self._places: dict[str, list[int]] = {}
        for place, name in enumerate(() if isinstance(items, range) else items):
            if not weights or weights[place]:
                self._places.setdefault(name, []).append(place)
        self._totals = list(accumulate(self.weights))

    @property
    def is_words(self) -> bool:
        """Whether some name is not a whole number."""
        return not all(name.lstrip("-").isdecimal() for name in self._places)

    def name(self, place: int) -> str:
        """Return the name of the thing at this position."""
        return str(self.items[place])

    def places(self, name: str) -> list[int]:
        """Return every position of the name."""
        if not isinstance(self.items, range):
            return self._places.get(name, [])
        is_number = name.removeprefix("-").isdecimal() and int(name) in self.items
        return [self.items.index(int(name))] if is_number else []

    def names(self) -> list[str]:
        """Return each name once; of a long range, those at its ends."""
        if not isinstance(self.items, range):
            return list(self._places)
        ends = self.items if self.size <= MOST_LISTED else (*self.items[:ENDS], *self.items[-ENDS:])
        return list(map(str, ends))

    def weight(self, name: str) -> float:
        """Return the name's weight, or how often it is listed."""
        return sum(self.weights[place] if self.weights else 1 for place in self.places(name))

    def share(self, place: int) -> tuple[float, float]:
        """Return the stretch of 0 to 1 that belongs to this position."""
        if not self.weights:
            return place / self.size, (place + 1) / self.size
        high, total = self._totals[place], self._totals[-1]
        return (high - self.weights[place]) / total, high / total

    def place_at(self, fraction: float) -> int:
        """Return the position whose share holds this number."""
        if not self.weights:
            return min(int(fraction * self.size), self.size - 1)
        return min(bisect_right(self._totals, fraction * self._totals[-1]), self.size - 1)

    def without(self, names: Collection[str]) -> "Population":
        """Return what is left once one of each of these names has been taken."""
        if not names or self.size > MOST_LISTED:
            return self
        left = dict(enumerate(map(str, self.items)))
        for name in names:
            left.pop(next((place for place in self.places(name) if place in left), -1), None)
        return Population(tuple(left.values()), [self.weights[n] for n in left if self.weights])

    def in_order(self, order: Sequence[str]) -> "Population":
        """Return the same things, sorted as their names are in `order`."""
        if not order or self.size > MOST_LISTED:
            return self
        rank = {name: place for place, name in enumerate(order)}
        places = sorted(range(self.size), key=lambda place: rank.get(self.name(place), len(rank)))
        weights = [self.weights[place] for place in places if self.weights]
        return Population(tuple(map(self.name, places)), weights)

    def as_range(self) -> range | None:
        """Return the numbers in ascending order, if they are consecutive and equally likely."""
        if isinstance(self.items, range):
            return self.items if self.items.step > 0 else self.items[::-1]
        if self.weights or self.is_words or not self._places:
            return None
        numbers = range(min(map(int, self.items)), max(map(int, self.items)) + 1)
        fits = len(numbers) == self.size and set(map(str, numbers)) == self._places.keys()
        return numbers if fits else None

    def describe(self) -> str:
        """Say what it holds, as in "1 to 6" or "rock, paper, scissors"."""
        if (numbers := self.as_range()) and self.size > 2:
            steps = f" in steps of {numbers.step}" if numbers.step > 1 else ""
            return f"{numbers[0]} to {numbers[-1]}{steps}"
        listed = ", ".join(self.name(place)[:30] for place in range(min(self.size, MOST_SHOWN)))
        return listed + (f", ... ({self.size} in all)" if self.size > MOST_SHOWN else "")

    def plain(self) -> dict[str, Any]:
        """Return it as a plain `Pool`."""
        if numbers := self.as_range():
            return {"numbers": [numbers.start, numbers.stop, numbers.step]}
        return {"names": list(self.items), "weights": list(map(float, self.weights))}


def name_of(item: object) -> str:
    """Return what a script calls the item."""
    return item if type(item) is str else describe(item, str)


def population_of(items: Sequence[Any], weights: Sequence[float] | None = None) -> Population:
    """Name the things that a program draws from."""
    if type(items) is range and not weights:
        return Population(items)
    return Population(tuple(name_of(items[place]) for place in range(len(items))), weights or ())


def pool_from_plain(pool: dict[str, Any]) -> Population:
    """Read a plain `Pool`."""
    items = range(*pool["numbers"]) if pool["numbers"] else tuple(pool["names"])
    population = Population(items, pool["weights"])
    population.is_test = pool["is_test"]
    return population


def respelled(drawn: Population, pool: Population) -> Population:
    """Give the program's things the pool's names, where they are only spelled another way.

    So "Rock" is rock, ("K", "H") is KH, and "K of hearts" is K where the pool holds only ranks.
    """
    if isinstance(drawn.items, range) or all(map(pool.places, drawn.names())):
        return drawn
    if numbered := _with_words_as_numbers(drawn, pool):
        return numbered
    for spellings in (_in_any_case, _in_any_order, _by_a_part):
        known: dict[str, list[str]] = {}
        for name in pool.names():
            known.setdefault(spellings(name, whole=True)[0], []).append(name)
        found = [[n for s in spellings(name) for n in known.get(s, ())] for name in drawn.items]
        matched = [len(names) == 1 for names in found]
        if all(matched) or (spellings is _in_any_case and any(matched)):
            pairs = zip(found, drawn.items, strict=True)
            names = tuple(names[0] if len(names) == 1 else own for names, own in pairs)
            return Population(names, drawn.weights)
    return drawn


def _with_words_as_numbers(drawn: Population, pool: Population) -> Population | None:
    """Read each word in a row of the pool's numbers as the one whose place it takes.

    So in 2 to 10, J, Q, K, A the jack is 11, and the ace is 14 or 1, whichever the pool has.
    """
    if drawn.size != pool.size or not (numbers := pool.as_range()):
        return None
    names = list(map(str, numbers))
    for shift in range(len(names) if drawn.is_words and pool.size <= MOST_SHIFTED else 0):
        row = (*names[shift:], *names[:shift])
        pairs = zip(map(str, drawn.items), row, strict=True)
        agreeing = [own == name for own, name in pairs if own.lstrip("-").isdecimal()]
        if agreeing and all(agreeing):
            return Population(row, drawn.weights)
    return None


def _in_any_case(name: str, whole: bool = False) -> list[str]:
    return [name.casefold().strip()]


def _in_any_order(name: str, whole: bool = False) -> list[str]:
    return ["".join(sorted(filter(str.isalnum, name.casefold()))) or name]


def _by_a_part(name: str, whole: bool = False) -> list[str]:
    parts = "".join(letter if letter.isalnum() else " " for letter in name.casefold()).split()
    return [name.casefold()] if whole else parts
