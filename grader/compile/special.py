"""Values that are likelier than most to show up a mistake: edges, and relatives of other values."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

FLOAT_STEPS = 1000  # short enough to read in a report, and none absurdly small
NEAR = 3
ROUND = tuple(sign * 10**power for power in (1, 2, 3, 6) for sign in (1, -1))
KINDS_OF_EDGE = ("end", "end", "zero", "zero", "small", "round", "landmark", "landmark", "multiple")
CROSSINGS = ("join", "join", "insert", "insert", "splice", "swap", "copy")


def number_in(
    low: float, high: float, random: Random, edge_share: float, landmarks: Sequence[float]
) -> float:
    """Draw a number from a range: evenly, except that `edge_share` of the draws try an edge.

    It is a whole number if both ends are.
    """
    is_whole = isinstance(low, int) and isinstance(high, int)
    step = 1 if is_whole else (high - low) / FLOAT_STEPS
    number = low + step * random.randint(0, int(high - low) if is_whole else FLOAT_STEPS)
    if random.random() < edge_share:
        kind = random.choice(KINDS_OF_EDGE)
        if kind == "end":
            edge = random.choice((low, high, low, high, low + step, high - step))
        elif kind in ("landmark", "multiple") and landmarks:
            landmark = random.choice(landmarks)
            edge = landmark + random.choice((0, 0, step, -step))
            if kind == "multiple" and isinstance(landmark, int) and landmark > 1:
                edge = number // landmark * landmark
        else:
            edge = _plain_edge(kind, int(number), random)
            if low < 0 < high:  # however lopsided the range is
                edge *= random.choice((1, -1))
        if low <= edge <= high:
            number = edge
    return int(number) if is_whole else round(float(number), 9)


def near_zero(low: float, high: float) -> tuple[float, float]:
    """Return the few numbers of a range that are nearest to 0, as a range."""
    if not (isinstance(low, int) and isinstance(high, int)):
        return low, high
    centre = max(low, min(0, high))
    return max(low, centre - NEAR), min(high, centre + NEAR)


def edges_of(low: float, high: float, landmarks: Sequence[float]) -> list[float]:
    """Return the numbers of a range to be tried: its top, round ones, and around landmarks."""
    is_whole = isinstance(low, int) and isinstance(high, int)
    step = 1 if is_whole else (high - low) / FLOAT_STEPS
    around = [centre + side * step for centre in (0, *landmarks) for side in (0, 1, -1)]
    inside = [number for number in (high, 1, 2, *around, *ROUND) if low <= number <= high]
    return list(dict.fromkeys(int(n) if is_whole else round(float(n), 9) for n in inside))


def _plain_edge(kind: str, near: int, random: Random) -> int:
    digits = len(str(abs(near)))
    if kind == "zero":
        return random.choice((0, 0, 1, -1, 2))
    if kind == "small":
        return int(near // 10 ** random.randint(1, digits))
    square, nines = math.isqrt(abs(near)) ** 2, int("9" * digits)
    return random.choice((square, round(near, -1), round(near, 1 - digits), nines))


def sentence_of(characters: str, size: int, random: Random) -> str:
    """Draw `size` characters that repeat a few short words; "" if none can separate words."""
    letters = [character for character in characters if character.isalnum()]
    gaps = [character for character in characters if not character.isalnum()]
    if not (letters and gaps):
        return ""
    words = [
        "".join(random.choices(letters, k=random.choice((1, 1, 2, 3))))
        for _ in range(random.randint(1, 3))
    ]
    gap = random.choice(gaps) * random.choice((1, 1, 1, 2, 3))
    return gap.join(random.choices(words, k=size + 1))[:size]


def relative_of(value: Any, random: Random) -> Any:
    """Draw something that is related to `value`: itself, a neighbour, a part, or its length."""
    if isinstance(value, int | float):
        near = random.choice((value, value, value + 1, value - 1, -value, 2 * value))
        return round(near, 9)
    if not isinstance(value, str | list | tuple):
        return value
    if not value:
        return random.choice((value, 0, 1))
    start, end = sorted(random.randint(0, len(value)) for _ in range(2))
    item = random.choice(value)
    shuffled = random.sample(value, len(value))
    relatives = [
        *(value, value[::-1], value[start:], value[:end], value[start:end]),
        "".join(shuffled) if isinstance(value, str) else type(value)(shuffled),
        *(value[0], value[-1], item, relative_of(item, random) if item != value else item),
        *(len(value), len(value) - 1, len(value) + 1),
    ]
    if isinstance(value, str):
        relatives.append(value.swapcase())
    elif all(isinstance(each, int | float) for each in value):
        least, greatest = min(value), max(value)
        relatives += [least, greatest, round(least - 1, 9), round(greatest + 1, 9)]
        relatives.append(round(item + random.choice(value), 9))
    elif isinstance(item, tuple | list) and item:
        relatives += [random.choice(item)] * 6  # a field of a record, to be looked up
    return random.choice(relatives)


def crossed(way: str, one: Any, other: Any, random: Random) -> Any:
    """Make a value out of two, in one of the `CROSSINGS`. Only lists and text can be cut."""
    if not isinstance(one, str | list) or type(other) is not type(one) or not one:
        return random.choice((one, other, relative_of(one, random)))
    first, second = random.randrange(len(one)), random.randrange(len(one))
    head, tail = one[:first], one[first:]
    if way in ("join", "insert", "splice"):
        return {
            "join": one + other,  # type: ignore[operator]
            "insert": head + other + tail,  # type: ignore[operator]
            "splice": head + other[first:],  # type: ignore[operator]
        }[way]
    items = list(one)
    items[first] = one[second]
    if way == "swap":
        items[second] = one[first]
    return "".join(items) if isinstance(one, str) else items
