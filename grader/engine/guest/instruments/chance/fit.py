"""Works out how one draw of a program can give the outcomes of one of the reference's pools."""

from collections.abc import Collection, Sequence
from functools import cached_property
from random import Random
from typing import Any

from grader.engine.guest.instruments.chance.population import MOST_LISTED, Population, respelled

FINE = 20  # a draw with this many values for each outcome is as good as a float
MARGIN = 0.05  # of an outcome's share, at each edge: 0.33 will do for a third
TEST_ENDS = (1e-6, 1 - 1e-6)
EXAMPLES = 3


class Fit:
    """One kind of draw beside one pool. `drawn` is None for a float.

    `gone` is what the reference has drawn from the pool and not put back.
    """

    def __init__(
        self,
        drawn: Population | None,
        whole: Population,
        gone: Sequence[str],
        way: str,
        order: Sequence[str],
    ) -> None:
        own = drawn
        self.drawn = drawn = drawn and respelled(drawn, whole)
        # Where only a part of each thing is the outcome, the rest of it may be other outcomes.
        self._is_partial = bool(own and drawn and len(drawn.names()) < len(own.names()))
        self.whole, self.pool = whole, whole.without(gone)
        self.size = drawn.size if drawn else 0
        self.is_words = bool(drawn and drawn.is_words)
        self.shared = sum(bool(whole.places(name)) for name in drawn.names()) if drawn else 0
        self.has_same_names = bool(drawn and self.shared == len(drawn.names()))
        self.is_same_size = self.size in (self.pool.size, whole.size)
        self.way = self._natural_way() if way == "natural" else self._allowed(way)
        # An index into the whole pool, with a second try on a repeat, is as good as one into
        # what is left of it.
        uses_whole = self.size == whole.size or (not drawn and way == "value")
        self._target = (whole if uses_whole else self.pool).in_order(order)
        self.missing, self.extra, self.fillers = self._differences(gone)

    @cached_property
    def closeness(self) -> tuple[bool, int, bool]:
        """How likely it is that the draw is meant for this pool; higher is likelier."""
        is_one_out = bool(self.drawn) and abs(self.size - self.pool.size) == 1
        shares_words = self.is_words and self.shared > 0 and not self.whole.as_range()
        likeness = self.is_same_size + self.has_same_names
        return shares_words, likeness, is_one_out and not self.is_same_size

    @cached_property
    def is_coarse(self) -> bool:
        """Whether many of the draw's values give one outcome, so that their edges need trying."""
        if self.whole.is_test or self.way not in ("place", "remainder"):
            return False
        is_weighted = bool(self._target.weights or (self.drawn and self.drawn.weights))
        return is_weighted or not self.drawn or self.size >= 2 * self._target.size

    @cached_property
    def is_plain(self) -> bool:
        """Whether one such draw could only be meant as one outcome."""
        is_mask = self.way == "place" and self.drawn and len(self.drawn.names()) < self.size
        if self._is_partial or (is_mask and self.size <= MOST_LISTED):
            return False
        if not self.drawn or self.is_same_size or self.has_same_names or self.whole.is_test:
            return True
        is_even = not self.drawn.weights and len(self.drawn.names()) >= min(self.size, 100)
        size = max(1, self.pool.size)
        return is_even and self.size % size != 0 and self.size < FINE * size

    def fraction(self, outcome: str, edge: float, mirrored: bool, luck: Random) -> float | None:
        """Return a number in the outcome's share of 0 to 1, if it has one."""
        if not (places := self._target.places(outcome)):
            return None
        if self.whole.is_test:
            fraction = TEST_ENDS[places[0]]
        else:
            low, high = self._target.share(luck.choice(places))
            fraction = low + (high - low) * (MARGIN + edge * (1 - 2 * MARGIN))
        return 1 - fraction if mirrored else fraction

    def index(self, outcome: str, edge: float, mirrored: bool, luck: Random) -> int | None:
        """Return the position of a thing that gives the outcome, if there is one."""
        assert self.drawn
        if self.way == "place":
            fraction = self.fraction(outcome, edge, mirrored, luck)
            return None if fraction is None else self.drawn.place_at(fraction)
        if self.way == "value":
            # Words say what they mean. A number may be turned upside down, as in 7 - die.
            if (
                mirrored
                and (not self.is_words or self.whole.is_test)
                and self.whole.places(outcome)
            ):
                outcome = self.whole.name(-1 - self.whole.places(outcome)[0])
            places = self.drawn.places(outcome)
            return luck.choice(places) if places else None
        if not (places := self._target.places(outcome)):
            return None
        size = self._target.size
        place = luck.choice(places)
        place = size - 1 - place if mirrored else place
        laps = max(1, self.size // size)
        return place + size * min(int(edge * laps), laps - 1) if place < self.size else None

    def misfit(self, earlier: Collection[str]) -> dict[str, Any] | None:
        """Return a plain `Misfit` if the draw has other values or odds than the pool."""
        if not self.drawn or self.whole.is_test:
            return None
        uneven = self._uneven if self.way == "value" and not self.missing else ""
        is_foreign = self.way == "free" and not self.has_same_names
        if not (self.missing or self.extra or uneven or is_foreign):
            return None
        odd = self.missing or self.extra or [uneven]
        return {
            "drawn_from": self.drawn.describe(),
            "pool": self.whole.describe(),
            "missing": self.missing[-EXAMPLES:],
            "extra": self.extra[:EXAMPLES],
            "uneven": uneven,
            "are_repeats": all(name in earlier for name in odd),
            "may_be_renamed": not self.has_same_names
            and self.drawn.as_range() is None
            and (self.is_same_size or bool(self.drawn.weights)),
        }

    def _natural_way(self) -> str:
        drawn, size = self.drawn, self.pool.size
        if not drawn:
            return "place"
        if self.whole.is_test:
            if self.has_same_names and self.shared == 2:
                return "value"
            return "free" if self.is_words and self.size != 2 else "place"
        # A range of the right size is an index, as in randrange(6) + 1.
        is_index = self.is_same_size and not self.has_same_names and drawn.as_range() is not None
        if self.shared and not is_index:
            return "value"
        if self.is_same_size:
            return "place"
        is_near = abs(self.size - size) <= max(2, size // 4)
        return "remainder" if is_near and not self.is_words else "free"

    def _allowed(self, way: str) -> str:
        """Return the way that was asked for, unless this draw cannot be meant so."""
        natural = self._natural_way()
        if not self.drawn or (self.is_words and (natural == "value" or not self.whole.is_test)):
            return natural
        if way == "value":
            return way if self.shared else "free"
        if way == "listed":
            return natural
        if self.whole.is_test:
            return "place"
        if way == "place":
            size = self.pool.size
            is_weighted = self.pool.weights or self.drawn.weights
            divides = self.is_same_size or self.size % size == 0 or self.size >= FINE * size
            return way if divides or is_weighted else natural
        return way if way == "remainder" else natural

    def _differences(self, gone: Sequence[str]) -> tuple[list[str], list[str], Sequence[int]]:
        """Return the outcomes that it lacks, its things that are none, and their positions."""
        drawn, target = self.drawn, self._target
        if not drawn or self.whole.is_test:
            return [], [], ()
        if self.way in ("value", "free"):
            missing = [name for name in self.pool.names() if not drawn.places(name)]
            extra = [name for name in drawn.names() if not self.pool.places(name)]
            return missing, extra, [drawn.places(name)[0] for name in extra]
        if self.way == "remainder" and self.size < target.size:
            lacking = range(self.size, target.size)[-EXAMPLES:]
            return [target.name(place) for place in lacking], [], ()
        if self.way == "remainder" and self.size % target.size and self.size < FINE * target.size:
            fillers = range(self.size - self.size % target.size, self.size)
            return [], [drawn.name(place) for place in fillers[:EXAMPLES]], fillers
        repeats = [name for name in gone if target.places(name) and not self.pool.places(name)]
        if self.size != target.size:
            return [], [], ()
        return [], repeats, [target.places(name)[0] for name in repeats]

    @cached_property
    def _uneven(self) -> str:
        """Return an outcome whose odds, among the pool's outcomes, are not the reference's."""
        assert self.drawn
        names = self.pool.names()
        own, wanted = ([each.weight(name) for name in names] for each in (self.drawn, self.pool))
        scale = sum(wanted) / (sum(own) or 1)
        errors = [abs(a * scale / b - 1) for a, b in zip(own, wanted, strict=True)]
        return names[errors.index(max(errors))] if max(errors, default=0) > MARGIN else ""
