"""Says where two large values first differ: at which item, key, row or column."""

from collections.abc import Sequence
from typing import Any

from grader.engine.demands.same_value import KINDS, labelled_rows, left_over, same
from grader.engine.model.problem import count
from grader.engine.model.record import record
from grader.engine.model.tables import Array, Series, Table, shape_of
from grader.engine.model.values import display, outcome_name, show, spell_cell
from grader.engine.text.table import table_text

ITEMS_AROUND = 3
LONGEST_VALUE = 60


@record
class Difference:
    """A sentence about a difference, and the part of each value around it."""

    sentence: str
    expected: str
    actual: str


def find_difference(
    expected: Any, actual: Any, tolerance: float, any_order: bool = False, path: str = ""
) -> Difference:
    """Describe the first difference between two values that are not the same.

    `path` leads to them from the whole result, as in `[2]['name']`.
    """
    it = f"The item at {path}" if path else "It"
    if KINDS.get(type(expected)) == KINDS.get(type(actual)):
        if isinstance(expected, Table):
            found = _in_tables(expected, actual, tolerance, any_order)
            where = f"{it} differs. " if path else ""
            return Difference(where + found.sentence, found.expected, found.actual)
        if isinstance(expected, dict):
            return _in_dictionaries(expected, actual, tolerance, path)
        if isinstance(expected, list | tuple) and not any_order:
            return _in_sequences(expected, actual, tolerance, path)
        if isinstance(expected, list | tuple | set | frozenset):
            sentence = f"{it} {_membership([*expected], [*actual], tolerance)}."
            return Difference(sentence, show(expected), show(actual))
        if isinstance(expected, str) and len(expected + actual) > 2 * LONGEST_VALUE:
            return _in_texts(expected, actual, it)
    sentence = f"{it} is {_short(actual)} instead of {_short(expected)}."
    return Difference(sentence, display(expected), display(actual))


def _in_sequences(expected: Any, actual: Any, tolerance: float, path: str) -> Difference:
    it = f"The item at {path}" if path else "It"
    if isinstance(expected, Array):
        wanted, found = expected.shape, shape_of(actual)
        if wanted != found and max(len(wanted), len(found)) > 1:
            sentence = f"{it} has the shape {found} instead of {wanted}."
            return Difference(sentence, show(expected), show(actual))
    place = _first_unlike(expected, actual, tolerance)
    shown = _around(expected, place), _around(actual, place)
    if len(expected) != len(actual):
        has = f"{it} has {count(len(actual), 'item')} instead of {len(expected):,}"
        return Difference(f"{has}: it {_membership(expected, actual, tolerance)}.", *shown)
    wanted, found = expected[place], actual[place]
    is_grid = isinstance(expected, Array) and len(expected.shape) == 2 and not path
    if is_grid and shape_of(found) and shape_of(found) == shape_of(wanted):
        column = _first_unlike(wanted, found, tolerance)
        cell = f"Row {place}, column {column} holds {_short(found[column])}"
        sentence = f"{cell} instead of {_short(wanted[column])}."
        return Difference(sentence, _around(wanted, column), _around(found, column))
    inner = find_difference(wanted, found, tolerance, path=f"{path}[{place}]")
    is_nested = isinstance(wanted, list | tuple | dict | Table)
    return inner if is_nested else Difference(inner.sentence, *shown)


def _in_dictionaries(expected: Any, actual: Any, tolerance: float, path: str) -> Difference:
    for key, wanted in expected.items():
        if key in actual and not same(wanted, actual[key], tolerance):
            return find_difference(wanted, actual[key], tolerance, path=f"{path}[{_short(key)}]")
    it = f"The item at {path}" if path else "It"
    sentence = f"{it} {_membership([*expected], [*actual], tolerance, 'the key ')}."
    return Difference(sentence, show(expected), show(actual))


def _in_texts(expected: str, actual: str, it: str) -> Difference:
    place = _first_unlike(expected, actual, 0)
    start = max(0, place - LONGEST_VALUE)
    shown = ("..." * (start > 0) + show(text[start:]) for text in (expected, actual))
    return Difference(f"{it} first differs at position {place:,} of the text.", *shown)


def _in_tables(expected: Table, actual: Table, tolerance: float, any_order: bool) -> Difference:
    def around(sentence: str, row: int = 0, column: int = 0) -> Difference:
        texts = (table_text(table, spell_cell, row, column) for table in (expected, actual))
        return Difference(sentence, *texts)

    if not same(expected.columns, actual.columns):
        column = _first_unlike(expected.columns, actual.columns, 0)
        return around(_labels("column", expected.columns, actual.columns, column), column=column)
    if any_order:
        rows = labelled_rows(expected, actual)
        return around(f"It {_membership(*rows, tolerance, 'the row ')}.")
    if not same(expected.index, actual.index):
        row = _first_unlike(expected.index, actual.index, 0)
        if same(expected.cells, actual.cells, tolerance):
            label = f"{_short(actual.index[row])} instead of {_short(expected.index[row])}"
            return around(f"The values are right, but a row is labelled {label}.", row)
        return around(_labels("row", expected.index, actual.index, row), row)
    wanted, found = expected.rows, actual.rows
    row = _first_unlike(wanted, found, tolerance)
    column = _first_unlike(wanted[row], found[row], tolerance)
    cell = f"Row {_short(expected.index[row])}"
    if not isinstance(expected, Series):
        cell += f", column {_short(expected.columns[column])}"
    right, wrong = wanted[row][column], found[row][column]
    text = "the text " if isinstance(wrong, str) and not isinstance(right, str) else ""
    return around(f"{cell} holds {text}{_short(wrong)} instead of {_short(right)}.", row, column)


def _labels(noun: str, expected: list[Any], actual: list[Any], place: int) -> str:
    """Say how the labels of the rows, or of the columns, differ."""
    if same(expected, actual, any_order=True):
        order = f"{_short(actual[place])} stands where {_short(expected[place])} should"
        return f"The {noun}s are in another order: {order}."
    members = _membership(expected, actual, 0, f"the {noun} ")
    if len(expected) == len(actual):
        return f"It {members}."
    return f"It has {count(len(actual), noun)} instead of {len(expected):,}: it {members}."


def _membership(
    expected: Sequence[Any], actual: Sequence[Any], tolerance: float, noun: str = ""
) -> str:
    """Name something that is lacking, and something that is too many, as far as there is any."""
    lacking = left_over(expected, actual, tolerance)
    extra = left_over(actual, expected, tolerance)
    phrases = [f"lacks {noun}{_short(item)}" for item in lacking]
    for item in extra:
        is_repeat = outcome_name(item) in map(outcome_name, expected)
        phrases.append(f"has {noun}{_short(item)} {'too often' if is_repeat else 'but should not'}")
    return ", and ".join(phrases)


def _first_unlike(expected: Sequence[Any], actual: Sequence[Any], tolerance: float) -> int:
    pairs = enumerate(zip(expected, actual, strict=False))
    unlike = (place for place, (a, b) in pairs if not same(a, b, tolerance))
    return next(unlike, min(len(expected), len(actual)))


def _around(items: Sequence[Any], place: int) -> str:
    start, end = max(0, place - ITEMS_AROUND), place + ITEMS_AROUND + 1
    shown = ["..."] * (start > 0) + [*map(_short, items[start:end])] + ["..."] * (end < len(items))
    return f"[{', '.join(shown)}]"


def _short(value: Any) -> str:
    text = spell_cell(value)
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."
