"""Puts every source of chance in the standard library under the guest's control.

The generators are Python's own, so seeds, states and copies behave as its docs say. They count
their draws, take their entropy from the trial's seed, and let a rig overrule what comes up.
"""

import os
import random
import sys
from collections.abc import MutableSequence, Sequence
from functools import cache, partial
from itertools import pairwise
from math import floor
from typing import Any

from grader.engine.guest.instruments.chance.instrument import LAST_DRAWS, Chance
from grader.engine.guest.instruments.chance.population import MOST_LISTED

_Real = random.Random
_fraction, _bits = _Real.random, _Real.getrandbits
MOST_RIGGED = sys.maxsize  # a larger range has no len()
MOST_MIXED = 1000  # a sample of more is quicker by Python's own method


@cache  # once is enough: no run of a shared guest can undo it
def install() -> Chance:
    """Replace `random`'s classes and functions, and the system's source beneath `secrets`."""
    chance = Chance()
    generator = generator_class(chance)

    class SystemRandom(generator):  # type: ignore[valid-type, misc]
        def seed(self, a: object = None, version: int = 2) -> None:
            super().seed()  # the system's source takes no seed

        def getrandbits(self, k: int, /) -> int:
            chance.has_lent_entropy = True  # NumPy seeds its generators so
            return super().getrandbits(k)  # type: ignore[no-any-return]

    def urandom(size: int, /) -> bytes:
        chance.left -= 1
        chance.has_lent_entropy = True
        return chance.entropy.randbytes(size)

    shared = chance.shared = generator()
    for kind in (generator, SystemRandom):  # where pickle looks for them
        kind.__module__, kind.__qualname__ = "random", kind.__name__
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))
    vars(random).update(Random=generator, SystemRandom=SystemRandom, _inst=shared, _urandom=urandom)
    os.urandom = urandom
    return chance


def generator_class(chance: Chance) -> type[random.Random]:
    """Make the class that stands in for `random.Random`."""

    def count(size: int) -> None:
        chance.sizes[size] = chance.sizes.get(size, 0) + 1
        chance.left -= 1
        if chance.left < LAST_DRAWS:
            chance.run_low()

    def below(generator: _Real, size: int) -> int:
        """Draw an index as Python does."""
        count(size)
        bits = size.bit_length()
        while (index := _bits(generator, bits)) >= size:
            pass
        return index

    def mixed(generator: _Real, items: Sequence[Any], dealt: int | None) -> list[Any]:
        """Return the items with the first `dealt`, or all, in random order. It is one draw."""
        size, pile = len(items), list(items)
        count(size)
        if size > chance.pile:
            chance.pile = size
        if dealt is None:
            stream = iter(partial(_fraction, generator), None)
            pile.sort(key=partial(next, stream))  # for a million deals, quicker
        for place in range(dealt or 0):
            other = place + floor(_fraction(generator) * (size - place))
            pile[place], pile[other] = pile[other], pile[place]
        if chance.rig:
            chance.rig.arrange(pile, items, dealt)
        return pile

    class Random(_Real):
        def seed(self, a: Any = None, version: int = 2) -> None:
            if chance.is_loading:  # it is made at the top level, and outlasts a trial
                chance.keep_fresh(self)
            if a is not None and chance.heeds(a):
                chance.is_exact = True
                return super().seed(a, version)
            return super().seed(chance.entropy.getrandbits(64))

        def random(self) -> float:
            chance.left -= 1
            if chance.left < LAST_DRAWS:
                chance.run_low()
            return chance.rig.fraction(_fraction(self)) if chance.rig else _fraction(self)

        def getrandbits(self, k: int, /) -> int:
            bits = _bits(self, k)
            count(1 << min(k, 64))
            return chance.rig.index(range(1 << k), bits) if chance.rig and k <= 32 else bits

        def _randbelow(self, n: int) -> int:
            index = below(self, n) if n else 0
            return (
                chance.rig.index(range(n), index) if chance.rig and 0 < n < MOST_RIGGED else index
            )

        def randint(self, a: int, b: int) -> int:
            if type(a) is type(b) is int and a <= b:
                if not chance.rig:
                    return a + below(self, b - a + 1)
                if a > -MOST_RIGGED // 4 and b < MOST_RIGGED // 4:
                    numbers = range(a, b + 1)
                    return numbers[chance.rig.index(numbers, below(self, b - a + 1))]
            return self.randrange(a, b + 1)

        def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
            ends = (0, start) if stop is None and step == 1 else (start, stop)
            is_usual = all(type(n) is int and abs(n) < MOST_RIGGED // 2 for n in (*ends, step))
            if is_usual and step and (numbers := range(*ends, step)):  # type: ignore[arg-type]
                index = below(self, len(numbers))
                return numbers[chance.rig.index(numbers, index) if chance.rig else index]
            return super().randrange(start, stop, step)

        def choice(self, seq: Any) -> Any:
            size = len(seq)
            if not size or isinstance(seq, dict | set):
                return super().choice(seq)
            chance.pile = max(chance.pile, size)
            index = below(self, size)
            return seq[chance.rig.index(seq, index) if chance.rig else index]

        def choices(
            self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
        ) -> list[Any]:
            rig = chance.rig
            if not rig or isinstance(population, dict | set):
                return super().choices(population, weights, cum_weights=cum_weights, k=k)
            weights = weights if weights is None or type(weights) is int else list(weights)
            chance.rig = None
            try:
                places = super().choices(
                    range(len(population)), weights, cum_weights=cum_weights, k=k
                )
            finally:
                chance.rig = rig
            if cum_weights is not None:
                weights = [high - low for low, high in pairwise((0, *cum_weights))]
            weights = weights if weights and len(set(weights)) > 1 else None
            return [population[rig.index(population, place, weights)] for place in places]

        def shuffle(self, x: MutableSequence[Any], *ignored: Any) -> None:
            if (chance.is_exact and not chance.rig) or len(x) > MOST_LISTED:
                return super().shuffle(x)
            if type(x) is list:
                x[:] = mixed(self, x, None)
                return None
            for place, item in enumerate(mixed(self, [x[n] for n in range(len(x))], None)):
                x[place] = item
            return None

        def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
            is_usual = (
                isinstance(population, (list, Sequence)) and type(k) is int and counts is None
            )
            most = MOST_LISTED if chance.rig else 0 if chance.is_exact else MOST_MIXED
            if is_usual and 0 <= k <= len(population) <= most:
                return mixed(self, population, k)[:k]
            if is_usual and chance.rig and 0 <= k <= MOST_MIXED < len(population):
                places: dict[int, None] = {}
                while len(places) < k:
                    places[chance.rig.index(population, below(self, len(population)))] = None
                return [population[place] for place in places]
            if chance.rig and counts is not None:
                repeated = zip(population, counts, strict=True)
                return self.sample([item for item, n in repeated for _ in range(n)], k)
            return super().sample(population, k, counts=counts)

    return Random
