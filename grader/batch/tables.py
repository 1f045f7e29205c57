"""Reads a CSV file as spreadsheets save it, and writes it back the way it came."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.engine.errors import GraderError
from grader.engine.text.visible import visible

MAX_TITLE_ROWS = 30
_SEPARATORS = ",;\t|"
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_CELL = 2**24  # a Moodle worksheet can hold a whole essay in one cell


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    raw: str  # as it is in the file, line ending included

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    path: Path
    mark: bytes
    encoding: str
    separator: str
    header: Row
    records: tuple[Row, ...]  # everything in the file, titles and blank rows too

    @property
    def rows(self) -> list[Row]:
        return [
            row
            for row in self.records
            if row.line > self.header.line
            and any(map(str.strip, row.cells))
            and row.cells != self.header.cells
        ]

    def column(self, *names: str) -> int | None:
        titles = [heading(cell) for cell in self.header.cells]
        return next((titles.index(name) for name in names if name in titles), None)

    def error(self, row: Row, problem: str) -> GraderError:
        return GraderError(f"{self.path}, line {row.line}: {problem}")

    def number(self, row: Row, text: str) -> float:
        """With either decimal mark. One that may be a thousands separator instead is refused."""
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
        """The file with new cells, given by line and column. Other rows keep their bytes."""
        text = "".join(
            self._changed(row, changes[row.line]) if row.line in changes else row.raw
            for row in self.records
        )
        return self.mark + text.encode(self.encoding, "xmlcharrefreplace")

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
    """A column's title, whatever its case and spacing."""
    return " ".join(cell.replace("_", " ").casefold().split())


def read_table(path: Path, is_header: Callable[[Sequence[str]], bool], expected: str) -> Table:
    """`is_header` is given a row's headings. `expected` describes that row, should none fit."""
    mark, encoding, text = _decode(path)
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
    return Table(path, mark, encoding, separator, records[-index], records)


def csv_text(rows: Iterable[Sequence[str | float | None]]) -> str:
    """For new files. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_inert(cell) if isinstance(cell, str) else decimal(cell) for cell in row] for row in rows
    )
    return text.getvalue()


def decimal(number: float | None) -> str:
    return "" if number is None else f"{number:.4f}".rstrip("0").rstrip(".")


def _inert(text: str) -> str:
    # After a semicolon or a tab too, where a spreadsheet in another locale starts a new cell.
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+@-])", r"\1'", visible(text))


def _decode(path: Path) -> tuple[bytes, str, str]:
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise GraderError(f"{path} is a workbook; save it as CSV")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    if mark:
        encodings = [_MARKS[mark]]
    elif b"\0" in data[:4]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252", "latin-1"]
    for encoding in encodings:
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return mark, encoding, text
    raise GraderError(f"{path} is not text in a known encoding; save it as CSV UTF-8")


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
