"""Lists the values that a `generate` allows, from the smallest up.

A value's weight is how far its numbers and characters are from the simplest, plus a little for
each item that it need not have had. All values of one weight come before any of the next.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from grader.spec.scalars import literal
from grader.spec.strategies import StrategySpec

HEAVIEST = 120
WEIGHT_OF_AN_ITEM = 2
MOST_WORK = 20_000  # `where`, `unique` and `sorted` may refuse nearly everything
LONGEST = 30  # a list that must be longer than this has no small values
Source = Callable[[int], Iterator[Any]]  # yields the values of a weight


class _Exhausted(Exception):
    pass


class Smallest:
    """Lists the rows of values that `specs` allow, from the smallest up.

    The values of `scripts` stay as they were typed. A `python` strategy has none to list.
    """

    def __init__(self, specs: Mapping[str, StrategySpec], scripts: Collection[str]) -> None:
        self._names = list(specs)
        self._sources = [self._source(spec, name in scripts) for name, spec in specs.items()]
        self._work = 0

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield a value for every name, the lightest rows first."""
        try:
            for weight in range(HEAVIEST):
                for values in self._shared(self._sources, weight):
                    yield dict(zip(self._names, values, strict=True))
        except _Exhausted:
            return

    def _source(self, spec: StrategySpec, as_typed: bool) -> Source:
        if spec.range:
            return _one_of(_numbers(*spec.range))
        if spec.one_of is not None:
            return _one_of(spec.one_of if as_typed else literal(spec.one_of))
        if spec.tuple_ is not None:
            return partial(self._shared, [self._source(part, as_typed) for part in spec.tuple_])
        if spec.python or spec.size[0] > LONGEST:
            return _one_of([])
        characters = list(dict.fromkeys(spec.text or ""))
        item = self._source(spec.list_, as_typed) if spec.list_ else _one_of(characters)
        return partial(self._sequences, spec, item)

    def _sequences(self, spec: StrategySpec, item: Source, weight: int) -> Iterator[Any]:
        shortest, longest = spec.size
        for extra in range(min(weight // WEIGHT_OF_AN_ITEM, longest - shortest) + 1):
            for items in self._shared(
                [item] * (shortest + extra), weight - WEIGHT_OF_AN_ITEM * extra
            ):
                if spec.unique and len(set(map(repr, items))) < len(items):
                    continue
                if not spec.sorted or list(items) == sorted(items):
                    yield list(items) if spec.list_ else "".join(items)

    def _shared(self, sources: Sequence[Source], weight: int) -> Iterator[tuple[Any, ...]]:
        """Yield a value from each source, in every way that adds up to the weight."""
        self._work += 1
        if self._work > MOST_WORK:
            raise _Exhausted
        if not sources:
            yield from [()] if weight == 0 else []
            return
        for own in range(weight + 1) if sources[1:] else [weight]:
            for value in sources[0](own):
                for rest in self._shared(sources[1:], weight - own):
                    yield value, *rest


def _one_of(values: Sequence[Any]) -> Source:
    return lambda weight: islice(values, weight, weight + 1)


def _numbers(low: float, high: float) -> list[float]:
    """Return the simplest numbers of a range: those nearest to 0, and positive before negative."""
    is_whole = isinstance(low, int) and isinstance(high, int)
    start = min(max(low, 0), high)
    step = 1 if is_whole or high - low > 5 else (high - low) / 10
    near = (start + sign * n * step for n in range(HEAVIEST) for sign in (1, -1))
    numbers = (number if is_whole else round(float(number), 9) for number in near)
    return [number for number in dict.fromkeys(numbers) if low <= number <= high]
