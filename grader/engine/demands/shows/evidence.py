"""What is printed whatever happens is no evidence.

A right value may stand in the output by accident: in a menu, in an echo of the input, as the "a" of
"95 is a B". It counts only in a spot where a reader could rely on finding the fact:

- the spot holds something true at every moment whose output is worded alike,
- the value is not in that spot just as often at every moment when it is false, and
- the spot does not list the answer among the other words that the program was given.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from grader.engine.demands.shows.layout import Complaint, missing
from grader.engine.demands.shows.moments import Moment, Sighting, words_given
from grader.engine.demands.shows.reading import Line
from grader.engine.demands.shows.templates import Fact
from grader.engine.model.values import show

Counts = dict[float | str, int]  # a Counter takes several times as long to make
MOST_SIGHTINGS = 200  # of one fact at one moment that are weighed, from each end of the output


class Spot(NamedTuple):
    """A spot in a program's wording. A negative number counts from the end."""

    wording: str
    line: int | None  # among the lines in that wording; None for any of them
    run: int | str
    item: int


class Screen:
    """A moment's output, by spot."""

    def __init__(self, moment: Moment) -> None:
        self.moment = moment
        self._lines: dict[str, list[Line]] = {}
        self._ranks = []  # of each line, among those in its wording
        for line in moment.lines:
            alike = self._lines.setdefault(line.wording, [])
            self._ranks.append(len(alike))
            alike.append(line)
        self.wordings = frozenset(self._lines)
        self.texts = frozenset(line.text for line in moment.lines)
        self._values: dict[tuple[str, int | None], dict[object, Counts]] = {}

    def spots(self, at: Sighting) -> Iterator[Spot]:
        """Yield each way to say where the token stands."""
        line, rank = self.moment.lines[at.line], self._ranks[at.line]
        slot = line.slots[at.token]
        for which in (None, rank - len(self._lines[line.wording]), rank):
            for item in (slot.from_end, slot.from_start):
                yield Spot(line.wording, which, slot.run, item)

    def values(self, spot: Spot) -> Counts:
        """Count the values that stand in the spot."""
        if spot[:2] not in self._values:
            lines = self._lines.get(spot.wording, [])
            if spot.line is not None:
                lines = [lines[spot.line]] if -len(lines) <= spot.line < len(lines) else []
            self._values[spot[:2]] = _by_slot(lines)
        return self._values[spot[:2]].get(spot[2:], {})

    def lists_rivals(self, spot: Spot, fact: Fact) -> bool:
        """Say whether one given word is to be chosen, and the spot holds false ones as well."""
        if spot.line is not None or fact not in self._chosen:
            return False
        return not self._rivals.isdisjoint(self.values(spot))

    @cached_property
    def _rivals(self) -> frozenset[float | str]:
        return self._given - self.moment.truths

    @cached_property
    def _given(self) -> frozenset[float | str]:
        return frozenset(words_given(self.moment.case))

    @cached_property
    def _chosen(self) -> set[Fact]:
        """The facts that are one of the given words, and the only ones of their names."""
        facts = set(self.moment.facts)
        names = Counter(fact.name for fact in facts)
        return {f for f in facts if names[f.name] == 1 and f.value.casefold() in self._given}


class Evidence:
    """All the moments at which one hole of a template is due, and what their spots are worth."""

    def __init__(self, screens: Sequence[Screen]) -> None:
        self._screens = screens
        self._alike: dict[frozenset[str], list[Screen]] = {}
        for screen in screens:
            self._alike.setdefault(screen.wordings, []).append(screen)
        self._always_true = frozenset.intersection(*(screen.moment.truths for screen in screens))
        self._reliabilities: dict[tuple[frozenset[str], Spot], float] = {}

    def weigh(self, screen: Screen, fact: Fact) -> tuple[float, Sighting]:
        """Return how reliable the fact's best spot on the screen is, from 0 to 1, and its token."""
        sightings = screen.moment.find(fact)
        if len(sightings) > 2 * MOST_SIGHTINGS:
            sightings = sightings[:MOST_SIGHTINGS] + sightings[-MOST_SIGHTINGS:]
        best = 0.0, sightings[-1]
        for at in reversed(sightings):
            value = screen.moment.token(at).value
            if value in self._always_true:
                return 1, at
            for spot in screen.spots(at):
                if screen.lists_rivals(spot, fact):
                    continue
                reliability = self._reliability(screen.wordings, spot)
                if reliability > best[0] and not self._is_routine(screen, spot, at):
                    best = reliability, at
                    if reliability == 1:
                        return best
        return best

    def _reliability(self, wordings: frozenset[str], spot: Spot) -> float:
        """Return how often the spot holds something true, in output that is worded so."""
        if (wordings, spot) not in self._reliabilities:
            held = [(screen.values(spot), screen.moment.truths) for screen in self._alike[wordings]]
            true = [not truths.isdisjoint(values) for values, truths in held if values]
            self._reliabilities[wordings, spot] = sum(true) / len(true)
        return self._reliabilities[wordings, spot]

    def _is_routine(self, screen: Screen, spot: Spot, at: Sighting) -> bool:
        """Say whether the token stands there just as often at every moment when it is false."""
        value, text = screen.moment.token(at).value, screen.moment.lines[at.line].text
        times = screen.values(spot).get(value, 0)
        false_at = []
        for other in self._screens:
            if value not in other.moment.truths:
                if other.values(spot).get(value, 0) < times:
                    return False
                false_at.append(other)
        # A line about this very case may be settled by words of its own: "Is 95 an A?", "Yes".
        is_fixed = all(text in other.texts for other in false_at)
        return is_fixed or not screen.wordings.difference(*(other.wordings for other in false_at))


def unproven(
    judged: Sequence[Moment], others: Sequence[Moment], waived: Collection[str]
) -> tuple[Moment, Complaint] | None:
    """Return a moment at which a fact stands only by accident. `others` serve for comparison.

    Every fact that is due must have been found.
    """
    screens = [Screen(moment) for moment in (*judged, *others)]
    by_hole: dict[tuple[str, str], list[Screen]] = {}
    for screen in screens:
        for hole in {(x.template, fact.name) for x in screen.moment.due for fact in x.facts}:
            by_hole.setdefault(hole, []).append(screen)
    evidence = {hole: Evidence(due_at) for hole, due_at in by_hole.items()}
    weighed = (
        (*evidence[line.template, fact.name].weigh(screen, fact), screen.moment, fact)
        for screen in screens[: len(judged)]
        for line in screen.moment.due
        for fact in line.facts
        if fact.name not in waived
    )
    # One wrong answer casts doubt on its spot in every case. It has the least to show for itself.
    worst = min(weighed, key=lambda each: each[0], default=None)
    if worst is None or worst[0] == 1:
        return None
    _, at, moment, fact = worst
    accident = f"in {show(moment.lines[at.line].text)}, it has {fact.value} only by accident"
    return moment, missing(fact, f"does not show {fact.describe()}{moment.when()}: {accident}")


def _by_slot(lines: Sequence[Line]) -> dict[object, Counts]:
    values: dict[object, Counts] = {}
    for line in lines:
        for (value, _), (run, from_start, from_end) in zip(line.tokens, line.slots, strict=True):
            for item in (from_start, from_end):
                counts = values.setdefault((run, item), {})
                counts[value] = counts.get(value, 0) + 1
    return values
