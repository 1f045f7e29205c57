"""Arrays, Series and DataFrames outside the guest, where NumPy and pandas are not imported."""

from typing import Any

from grader.engine.model.record import record


class Array(list[Any]):
    """A NumPy array, as nested lists."""

    @property
    def shape(self) -> tuple[int, ...]:
        """Its length along each axis."""
        return shape_of(self)


@record
class Table:
    """Labelled rows and columns. Every missing value is NaN."""

    index: list[Any]  # the labels of the rows
    columns: list[Any]
    cells: list[list[Any]]  # a list for each column

    def __len__(self) -> int:
        return len(self.index)

    @property
    def rows(self) -> list[list[Any]]:
        """A list of values for each row."""
        return [[column[place] for column in self.cells] for place in range(len(self))]


class Series(Table):
    """A pandas Series: one column, which has no label."""

    @property
    def values(self) -> list[Any]:
        """Its values in order."""
        return self.cells[0]

    def __getitem__(self, label: Any) -> Any:
        return self.values[self.index.index(label)]

    def __iter__(self) -> Any:
        return iter(self.values)


class DataFrame(Table):
    """A pandas DataFrame."""

    def __getitem__(self, label: Any) -> list[Any]:
        return self.cells[self.columns.index(label)]

    def __iter__(self) -> Any:
        return iter(self.columns)


def make_table(kind: str, index: Any, columns: Any, cells: Any) -> Table:
    """Make a Series or a DataFrame of untrusted parts. Raises ValueError if they do not fit."""
    if not all(type(part) is list for part in (index, columns, cells)):
        raise ValueError("a table is made of lists")
    is_even = all(type(column) is list and len(column) == len(index) for column in cells)
    if not is_even or len(cells) != len(columns) or (kind == "Series" and len(columns) != 1):
        raise ValueError("the parts of the table do not fit")
    return Series(index, columns, cells) if kind == "Series" else DataFrame(index, columns, cells)


def shape_of(nested: Any) -> tuple[int, ...]:
    """Return the shape of nested lists, going by the first item at each depth."""
    if not isinstance(nested, list | tuple):
        return ()
    return (len(nested), *(shape_of(nested[0]) if nested else ()))
