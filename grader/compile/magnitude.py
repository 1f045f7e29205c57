"""How large a generated value is."""

import math
from typing import Any


def largest_number(value: Any) -> float:
    """Return the largest absolute value of any number in `value`. NaN counts as infinite."""
    if isinstance(value, int | float):
        return abs(value) if value == value else math.inf
    return max(map(largest_number, _parts(value)), default=0)


def item_count(value: Any) -> int:
    """Return how many numbers, characters and other single values `value` is made of."""
    if isinstance(value, str):
        return len(value)
    return sum(map(item_count, _parts(value))) or 1


def _parts(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return list(value) if isinstance(value, list | tuple | set | frozenset) else []
