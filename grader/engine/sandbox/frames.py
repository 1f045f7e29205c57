"""Reads a guest's message, trusting none of it."""

import json
import math
from itertools import accumulate
from typing import Any

from grader.engine.sandbox import limits

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{},"'))
_DEPTH_STEPS = bytes.maketrans(b"[{]},", b"\x01\x01\xff\xff\x00")


def parse(data: bytes) -> Any:
    """Parse JSON that `count_values` has passed."""
    return _DECODER.decode(data.decode("ascii"))


def count_values(data: bytes) -> int:
    """Return about how many values the JSON has. Raises ValueError if too many, or too deep."""
    if len(data) <= limits.MESSAGE_DEPTH:
        return data.count(b",")
    # This comes before parsing, which is what would use up the memory or the stack.
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    marks = marks.replace(b'""', b"")  # most strings; what is inside a string stays so
    if marks.count(b'"') > limits.MESSAGE_VALUES:
        raise ValueError("too many strings")
    structure = b"".join(marks.split(b'"')[::2])
    values = len(structure) - structure.count(b"]") - structure.count(b"}")
    if values > limits.MESSAGE_VALUES:
        raise ValueError("too many values")
    steps = memoryview(structure.translate(_DEPTH_STEPS, b",")).cast("b")
    if max(accumulate(steps), default=0) > limits.MESSAGE_DEPTH:
        raise ValueError("nested too deeply")
    return values


def _integer(text: str) -> int:
    if len(text) > limits.NUMBER_DIGITS:
        raise ValueError("too many digits")
    return int(text)


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("not a finite number")
    return number


_DECODER = json.JSONDecoder(parse_int=_integer, parse_float=_finite, parse_constant=_finite)
