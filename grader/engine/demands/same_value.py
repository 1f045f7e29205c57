"""When two values count as the same answer."""

import math
from collections.abc import Collection, Sequence
from typing import Any

from grader.engine.demands.demand import ReferenceFault
from grader.engine.guest.values import MAX_PARTS, TOO_LARGE
from grader.engine.model.tables import Array, DataFrame, Series, Table
from grader.engine.model.values import Opaque, outcome_name

LONGEST_REPR = 500  # a guest cuts an object's repr here
KINDS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list or tuple",
    tuple: "a list or tuple",
    Array: "a list or tuple",
    Series: "a Series",
    DataFrame: "a DataFrame",
    dict: "a dictionary",
    set: "a set",
    frozenset: "a set",
    type(None): "None",
}


def same(expected: Any, actual: Any, tolerance: float = 1e-9, any_order: bool = False) -> bool:
    """Say whether two values are the same answer.

    A list equals a tuple or an array and 3.0 equals 3, but 1 is not True and "3" is not 3.
    """
    if KINDS.get(type(expected)) != KINDS.get(type(actual)):
        return False
    if isinstance(expected, list | tuple):
        if len(expected) != len(actual):
            return False
        if any_order:
            return not left_over(expected, actual, tolerance)
        return all(same(a, b, tolerance) for a, b in zip(expected, actual, strict=True))
    if isinstance(expected, Table):
        if any_order:
            rows = labelled_rows(expected, actual)
            return same(expected.columns, actual.columns) and same(*rows, tolerance, any_order)
        labels = same([expected.index, expected.columns], [actual.index, actual.columns])
        return labels and same(expected.cells, actual.cells, tolerance)
    if isinstance(expected, dict):
        pairs = ([*expected.items()], [*actual.items()])
        return same(*pairs, tolerance=tolerance, any_order=True)
    if isinstance(expected, set | frozenset):
        return same([*expected], [*actual], tolerance, any_order=True)
    if isinstance(expected, float) or isinstance(actual, float):
        try:
            close = math.isclose(expected, actual, rel_tol=1e-9, abs_tol=tolerance)
            return close or (math.isnan(expected) and math.isnan(actual))
        except OverflowError:
            return False
    return bool(expected == actual)


def labelled_rows(expected: Table, actual: Table) -> tuple[list[Any], list[Any]]:
    """Return each table's rows with their labels, unless those only count the rows."""
    if all(table.index == list(range(len(table))) for table in (expected, actual)):
        return expected.rows, actual.rows
    wanted, found = (list(zip(t.index, t.rows, strict=True)) for t in (expected, actual))
    return wanted, found


def left_over(items: Sequence[Any], others: Sequence[Any], tolerance: float) -> list[Any]:
    """Pair each item with an equal one of the others, and return a list of the first that has none.

    Both are sorted for it, so the search is mostly short.
    """
    unpaired = sorted(others, key=_rank)[::-1]
    for item in sorted(items, key=_rank):
        places = range(len(unpaired) - 1, -1, -1)
        place = next((n for n in places if same(item, unpaired[n], tolerance)), None)
        if place is None:
            return [item]
        del unpaired[place]
    return []


def _rank(value: Any) -> tuple[float, str, list[Any]]:
    if isinstance(value, list | tuple):
        return 0, "", list(map(_rank, value))
    if isinstance(value, dict | set | frozenset):
        return 0, "", sorted(map(_rank, value.items() if isinstance(value, dict) else value))
    number = value if type(value) in (int, float) and abs(value) < 1e300 else 0
    return number, outcome_name(value), []


def require_comparable(value: Any, own_classes: Collection[str]) -> None:
    """Refuse a value of the reference's that holds an object which cannot be compared.

    Only an object's repr comes back, and a student's class need not have the reference's.
    """
    if isinstance(value, Opaque):
        if value.text.startswith(TOO_LARGE):
            advice = "use a smaller case, or end the `call` with a part or a summary of it"
            raise ReferenceFault(f"gives {value.text}, over {MAX_PARTS:,} values in all; {advice}")
        if value.text[:1] == "<" or value.kind in own_classes or len(value.text) >= LONGEST_REPR:
            advice = "end the `call` with plain values, such as an attribute, str(x) or list(x)"
            raise ReferenceFault(f"gives {value.text[:60]}, which cannot be compared; {advice}")
    elif isinstance(value, Table):
        require_comparable([value.index, value.columns, value.cells], own_classes)
    elif isinstance(value, list | tuple | set | frozenset | dict):
        for part in value.items() if isinstance(value, dict) else value:
            require_comparable(part, own_classes)
