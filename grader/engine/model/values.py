"""Reads the tagged values that `guest.values` writes. The data may be anything at all."""

import math
import re
from typing import Any

from grader.engine.guest.values import MAX_BITS, MAX_DEPTH, encode
from grader.engine.model.plain import ShapeError
from grader.engine.model.problem import count
from grader.engine.model.record import record
from grader.engine.model.tables import Array, Table, make_table
from grader.engine.text.table import table_text

MAX_SHOWN = 300
MOST_SPELLED_BITS = 10_000  # Python refuses to write out a number of over 4,300 digits
END_DIGITS = 12
CONTAINERS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset, "dict": dict}
DATE = re.compile(r"datetime\.date(?:time)?\((\d+(?:, \d+){2,5})\)")


@record
class Opaque:
    """An object that is not plain data. Only its class's name and its repr came across."""

    kind: str
    text: str

    def __repr__(self) -> str:
        return self.text


def decode(data: Any, depth: int = 0) -> Any:
    """Rebuild a value from its tagged form. Raises `ShapeError`."""
    if data is None or type(data) in (bool, str) or (type(data) is int and abs(data) < 2**53):
        return data
    if depth <= MAX_DEPTH:
        try:
            match data:
                case ["int", str(digits)] if len(digits) <= MAX_BITS // 4 + 4:
                    return int(digits, 16)
                case ["float", str(digits)]:
                    return float(digits)
                case ["object", str(kind), str(text)]:
                    return Opaque(kind, text)
                case ["array", *items]:
                    return Array(decode(item, depth + 1) for item in items)
                case ["Series" | "DataFrame" as kind, *parts]:
                    return make_table(kind, *(decode(part, depth + 1) for part in parts))
                case [str(tag), *items] if tag in CONTAINERS:
                    return CONTAINERS[tag]([decode(item, depth + 1) for item in items])
        except (TypeError, ValueError):
            pass  # not a number, not a pair, or not fit to be a key
    raise ShapeError("not a value")


def tagged(value: Any) -> Any:
    """Return the tagged form of a value that was decoded."""
    if isinstance(value, Opaque):
        return ["object", value.kind, value.text]
    if isinstance(value, Table):
        return [type(value).__name__, *map(tagged, (value.index, value.columns, value.cells))]
    if isinstance(value, list | tuple | set | frozenset | dict):
        tag = "array" if isinstance(value, Array) else type(value).__name__
        return [tag, *map(tagged, value.items() if isinstance(value, dict) else value)]
    return encode(value)


def show(value: Any) -> str:
    """Write a value for a message, cut short if it is long."""
    text = _spell(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "..."


def display(value: Any) -> str:
    """Write a value where it has lines to itself, so that a table can be laid out."""
    return table_text(value, spell_cell) if isinstance(value, Table) else show(value)


def spell_cell(value: Any) -> str:
    """Write a value as it reads best in a table, where a date is 2024-02-29."""
    if not (isinstance(value, Opaque) and (date := DATE.fullmatch(value.text))):
        return _spell(value)
    year, month, day, *time = (part.zfill(2) for part in date[1].split(", "))
    return f"{year}-{month}-{day} {':'.join(time)}".strip()


def _spell(value: Any) -> str:
    """Like repr, but a set reads the same whatever this process's hash seed."""
    if isinstance(value, set | frozenset) and value:
        return "{" + ", ".join(sorted(map(_spell, value))) + "}"
    if isinstance(value, Table):
        return f"<a {type(value).__name__} of {count(len(value), 'row')}>"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_spell(k)}: {_spell(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_spell, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_spell, value)) + (",)" if len(value) == 1 else ")")
    if type(value) is int and value.bit_length() > MOST_SPELLED_BITS:
        return _spell_huge(value)
    return repr(float(f"{value:.13g}") if isinstance(value, float) else value)  # not 0.44999...96


def _spell_huge(number: int) -> str:
    """Write the two ends of a whole number, and how long it is."""
    size = abs(number)
    hidden = int(math.log10(size)) - END_DIGITS
    head, tail = str(size // 10**hidden), size % 10**END_DIGITS
    length = count(hidden + len(head), "digit")
    return f"{'-' * (number < 0)}{head[:END_DIGITS]}...{tail:0{END_DIGITS}} ({length})"


def outcome_name(value: Any) -> str:
    """Spell a value so that all that count as the same answer are spelled alike."""
    return _spell(_canonical(value))


def _canonical(value: Any) -> Any:
    if isinstance(value, Table):
        return _canonical((value.index, value.columns, value.cells))
    if isinstance(value, list | tuple):
        return tuple(map(_canonical, value))
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 9)
    return value
