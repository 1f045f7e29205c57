"""Values as tagged plain data, read without asking the value's own class to compare or convert."""

import re
from typing import Any

from grader.engine.guest import arrays

MAX_DEPTH = 20
MAX_PARTS = 200_000
MAX_TEXT = 1_000_000
MAX_BITS = 1_000_000
BITS_A_PART = 200
TOO_LARGE = "<a very large"
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class _TooBig(Exception):
    pass


def encode(value: object) -> Any:
    """Return the value as tagged data. One that is too large is only described."""
    if type(value) is int and value.bit_length() < 53:  # as most of a sample's results are
        return value
    try:
        return _encode(value, 0, [MAX_PARTS])
    except _TooBig:
        name, shape = type(value).__name__, arrays.shape_of(value)
        size = f" of shape {shape}" if shape else ""
        return ["object", name, f"{TOO_LARGE} {name}{size}>"]


def _encode(value: Any, depth: int, room: list[int]) -> Any:
    kind = type(value)
    room[0] -= 1
    if depth > MAX_DEPTH or room[0] < 0:
        raise _TooBig
    if value is None or kind is bool:
        return value
    if issubclass(kind, int):
        number = int.__index__(value)
        room[0] -= number.bit_length() // BITS_A_PART
        if number.bit_length() > MAX_BITS or room[0] < 0:
            raise _TooBig
        return number if number.bit_length() < 53 else ["int", hex(number)]
    if issubclass(kind, float):
        return ["float", float.__repr__(value)]
    if issubclass(kind, str):
        room[0] -= str.__len__(value) * MAX_PARTS // MAX_TEXT
        if room[0] < 0:
            raise _TooBig
        return str.__str__(value)
    for container in (list, tuple, set, frozenset):
        if issubclass(kind, container):
            items = container.__iter__(value)
            return [container.__name__, *(_encode(item, depth + 1, room) for item in items)]
    if issubclass(kind, dict):
        return ["dict", *(_encode(pair, depth + 1, room) for pair in dict.items(value))]
    if (shape := arrays.shape_of(value)) is not None:
        if arrays.parts_in(shape) > room[0]:
            raise _TooBig
        held = arrays.contents(value)
        if type(held) is not arrays.Contents:
            return _encode(held, depth + 1, room)
        return [held.tag, *(_encode(part, depth + 1, room) for part in held.parts)]
    if (plain := arrays.scalar(value)) is not value:
        return _encode(plain, depth + 1, room)
    return ["object", kind.__name__, describe(value)]


def describe(value: object, convert: Any = repr) -> str:
    """Return the start of the value's text, whatever its class does when asked for it."""
    try:
        return without_addresses(convert(value))[:500]
    except Exception:
        return f"<{type(value).__name__}>"


def without_addresses(text: str) -> str:
    """Remove memory addresses, which would make a report change from run to run."""
    return ADDRESS.sub("", text) if " at 0x" in text else text
