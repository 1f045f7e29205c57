"""What is printed whatever happens is no evidence.

A right value may stand in the output by accident: in a menu, in an echo of the input, as the "a" of
"95 is a B". It counts only in a place where a reader could rely on finding the fact:

- the place holds something true at every moment whose output is worded alike, and
- the value is not in that place just as often at every moment when it is false.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from grader.engine.demands.shows.layout import Complaint, missing
from grader.engine.demands.shows.moments import Moment, Sighting
from grader.engine.demands.shows.reading import Line
from grader.engine.demands.shows.templates import Fact
from grader.engine.model.values import show

Value = float | str
MOST_SIGHTINGS = 200  # of one fact at one moment that are weighed, from each end of the output


class Place(NamedTuple):
    """A place in a program's wording. A negative number counts from the end."""

    wording: str
    line: int | None  # among the lines in that wording; None for any of them
    run: int | str
    item: int


class Page:
    """A moment's output, by place."""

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
        self._values: dict[tuple[str, int | None], dict[object, Counter[Value]]] = {}

    def places(self, at: Sighting) -> Iterator[Place]:
        """Yield each way to say where the token stands."""
        line, rank = self.moment.lines[at.line], self._ranks[at.line]
        slot = line.slots[at.token]
        for which in (None, rank - len(self._lines[line.wording]), rank):
            for item in (slot.from_end, slot.from_start):
                yield Place(line.wording, which, slot.run, item)

    def values(self, place: Place) -> Counter[Value]:
        """Count the values that stand in the place."""
        if place[:2] not in self._values:
            lines = self._lines.get(place.wording, [])
            if place.line is not None:
                lines = [lines[place.line]] if -len(lines) <= place.line < len(lines) else []
            self._values[place[:2]] = _by_slot(lines)
        return self._values[place[:2]].get(place[2:]) or Counter()


class Evidence:
    """All the moments at which one hole of a template is due, and what their places are worth."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._alike: dict[frozenset[str], list[Page]] = {}
        for page in pages:
            self._alike.setdefault(page.wordings, []).append(page)
        self._always_true = frozenset.intersection(*(page.moment.truths for page in pages))
        self._reliabilities: dict[tuple[frozenset[str], Place], float] = {}

    def weigh(self, page: Page, fact: Fact) -> tuple[float, Sighting]:
        """Return how reliable the fact's best place on the page is, from 0 to 1, and its token."""
        sightings = page.moment.find(fact)
        if len(sightings) > 2 * MOST_SIGHTINGS:
            sightings = sightings[:MOST_SIGHTINGS] + sightings[-MOST_SIGHTINGS:]
        best = 0.0, sightings[-1]
        for at in reversed(sightings):
            value = page.moment.token(at).value
            if value in self._always_true:
                return 1, at
            for place in page.places(at):
                reliability = self._reliability(page.wordings, place)
                if reliability > best[0] and not self._is_routine(page, place, at):
                    best = reliability, at
                    if reliability == 1:
                        return best
        return best

    def _reliability(self, wordings: frozenset[str], place: Place) -> float:
        """Return how often the place holds something true, in output that is worded so."""
        if (wordings, place) not in self._reliabilities:
            held = [(page.values(place), page.moment.truths) for page in self._alike[wordings]]
            true = [not truths.isdisjoint(values) for values, truths in held if values]
            self._reliabilities[wordings, place] = sum(true) / len(true)
        return self._reliabilities[wordings, place]

    def _is_routine(self, page: Page, place: Place, at: Sighting) -> bool:
        """Say whether the token stands there just as often at every moment when it is false."""
        value, text = page.moment.token(at).value, page.moment.lines[at.line].text
        times = page.values(place)[value]
        false_at = []
        for other in self._pages:
            if value not in other.moment.truths:
                if other.values(place)[value] < times:
                    return False
                false_at.append(other)
        # A line about this very case may be settled by words of its own: "Is 95 an A?", "Yes".
        is_fixed = all(text in other.texts for other in false_at)
        return is_fixed or not page.wordings.difference(*(other.wordings for other in false_at))


def unproven(
    judged: Sequence[Moment], others: Sequence[Moment], waived: Collection[str]
) -> tuple[Moment, Complaint] | None:
    """Return a moment at which a fact stands only by accident. `others` serve for comparison.

    Every fact that is due must have been found.
    """
    pages = [Page(moment) for moment in (*judged, *others)]
    by_hole: dict[tuple[str, str], list[Page]] = {}
    for page in pages:
        for hole in {(x.template, fact.name) for x in page.moment.due for fact in x.facts}:
            by_hole.setdefault(hole, []).append(page)
    evidence = {hole: Evidence(due_at) for hole, due_at in by_hole.items()}
    weighed = (
        (*evidence[line.template, fact.name].weigh(page, fact), page.moment, fact)
        for page in pages[: len(judged)]
        for line in page.moment.due
        for fact in line.facts
        if fact.name not in waived
    )
    # One wrong answer casts doubt on its place in every case. It has the least to show for itself.
    worst = min(weighed, key=lambda each: each[0], default=None)
    if worst is None or worst[0] == 1:
        return None
    _, at, moment, fact = worst
    accident = f"in {show(moment.lines[at.line].text)}, it has {fact.value} only by accident"
    return moment, missing(fact, f"does not show {fact.describe()}{moment.when()}: {accident}")


def _by_slot(lines: Sequence[Line]) -> dict[object, Counter[Value]]:
    values: dict[object, Counter[Value]] = {}
    for line in lines:
        for token, slot in zip(line.tokens, line.slots, strict=True):
            for item in (slot.from_start, slot.from_end):
                values.setdefault((slot.run, item), Counter())[token.value] += 1
    return values
