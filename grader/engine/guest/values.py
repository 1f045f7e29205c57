"""Values as tagged plain data, read without asking the value's own class to compare or convert."""

import re
from typing import Any

MAX_DEPTH = 20
MAX_PARTS = 200_000
MAX_TEXT = 1_000_000
MAX_BITS = 10_000
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class _TooBig(Exception):
    pass


def encode(value: object) -> Any:
    try:
        return _encode(value, 0, [MAX_PARTS])
    except _TooBig:
        return ["object", type(value).__name__, f"<a very large {type(value).__name__}>"]


def _encode(value: Any, depth: int, room: list[int]) -> Any:
    kind = type(value)
    room[0] -= 1
    if depth > MAX_DEPTH or room[0] < 0:
        raise _TooBig
    if value is None or kind is bool:
        return value
    if issubclass(kind, int):
        number = int.__index__(value)
        if number.bit_length() > MAX_BITS:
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
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return _encode(value.tolist(), depth + 1, room)
    return ["object", kind.__name__, describe(value)]


def describe(value: object, convert: Any = repr) -> str:
    try:
        return without_addresses(convert(value))[:500]
    except Exception:
        return f"<{type(value).__name__}>"


def without_addresses(text: str) -> str:
    """Memory addresses change from run to run, and a report must not."""
    return ADDRESS.sub("", text) if " at 0x" in text else text
