"""Makes up values that are like those a spec lists, for a function that has no `generate`."""

from collections.abc import Sequence
from random import Random
from typing import Any


def varied(examples: Sequence[Any], random: Random) -> Any:
    """Return a value with the type, bounds and order that the examples have."""
    model = random.choice(examples)
    alike = [example for example in examples if type(example) is type(model)]
    if type(model) is int:
        return random.choice([model, *[random.randint(min(alike), max(alike))] * 3])
    if type(model) is float:
        return round(random.uniform(min(alike), max(alike)), 2)
    if type(model) is tuple and len(set(map(len, alike))) == 1:
        return tuple(varied(column, random) for column in zip(*alike, strict=True))
    if type(model) is dict and model:
        values = [value for example in alike for value in example.values()]
        return {name: varied(values, random) for name in model}
    if type(model) not in (list, tuple, str) or not any(alike):
        return model
    length = random.randint(min(map(len, alike)), max(map(len, alike)))
    pool = [item for example in alike for item in example]
    if type(model) is str:  # text is often a word with a meaning, so it is mostly kept
        return random.choice([model, "".join(random.choices(pool, k=length))])
    items = [varied(pool, random) for _ in range(length)]
    is_plain = len(set(map(type, pool))) == 1 and type(pool[0]) in (int, float, str)
    if is_plain and all(list(example) == sorted(example) for example in alike):
        items.sort()
    return type(model)(items)
