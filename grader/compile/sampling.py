"""Draws values for `generate` from a seed, favouring those that beginners' programs get wrong.

Even draws seldom give an end of a range, a tie, or an argument that is the last of a list. So each
row has a mood, which says how often a value is an edge, and how often it follows an earlier one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, count
from pathlib import Path
from random import Random
from typing import Any

from grader.compile.special import (
    CROSSINGS,
    crossed,
    edges_of,
    near_zero,
    number_in,
    relative_of,
    sentence_of,
)
from grader.spec.document import Quoted
from grader.spec.scalars import literal
from grader.spec.strategies import StrategySpec

EDGE_SHARES = (0, 0.15, 0.4, 0.8)
REPEAT_SHARES = (0, 0, 0.25, 0.5, 0.8)
NARROW_SHARE = 0.15  # of the rows have only the few numbers that are nearest to 0
RELATED_SHARE = 0.45  # of the parameters after the first
TRIES_FOR_UNIQUE = 30


class Sampler:
    """An endless source of rows, each with a value for every name in `specs`.

    The values of `scripts` stay as they were typed. `landmarks` are numbers that matter to the
    exercise, such as a pass mark; they and their neighbours come up more often. With `even`,
    nothing is favoured.
    """

    def __init__(
        self,
        specs: Mapping[str, StrategySpec],
        scripts: Collection[str],
        seed: str,
        folder: Path,
        landmarks: Sequence[float] = (),
        *,
        even: bool = False,
    ) -> None:
        self._specs, self._scripts = specs, scripts
        self._seed, self._folder, self._landmarks = seed, folder, landmarks
        self._even = even
        self._random = Random(seed)
        self._options: dict[tuple[int, bool], list[Any]] = {}
        self._alphabets: dict[str, StrategySpec] = {}
        self._as_typed = self._is_narrow = False
        self._edge_share = self._repeat_share = 0.0
        self._earlier: dict[int, list[Any]] = {}  # this row's values, by the id of their spec

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield the simplest row, then random ones. Raises ValueError if a strategy is faulty."""
        names = list(self._specs)
        row = {}
        for name, spec in self._specs.items():
            self._as_typed = name in self._scripts
            row[name] = self._simplest(spec)
        yield row
        edges = [] if self._even else self._edges()
        for turn in count():
            self._edge_share = 0 if self._even else self._random.choice(EDGE_SHARES)
            self._repeat_share = self._random.choice(REPEAT_SHARES)
            self._is_narrow = self._chance(NARROW_SHARE)
            self._earlier.clear()
            # Lists and text first, so that a single value can be one of their items.
            order = self._random.sample(names, len(names))
            order.sort(key=lambda name: not _is_sequence(self._specs[name]))
            row = dict([edges.pop()]) if edges and turn % 2 else {}
            for name in [name for name in order if name not in row]:
                self._as_typed = name in self._scripts
                row[name] = self._parameter(self._specs[name], list(row.values()))
            yield {name: row[name] for name in names}

    def like(
        self, rows: Sequence[dict[str, Any]], weights: Sequence[float]
    ) -> Iterator[dict[str, Any]]:
        """Yield rows that are crossed from two of these, picked by weight, or changed a little."""
        totals = list(accumulate(weights))
        while True:
            one, other = self._random.choices(rows, cum_weights=totals, k=2)
            row = dict(one)
            self._earlier.clear()
            names = list(row) if self._chance(0.5) else [self._random.choice(list(row))]
            way = self._random.choice(CROSSINGS)
            for name in names:
                self._as_typed = name in self._scripts
                value = crossed(way, one[name], other[name], self._random)
                if self._allows(self._specs[name], value):
                    row[name] = value
            yield row

    def _edges(self) -> list[tuple[str, float]]:
        """Return each edge of each numeric parameter, twice, since `where` may refuse a row."""
        edges = [
            (name, edge)
            for name, spec in self._specs.items()
            if spec.range
            for edge in edges_of(*spec.range, self._landmarks)
        ]
        return self._random.sample(edges, len(edges)) * 2

    def _parameter(self, spec: StrategySpec, others: list[Any]) -> Any:
        if others and self._chance(RELATED_SHARE):
            for _ in range(4):
                value = relative_of(self._random.choice(others), self._random)
                if self._allows(spec, value):
                    return value
        return self._fresh(spec)

    def _item(self, spec: StrategySpec) -> Any:
        earlier = self._earlier.setdefault(id(spec), [])
        if earlier and self._chance(self._repeat_share):
            value = earlier[-1] if self._chance(0.4) else self._random.choice(earlier)
            if self._chance(0.2) and self._allows(spec, near := relative_of(value, self._random)):
                value = near
        else:
            value = self._fresh(spec)
        earlier.append(value)
        return value

    def _fresh(self, spec: StrategySpec) -> Any:
        if spec.range:
            low, high = near_zero(*spec.range) if self._is_narrow else spec.range
            return number_in(low, high, self._random, self._edge_share, self._landmarks)
        if spec.tuple_ is not None:
            return tuple(map(self._item, spec.tuple_))
        if _is_sequence(spec):
            return self._sequence(spec)
        options = self._options_of(spec)
        if spec.python and self._chance(self._edge_share):  # its smallest values come first
            return options[int(len(options) * self._random.random() ** 4)]
        return self._random.choice(options)

    def _sequence(self, spec: StrategySpec) -> Any:
        shortest, longest = spec.size
        size = self._random.randint(shortest, longest)
        if self._chance(0.3):
            size = min(
                self._random.choice((shortest, shortest + 1, shortest + 2, longest)), longest
            )
        item = self._item_spec(spec)
        items = (
            self._different(item, size) if spec.unique else [self._item(item) for _ in range(size)]
        )
        if spec.text and not spec.unique and self._chance(0.3):
            items = list(sentence_of(spec.text, size, self._random)) or items
        return self._finished(spec, self._arranged(items, spec.unique))

    def _different(self, item: StrategySpec, size: int) -> list[Any]:
        """Return `size` different items, or fewer if there seem to be no more."""
        found: dict[str, Any] = {}
        for attempt in range(size * TRIES_FOR_UNIQUE):
            value = self._item(item) if attempt < size else self._fresh(item)
            found.setdefault(repr(value), value)
            if len(found) == size:
                break
        return list(found.values())

    def _arranged(self, items: list[Any], unique: bool) -> list[Any]:
        """Now and then put the items in order, or make them read the same both ways, or nearly."""
        if not self._chance(1 / 3):
            return items
        way = self._random.randrange(4)
        if way < 2 and all(isinstance(item, int | float) for item in items):
            return sorted(items, reverse=way == 1)
        if way >= 2 and len(items) > 1 and not unique:
            half = len(items) // 2
            mirrored = items[: len(items) - half] + items[:half][::-1]
            if way == 3:
                mirrored[self._random.randrange(len(items))] = items[-1]
            return mirrored
        return items

    def _simplest(self, spec: StrategySpec) -> Any:
        if spec.range:
            return spec.range[0] if _is_whole(spec) else float(spec.range[0])
        if spec.tuple_ is not None:
            return tuple(map(self._simplest, spec.tuple_))
        if not _is_sequence(spec):
            return self._options_of(spec)[0]
        item, size = self._item_spec(spec), spec.size[0]
        if spec.unique:
            return self._finished(spec, self._different(item, size))
        return self._finished(spec, [self._simplest(item) for _ in range(size)])

    def _finished(self, spec: StrategySpec, items: list[Any]) -> Any:
        if len(items) < spec.size[0]:
            raise ValueError("no values could be generated; loosen `unique`, or lower `size`")
        try:
            items = sorted(items) if spec.sorted else items
        except TypeError as error:
            raise ValueError(f"`generate` fails with TypeError: {error}") from None
        return items if spec.list_ else "".join(items)

    def _allows(self, spec: StrategySpec, value: Any) -> bool:
        if spec.range:
            kind = int if _is_whole(spec) else float
            return type(value) is kind and bool(spec.range[0] <= value <= spec.range[1])
        if spec.tuple_ is not None:
            fits = type(value) is tuple and len(value) == len(spec.tuple_)
            return fits and all(map(self._allows, spec.tuple_, value))
        if not _is_sequence(spec):
            return any(o == value and repr(o) == repr(value) for o in self._options_of(spec))
        return (
            type(value) is (list if spec.list_ else str)
            and spec.size[0] <= len(value) <= spec.size[1]
            and all(self._allows(self._item_spec(spec), item) for item in value)
            and (not spec.unique or len(set(map(repr, value))) == len(value))
            and (not spec.sorted or value == self._finished(spec, list(value)))
        )

    def _item_spec(self, spec: StrategySpec) -> StrategySpec:
        """Return the strategy for one item of a list, or one character of a text."""
        if spec.text and spec.text not in self._alphabets:
            characters = [Quoted(character) for character in spec.text]
            self._alphabets[spec.text] = StrategySpec.model_construct(one_of=characters)
        return spec.list_ or self._alphabets[spec.text or ""]

    def _options_of(self, spec: StrategySpec) -> list[Any]:
        """Return the values of a `one_of`, or those that were drawn from a `python` strategy."""
        key = id(spec), self._as_typed
        if key not in self._options:
            if spec.one_of is not None:
                self._options[key] = spec.one_of if self._as_typed else literal(spec.one_of)
            else:
                from grader.compile.drawing import drawn_values  # Hypothesis is slow to import

                self._options[key] = drawn_values(spec, self._folder, self._seed)
        return self._options[key]

    def _chance(self, share: float) -> bool:
        return not self._even and self._random.random() < share


def _is_sequence(spec: StrategySpec) -> bool:
    return spec.list_ is not None or spec.text is not None


def _is_whole(spec: StrategySpec) -> bool:
    return all(isinstance(end, int) for end in spec.range or ())
