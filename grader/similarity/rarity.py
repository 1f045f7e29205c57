"""Weighs each trait by how few students have it, and finds who has rare traits in common."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from grader.similarity.units import Unit

COMMON_SHARE = 0.25  # what more of the class wrote is no evidence
NEVER_COMMON = 4  # in a small class, so many may still have copied from each other
NEIGHBOURS = 8
MAX_VOTES = 3000  # bounds the search for one student's neighbours, whatever the class's size


def traits_of(units: Sequence[Unit]) -> set[int]:
    """Return every trait and phrase in the units."""
    return set[int]().union(*(unit.traits for unit in units), *(unit.phrases for unit in units))


class Rarity:
    """The traits of a class. A team counts as one author, and the template's traits as common."""

    def __init__(self, teams: Sequence[Sequence[Unit]], given: Collection[int]) -> None:
        holders: dict[int, list[int]] = defaultdict(list)
        for team, units in enumerate(teams):
            for trait in traits_of(units):
                holders[trait].append(team)
        most = max(NEVER_COMMON, COMMON_SHARE * len(teams))
        self._holders = {
            trait: found
            for trait, found in holders.items()
            if len(found) <= most and trait not in given
        }
        self.weights: Mapping[int, float] = {
            trait: 1 / math.sqrt(max(1, len(found) - 1)) for trait, found in self._holders.items()
        }

    def neighbours(self, team: int, units: Sequence[Unit]) -> list[int]:
        """Return the other teams that have most of the rarest traits in these units."""
        shared = [found for t in traits_of(units) if len(found := self._holders.get(t, ())) > 1]
        votes: Counter[int] = Counter()
        cast = 0
        for found in sorted(shared, key=len):
            votes.update(found)
            cast += len(found)
            if cast > MAX_VOTES:
                break
        del votes[team]
        return [other for other, _ in votes.most_common(NEIGHBOURS)]
