"""Picks candidates so that, between them, they have as many traits as they can."""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

Weights = Mapping[Hashable, int]  # a candidate's traits, each with its importance
# What a trait is still worth once it has been covered 0, 1, 2... times. Whole numbers, so that
# sums do not depend on the order of a set.
WORTH = (1024, 128, 32, 8, 4, 2, 1)


def best_first(candidates: Sequence[Weights]) -> Iterator[int]:
    """Yield the index of every candidate, each time the one that adds most to those before it."""
    covered: Counter[Hashable] = Counter()

    def gain(index: int) -> int:
        return sum(
            weight * WORTH[covered[trait]]
            for trait, weight in candidates[index].items()
            if covered[trait] < len(WORTH)
        )

    # Gains only fall, so a candidate whose fresh gain still leads the heap is the best.
    heap = [(-gain(index), index) for index in range(len(candidates))]
    heapq.heapify(heap)
    while heap:
        _, index = heapq.heappop(heap)
        fresh = (-gain(index), index)
        if heap and fresh > heap[0]:
            heapq.heappush(heap, fresh)
        else:
            covered.update(candidates[index].keys())
            yield index
