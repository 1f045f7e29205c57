"""Every source of chance in the standard library, put on one tape.

A draw takes one number u from 0 to 1; a draw below n is floor(u * n). Draws are told apart by
their type (see `model.draws`), so that a random greeting does not use up a die.
"""

import os
import random
import sys
from collections.abc import Callable, MutableSequence, Sequence
from functools import partial
from typing import Any

from grader.engine.guest.instruments.dealer import Dealer
from grader.engine.guest.meter import Meter

DrawType = tuple[str, int]  # its kind and its size
ANY = ("any", 0)  # the track for types that have none of their own
FLOAT = ("float", 0)
MOST_TYPES = 200
MAX_PILE = 1000
_Generator = random.Random


class Chance:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self.begin("", 0)

    def begin(
        self, seed: str, most: int, tape: Sequence[Any] = (), loop: bool = False, stack: Any = None
    ) -> None:
        self.seed = seed
        self.stream: Callable[[], float] = self._first_draw
        self.tape = {(t["type"]["kind"], t["type"]["size"]): t["numbers"] for t in tape}
        self.dealer = stack and Dealer(self._meter.files, **stack)
        self.heeds_seeds = True
        self.counts: dict[DrawType, int] = {}
        self.used: dict[DrawType, int] = {}
        self.pile = 0  # the largest collection shuffled or picked from
        self._loop = loop
        self._most = most
        self.renew()

    def renew(self) -> None:
        """A fresh allowance of draws, for another run on the same stream."""
        self.left = self._most

    def read(self) -> dict[str, Any]:
        """Return a plain `Drawn`."""
        return {
            "made": _listed(self.counts),
            "used": _listed(self.used),
            "pile": self.pile,
            "stacked": self.dealer.dealt if self.dealer else 0,
            "foreign": "numpy.random" in sys.modules,
        }

    def _first_draw(self) -> float:
        """Seeding takes longer than most cases do, so it waits until it is needed."""
        if self.stream == self._first_draw:
            self.stream = _Generator(self.seed).random
        return self.stream()

    def draw(self, drawn: DrawType, own: Callable[[], float] | None) -> float:
        counts = self.counts
        counts[drawn] = counts.get(drawn, 0) + 1
        self.left = left = self.left - 1
        if left < 1000:
            if left < 0:
                self._meter.stop("draws")
            if left == 999:
                self._meter.glance()
        if self.tape and (scripted := self._from_tape(drawn)) is not None:
            return scripted
        return (own or self.stream)()

    def _from_tape(self, drawn: DrawType) -> float | None:
        wanted = self._loop or drawn[0] != "word"
        name = drawn if drawn in self.tape or not wanted else ANY
        track = self.tape.get(name)
        if not track:
            return None
        position = self.used.get(name, 0)
        self.used[name] = position + 1
        return track[position % len(track)] if self._loop or position < len(track) else None


def _listed(counts: dict[DrawType, int]) -> list[dict[str, Any]]:
    pairs = list(counts.items())[:MOST_TYPES]
    return [{"type": {"kind": kind, "size": size}, "count": n} for (kind, size), n in pairs]


def install(chance: Chance) -> None:
    class Random(_Generator):
        own: Callable[[], float] | None = None

        def seed(self, a: object = None, version: int = 2) -> None:
            """A fixed seed inside a function repeats its draws, as it would for the student."""
            if a is not None and chance.heeds_seeds:
                stream = _Generator(f"{chance.seed}/{a!r}").random
                if self is shared:
                    chance.stream = stream
                else:
                    self.own = stream

        def random(self) -> float:
            return chance.draw(FLOAT, self.own)

        def getrandbits(self, k: int, /) -> int:
            if k <= 32:
                return self._randbelow(1 << k)
            return self.getrandbits(32) << (k - 32) | self.getrandbits(k - 32)

        def _randbelow(self, n: int) -> int:
            if n > 2**40:
                return self.getrandbits(n.bit_length() + 32) % n
            index = int(chance.draw(("index", n), self.own) * n)
            return chance.dealer.index_for_caller(n, index) if chance.dealer else index

        def choice(self, seq: Any) -> Any:
            n = len(seq)
            if not n or n > MAX_PILE:
                return super().choice(seq)
            chance.pile = max(chance.pile, n)
            words = chance.tape and isinstance(seq[0], str) and not seq[0].isdigit()
            index = int(chance.draw(("word" if words else "index", n), self.own) * n)
            return seq[chance.dealer.index(seq, index) if chance.dealer else index]

        def shuffle(self, x: MutableSequence[Any], random: object = None) -> None:
            self._mix(x, len(x) - 1, len(x))

        def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
            size = len(population) if counts is None else sum(counts := list(counts))
            if not isinstance(population, Sequence) or not 0 <= k <= size <= MAX_PILE:
                return super().sample(population, k, counts=counts)
            pile = list(population)
            if counts is not None:
                pile = [x for x, n in zip(pile, counts, strict=True) for _ in range(n)]
            self._mix(pile, min(k, size - 1), k)
            return pile[:k]

        def _mix(self, pile: MutableSequence[Any], places: int, dealt: int) -> None:
            """Put random items in the first places. Off the tape, that counts as one draw."""
            n = len(pile)
            if n > chance.pile:
                chance.pile = n
            taped = bool(chance.tape)
            if not taped:
                chance.draw(("index", n), self.own)
            stream = self.own or chance.stream
            if type(pile) is list and places == n - 1 and not taped:
                pile.sort(key=partial(next, iter(stream, None)))  # for a million deals, quicker
                places = 0
            for i in range(places):
                j = i + int(
                    (chance.draw(("index", n - i), self.own) if taped else stream()) * (n - i)
                )
                pile[i], pile[j] = pile[j], pile[i]
            if chance.dealer:
                chance.dealer.stack(pile, dealt)

    class SystemRandom(Random):
        def seed(self, a: object = None, version: int = 2) -> None:
            """The system's source takes no seed."""

    shared = Random()
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))
    vars(random).update(Random=Random, SystemRandom=SystemRandom, _inst=shared)
    os.urandom = lambda size: bytes(shared.getrandbits(8) for _ in range(size))
