"""Reads a CSV file as spreadsheets save it, and writes it back the way it came."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.decoding import WORLDWIDE, Decoded, decode
from grader.engine.errors import GraderError
from grader.engine.text.visible import visible

MAX_TITLE_ROWS = 30
_SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_CELL = 2**24  # a Moodle worksheet can hold a whole essay in one cell


@dataclass(frozen=True)
class Row:
    """One record of a CSV file."""

    line: int
    cells: tuple[str, ...]
    raw: str  # as it is in the file, line ending included

    def cell(self, column: int | None) -> str:
        """Return a cell without its outer spaces; empty if there is no such column."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A CSV file, with all that is needed to write it back unchanged."""

    path: Path
    encoding: str
    separator: str
    header: Row
    records: tuple[Row, ...]  # everything in the file, titles and blank rows too

    @property
    def rows(self) -> list[Row]:
        """The rows below the header, without blank ones and repeats of the header."""
        return [
            row
            for row in self.records
            if row.line > self.header.line
            and any(map(str.strip, row.cells))
            and row.cells != self.header.cells
        ]

    def column(self, *names: str) -> int | None:
        """Return the index of the column with the first of these headings that is there."""
        titles = [heading(cell) for cell in self.header.cells]
        return next((titles.index(name) for name in names if name in titles), None)

    def error(self, row: Row, problem: str) -> GraderError:
        """Return an error that names the file and the row's line."""
        return GraderError(f"{self.path}, line {row.line}: {problem}")

    def number(self, row: Row, text: str) -> float:
        """Read a number with either decimal mark. Refuse a mark that may separate thousands."""
        digits = re.sub(r"\s", "", text).replace("\u2212", "-")
        foreign_mark = r"\." if self.separator == ";" else ","
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}{foreign_mark}\d{{3}}", digits):
            raise self.error(
                row, f"{text} could be thousands or decimals; write it with two decimals or none"
            )
        if grouped := re.fullmatch(r"[+-]?\d{1,3}([.,])\d{3}(?!\1)[.,]\d+", digits):
            digits = digits.replace(grouped[1], "")
        if not re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)", digits):
            raise self.error(row, f"{text!r} is not a number")
        return float(digits.replace(",", "."))

    def rewritten(self, changes: Mapping[int, Mapping[int, str]]) -> bytes:
        """Return the file with new cells, given by line and column. Other rows keep their bytes."""
        text = "".join(
            self._changed(row, changes[row.line]) if row.line in changes else row.raw
            for row in self.records
        )
        return text.encode(self.encoding, "xmlcharrefreplace")

    def _changed(self, row: Row, changes: Mapping[int, str]) -> str:
        width = max(len(row.cells), max(changes) + 1)
        old = [*row.cells, *[""] * (width - len(row.cells))]
        cells = [changes.get(column, cell) for column, cell in enumerate(old)]
        body = row.raw.rstrip("\r\n")
        quoted = body.startswith('"') and body.endswith('"')
        all_quoted = quoted and body.count(f'"{self.separator}"') >= len(row.cells) - 1
        line = io.StringIO()
        csv.writer(
            line,
            delimiter=self.separator,
            quoting=csv.QUOTE_ALL if all_quoted else csv.QUOTE_MINIMAL,
        ).writerow(cells)
        return line.getvalue().removesuffix("\r\n") + row.raw[len(body) :]


def heading(cell: str) -> str:
    """Return a column's title in lower case, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").casefold().split())


def read_table(path: Path, is_header: Callable[[Sequence[str]], bool], expected: str) -> Table:
    """Read a CSV file, whatever its separator, encoding and title rows.

    `is_header` is given a row's headings. `expected` describes that row, should none fit.
    """
    text, encoding = _decode(path)
    csv.field_size_limit(_MAX_CELL)
    headers = [
        (len(cells), -index, separator)
        for separator in _SEPARATORS
        for index, cells in enumerate(islice(_reader(text, separator), MAX_TITLE_ROWS))
        if is_header([heading(cell) for cell in cells])
    ]
    if not headers:
        raise GraderError(f"{path} has no header row with {expected}")
    _, index, separator = max(headers, key=lambda found: found[:2])
    records = _records(path, text, separator)
    return Table(path, encoding, separator, records[-index], records)


def csv_text(rows: Iterable[Sequence[str | float | None]]) -> str:
    """Write rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_inert(cell) if isinstance(cell, str) else decimal(cell) for cell in row] for row in rows
    )
    return text.getvalue()


def decimal(number: float | None) -> str:
    """Write a number with at most four decimals; None is an empty cell."""
    return "" if number is None else f"{number:.4f}".rstrip("0").rstrip(".")


def _inert(text: str) -> str:
    # After a semicolon or a tab too, where a spreadsheet in another locale starts a new cell.
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+@-])", r"\1'", visible(text))


def _decode(path: Path) -> Decoded:
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise GraderError(f"{path} is a workbook; save it as CSV")
    decoded = decode(data, WORLDWIDE)
    # A byte that was not understood could not be written back.
    if "\0" in decoded.text or decoded.text.count("\ufffd") > data.count("\ufffd".encode()):
        raise GraderError(f"{path} is not text in a known encoding; save it as CSV UTF-8")
    return decoded


def _reader(text: str, separator: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _records(path: Path, text: str, separator: str) -> tuple[Row, ...]:
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    records = []
    start = 0
    try:
        for cells in reader:
            records.append(Row(start + 1, tuple(cells), "".join(lines[start : reader.line_num])))
            start = reader.line_num
    except csv.Error:
        raise GraderError(
            f"{path}, line {start + 1}: a quotation mark is not closed, or text follows it"
        ) from None
    return tuple(records)
