"""Compares two students function by function."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from grader.similarity.units import Unit

# Added to the weight of all that a student wrote, so that a few lines alike never score high.
BENEFIT_OF_THE_DOUBT = 15.0
MIN_SHOWN_LIKENESS = 0.3
MAX_UNITS_FOR_A_TRAIT = 8  # bounds the work on a file that repeats one function a thousand times

Lines = dict[str, set[int]]  # line numbers by file name


class Profile:
    """One student's units, with the rare traits of each."""

    def __init__(self, units: Sequence[Unit], weights: Mapping[int, float]) -> None:
        self.units = units
        self.weights = weights
        self.sizes = [sum(weights.get(trait, 0) for trait in unit.traits) for unit in units]
        self.phrases = {phrase for unit in units for phrase in unit.phrases if phrase in weights}
        self.places: dict[int, tuple[int, ...]] = {}
        for place, unit in enumerate(units):
            here = (place,)
            for trait in weights.keys() & unit.traits:
                found = self.places.get(trait, ())
                self.places[trait] = (found + here)[:MAX_UNITS_FOR_A_TRAIT]


def similarity(one: Profile, other: Profile) -> float:
    """Return, from 0 to 1, how much of one student's rare code is in the other's.

    It is the greater of the two directions, so padding a copy does not lower it.
    """
    shared = _shared_weights(one, other)
    phrases = sum(one.weights[phrase] for phrase in one.phrases & other.phrases)
    mirrored = {(theirs, ours): weight for (ours, theirs), weight in shared.items()}
    return max(_found(one, other, shared, phrases), _found(other, one, mirrored, phrases))


def matching_lines(one: Profile, other: Profile, given: Collection[int]) -> tuple[Lines, Lines]:
    """Return each student's lines that also stand in a like function of the other's."""
    ours: Lines = defaultdict(set)
    theirs: Lines = defaultdict(set)
    for (here, there), weight in _shared_weights(one, other).items():
        sizes = one.sizes[here], other.sizes[there]
        if _likeness(weight, min(sizes), max(sizes)) >= MIN_SHOWN_LIKENESS:
            a, b = one.units[here], other.units[there]
            ours[a.file] |= _lines_in(a, b, given)
            theirs[b.file] |= _lines_in(b, a, given)
    return dict(ours), dict(theirs)


def _shared_weights(one: Profile, other: Profile) -> dict[tuple[int, int], float]:
    shared: dict[tuple[int, int], float] = defaultdict(float)
    for trait in one.places.keys() & other.places.keys():
        weight = one.weights[trait]
        for here in one.places[trait]:
            for there in other.places[trait]:
                shared[here, there] += weight
    return shared


def _likeness(shared: float, size: float, other_size: float) -> float:
    """Return how much of one function is shared with another.

    The other's size counts only a little, since it may be padded. It does count, since a long
    function shares something with every other.
    """
    return shared / (0.85 * size + 0.15 * other_size)


def _found(
    one: Profile, other: Profile, shared: Mapping[tuple[int, int], float], phrases: float
) -> float:
    """Return the share of one student's code that is found in another's.

    Shared traits count in full only where the two functions are alike as a whole.
    """
    best: dict[int, float] = defaultdict(float)
    for (here, there), weight in shared.items():
        likeness = _likeness(weight, one.sizes[here], other.sizes[there])
        best[here] = max(best[here], weight * math.sqrt(likeness))
    return (sum(best.values()) + phrases) / (sum(one.sizes) + phrases + BENEFIT_OF_THE_DOUBT)


def _lines_in(unit: Unit, other: Unit, given: Collection[int]) -> set[int]:
    wanted = set(other.lines[2::4])
    statements = zip(*(unit.lines[start::4] for start in range(4)), strict=True)
    return {
        line
        for first, last, plain, by_role in statements
        if plain in wanted and by_role not in given
        for line in range(first, last + 1)
    }
