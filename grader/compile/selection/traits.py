"""Names what is special about a row of values, so that a selection can have some of everything."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations, groupby, pairwise
from typing import Any

LONGEST_NAMED = 4  # longer lists count as alike
Items = list[Any] | tuple[Any, ...] | str
SEQUENCES = (list, tuple, str)


def traits(row: Mapping[str, Any]) -> set[Hashable]:
    """Return the traits of each value, and of each pair of values."""
    found: set[Hashable] = {(name, trait) for name in row for trait in _of_value(row[name])}
    for one, other in combinations(row, 2):
        found.update((one, other, trait) for trait in _of_pair(row[one], row[other]))
    return found


def extent(value: Any) -> float | None:
    """Return a number's value or a sequence's length, whose extremes are always worth a case."""
    if isinstance(value, int | float):
        return value
    return len(value) if isinstance(value, SEQUENCES) else None


def _of_value(value: Any) -> Iterator[Hashable]:
    if isinstance(value, float) and not math.isfinite(value):
        yield repr(value)
    elif isinstance(value, int | float):
        yield "sign", _compare(value, 0), "digits", len(str(int(abs(value))))
        yield "parity", value % 2 if value % 1 == 0 else None
        yield "last digit is 0", value % 10 == 0
        if abs(value) <= 2:
            yield "about", round(value)
    elif isinstance(value, tuple):
        for place, part in enumerate(value):
            yield from ((place, trait) for trait in _of_value(part))
    elif isinstance(value, list | str):
        yield from _of_items(value)
    elif isinstance(value, dict):
        yield from _of_items(list(value.values()))
    elif isinstance(value, set | frozenset):
        yield "size", min(len(value), LONGEST_NAMED)
    else:
        yield repr(value)


def _of_items(items: Items) -> Iterator[Hashable]:
    yield "length", min(len(items), LONGEST_NAMED), len(items) % 2
    names = list(map(repr, items))
    counts = Counter(names)
    is_long = len(items) > 2
    if not items:
        return
    yield "most copies", min(max(counts.values()), 4), "values", min(len(counts), 3)
    yield "repeated values", min(sum(count > 1 for count in counts.values()), 2)
    yield "first repeats", counts[names[0]] > 1, "last repeats", counts[names[-1]] > 1
    yield "mirrored", names == names[::-1], "ends match", names[0] == names[-1], is_long
    if runs := [one == other for one, other in pairwise(names)]:
        yield "run at start", runs[0], "inside", any(runs[1:-1]), "at end", runs[-1]
    if all(isinstance(item, str) for item in items):
        yield from (("has", item) for item in items if len(item) <= 1)
        yield "starts with", _kind_of_text(items[0]), is_long
        yield "ends with", _kind_of_text(items[-1]), is_long
        yield from (("pair", *map(_kind_of_text, pair)) for pair in pairwise(items))
        groups = [(_kind_of_text(item), len(list(run))) for item, run in groupby(items)]
        yield from (("run inside", kind, min(length, 3)) for kind, length in groups[1:-1])
    if _are_ordered(items):
        yield from _of_order(list(items))
    if all(isinstance(item, tuple | list) for item in items):
        yield from (("item's length", min(len(item), 2)) for item in items)
        for place, column in enumerate(zip(*items, strict=False)):
            yield from (("column", place, trait) for trait in _of_items(column))


def _of_order(items: list[Any]) -> Iterator[Hashable]:
    ordered = sorted(items)
    yield "rising", items == ordered, "falling", items == ordered[::-1], len(items) > 2
    for name, extreme in (("least", ordered[0]), ("greatest", ordered[-1])):
        yield name, items[0] == extreme, items[-1] == extreme, items.count(extreme) > 1
    if not isinstance(items[0], str):
        yield "signs", _compare(ordered[0], 0), _compare(ordered[-1], 0), len(items) > 1
        yield "has 0", 0 in items, items[0] == 0, items[-1] == 0


def _of_pair(one: Any, other: Any) -> Iterator[Hashable]:
    if isinstance(one, int | float) and isinstance(other, int | float):
        yield _compare(one, other), _compare(one, 0), _compare(other, 0)
        yield "divides", bool(other) and one % other == 0, bool(one) and other % one == 0
    if isinstance(one, SEQUENCES) and isinstance(other, SEQUENCES):
        yield "lengths", min(len(one), 2), min(len(other), 2), _compare(len(one), len(other))
        ours, theirs = set(map(repr, one)), set(map(repr, other))
        yield "share", bool(ours & theirs), ours <= theirs, ours >= theirs, one == other
        if one and other and _are_ordered([*one, *other]):
            yield "ends", _compare(one[0], other[0]), _compare(one[-1], other[-1])
    for order, (value, items) in enumerate(((one, other), (other, one))):
        if isinstance(items, SEQUENCES):
            yield from ((order, trait) for trait in _of_value_among(value, items))


def _of_value_among(value: Any, items: Items) -> Iterator[Hashable]:
    length = min(len(items), 2)
    if isinstance(value, int):
        yield "as a position", min(abs(value), 2), max(-2, min(value - len(items), 1)), length
    if isinstance(items, str):
        if isinstance(value, str):
            yield "in", min(items.count(value), 3), items.startswith(value), items.endswith(value)
        return
    fields = [field for item in items for field in (item if isinstance(item, tuple) else [item])]
    yield "in", min(fields.count(value), 3), length
    if fields:
        yield "first", fields[0] == value, "last", fields[-1] == value, min(fields.count(value), 2)
    if fields and _are_ordered([value, *fields]):
        yield "between", _compare(value, min(fields)), _compare(value, max(fields)), length


def _kind_of_text(text: str) -> tuple[bool, ...]:
    return text.islower(), text.isupper(), text.isdigit(), text.isspace()


def _are_ordered(items: Items) -> bool:
    kinds = set(map(type, items))
    return kinds <= {int, float} or kinds == {str}


def _compare(one: Any, other: Any) -> int:
    return int(one > other) - int(one < other)
