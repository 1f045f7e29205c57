"""The stacked deck: known hands for code that draws from something recognisable as 52 cards."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from random import Random
from types import FrameType
from typing import Any

from grader.engine.guest.instruments.chance.rig import Rig, Weights

RANKS, SUITS = 13, 4
DECK = RANKS * SUITS
HANDS_OF_EACH_SHAPE = 100
MOST_STRANGERS = 100  # decks that cannot be read, after which the dealer stops trying

Reading = Callable[[Any], object]  # a way to find a card's rank
READINGS: tuple[Reading, ...] = (
    lambda card: card,
    lambda card: card[0],
    lambda card: card[-1],
    lambda card: card[1:],
    lambda card: card.split()[0],
    lambda card: card.split()[-1],
    lambda card: card.rank,
    lambda card: card["rank"],
    lambda card: card.value,
)
# Numbered cards can be read either way, so the grader tries one and then the other.
BY_SUIT: tuple[Reading, ...] = (lambda card: card % RANKS,)
BY_RANK: tuple[Reading, ...] = (lambda card: card // SUITS, lambda card: (card - 1) // SUITS)


class Dealer(Rig):
    """Deals hands of `shapes`, such as AAABB. `places` says where in a shuffled deck one goes."""

    def __init__(
        self,
        files: Collection[str],
        shapes: Sequence[str],
        places: Sequence[int],
        seed: str,
        by_suit: bool,
    ) -> None:
        source = Random(seed)
        self._pick = source.random
        self._hands = [_hand(shape, source) for shape in shapes for _ in range(HANDS_OF_EACH_SHAPE)]
        self._places = tuple(places)
        self._files = files
        self._readings = READINGS + (BY_SUIT if by_suit else BY_RANK)
        self._rank_of = READINGS[0]
        self._ranks: list[object] = []
        self._known: set[object] = set()
        self._hand: list[object] = []
        self._last_deck: list[object] | None = None
        self._strangers = 0
        self.dealt = 0

    def index(self, items: Sequence[Any], natural: int, weights: Weights = None) -> int:
        if type(items) is range:
            return self._index_for_caller(len(items), natural)
        return self._index_in(items, natural)

    def read(self) -> dict[str, Any]:
        return {"stacked": self.dealt}

    def arrange(self, pile: list[Any], original: Sequence[Any], dealt: int | None) -> None:
        size = len(pile) if dealt is None else dealt
        ranks = self._ranks_in(pile)
        if ranks is None:
            return
        wanted = self._hand[DECK - len(pile) :]
        for place, rank in zip(_places_among(size, self._places), wanted, strict=False):
            if rank in ranks:
                found = ranks.index(rank)
                pile[place], pile[found] = pile[found], pile[place]
                ranks[found], ranks[place] = ranks[place], None

    def _index_in(self, pile: Sequence[Any], natural: int) -> int:
        """Find where the hand's next card lies, looking from the naturally drawn index onwards."""
        ranks = self._ranks_in(pile)
        if ranks is None:
            return natural
        rank = self._hand[DECK - len(pile)]
        rotated = ranks[natural:] + ranks[:natural]
        return (natural + rotated.index(rank)) % len(pile) if rank in ranks else natural

    def _index_for_caller(self, n: int, natural: int) -> int:
        """Find the deck in the caller, for `deck.pop(randrange(len(deck)))`."""
        if not DECK - len(self._places) < n <= DECK:
            return natural
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename not in self._files:
            frame = frame.f_back
        for scope in (frame.f_locals, frame.f_globals) if frame else ():
            for value in scope.values():
                if type(value) is list and len(value) == n:
                    return self._index_in(value, natural)
        return natural

    def _ranks_in(self, pile: Sequence[Any]) -> list[object] | None:
        """Read each card's rank. A whole deck starts a new hand; a shorter one goes on with it."""
        if self._strangers > MOST_STRANGERS or not 0 <= DECK - len(pile) < max(1, len(self._hand)):
            return None
        if self._rank_of is READINGS[0] and pile == self._last_deck:  # as nearly every deal is
            self._start_hand()
            return list(pile)
        for reading in (self._rank_of, *self._readings):
            try:
                ranks = list(pile) if reading is READINGS[0] else list(map(reading, pile))
                if len(pile) < DECK:
                    return ranks
                is_known = set(ranks) == self._known
            except (TypeError, AttributeError, LookupError):
                continue
            if is_known or list(Counter(ranks).values()) == [SUITS] * RANKS:
                if not is_known:
                    self._known, self._ranks = set(ranks), sorted(set(ranks), key=repr)
                self._rank_of, self._last_deck = reading, list(ranks)
                self._start_hand()
                return ranks
        self._strangers += 1
        return None

    def _start_hand(self) -> None:
        hand = self._hands[int(self._pick() * len(self._hands))]
        self._hand = list(map(self._ranks.__getitem__, hand))
        self.dealt += 1


@cache
def _places_among(size: int, places: tuple[int, ...]) -> Sequence[int]:
    fits = all(-size <= place < size for place in places)
    return [place % size for place in places] if fits else range(size)


def _hand(shape: str, source: Random) -> list[int]:
    ranks = dict(zip(dict.fromkeys(shape), source.sample(range(RANKS), RANKS), strict=False))
    return [ranks[letter] for letter in source.sample(shape, len(shape))]
