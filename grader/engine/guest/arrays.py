"""NumPy's and pandas' values as Python's own. Neither library is imported for it."""

import sys
from math import nan, prod
from typing import Any, NamedTuple


class Contents(NamedTuple):
    """What an array or a table holds, under the tag that it travels with."""

    tag: str
    parts: list[Any]


def shape_of(value: Any) -> tuple[int, ...] | None:
    """Return the shape of an array, Series or DataFrame, and None for anything else."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    kinds = (numpy.ndarray,) if numpy else ()
    if pandas:
        others = (pandas.Series, pandas.DataFrame, pandas.Index)
        kinds += (*others, pandas.api.extensions.ExtensionArray)
    return tuple(value.shape) if issubclass(type(value), kinds) else None


def parts_in(shape: tuple[int, ...]) -> int:
    """Return the most values that a shape can stand for. A million empty rows are a million."""
    return prod(max(1, length) for length in shape)


def contents(value: Any) -> Any:
    """Return the `Contents` of something that has a shape, or its one value if that is empty."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        columns = [_cells(column) for _, column in value.items()]
        return Contents("DataFrame", [_cells(value.index), _cells(value.columns), columns])
    if pandas and isinstance(value, pandas.Series):
        return Contents("Series", [_cells(value.index), [""], [_cells(value)]])
    if not isinstance(value, sys.modules["numpy"].ndarray):
        return Contents("array", _cells(value))
    items = _in_microseconds(value).tolist()
    return Contents("array", items) if value.shape else items


def scalar(value: Any) -> Any:
    """Return Python's own value for one of the libraries' scalars, and any other as it is."""
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.generic):
        item = _in_microseconds(value).item()
        return float(item) if isinstance(item, numpy.floating) else item  # a long double
    if not pandas:
        return value
    if value is pandas.NA or value is pandas.NaT:
        return nan
    if isinstance(value, pandas.Timestamp):
        return value.to_pydatetime(warn=False)
    return value.to_pytimedelta() if isinstance(value, pandas.Timedelta) else value


def _in_microseconds(value: Any) -> Any:
    """Coarsen a time in nanoseconds, which NumPy would hand over as a bare number."""
    is_fine = value.dtype.kind in "mM" and value.dtype.str.endswith("[ns]")
    return value.astype(f"{value.dtype.kind}8[us]") if is_fine else value


def _cells(column: Any) -> list[Any]:
    return [_cell(item) for item in column.tolist()]


def _cell(item: Any) -> Any:
    """Spell alike what differs only by the column's dtype: missing values, dates and zones."""
    if type(item) in (int, float, str, bool):
        return item
    if type(item) is tuple:  # a label of a MultiIndex
        return tuple(map(_cell, item))
    item = scalar(item)
    dates = sys.modules["datetime"]
    if type(item) is dates.datetime and item.tzinfo:
        return item.astimezone(dates.timezone.utc)
    if type(item) is dates.datetime and item.time() == dates.time():
        return item.date()
    return nan if item is None else item
