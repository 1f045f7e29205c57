"""The code in a Jupyter notebook, as one program with a comment at the head of each cell."""

import json
from functools import lru_cache
from typing import Any

from grader.engine.guest.cells import heading
from grader.engine.intake.magics import without_magics


def is_notebook(text: str) -> bool:
    """Whether a file's text is a whole notebook, whatever the file is called."""
    return _starts_as_json(text) and not _read(text)[1]


def notebook_code(text: str) -> str:
    """Return a notebook's code cells in order. Saved output and magics are left out."""
    cells = code_cells(text).items()
    return "\n".join(f"{heading(n)}\n{without_magics(code).rstrip()}\n" for n, code in cells)


def code_cells(text: str) -> dict[int, str]:
    """Return the code of each cell that has any, by its place among all of the cells, from 1."""
    return _read(text)[0]


def damage(name: str, text: str) -> str:
    """Say what is wrong with a file that was meant as a notebook, if anything is."""
    is_meant = ".ipynb" in name.lower() or '"cell_type"' in text[:2000]
    return _read(text)[1] if is_meant and _starts_as_json(text) else ""


def _starts_as_json(text: str) -> bool:
    return text[:100].lstrip().startswith("{")


@lru_cache(maxsize=4)  # choosing a file asks about each several times
def _read(text: str) -> tuple[dict[int, str], str]:
    try:
        notebook = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if "\n<<<<<<< " in text:
            return {}, "it still holds the marks of a merge conflict"
        if not text.rstrip().endswith("}") or error.pos >= len(text.rstrip()):
            return {}, "it breaks off before its end"
        return {}, f"line {error.lineno} of the file makes no sense"
    except (ValueError, RecursionError):
        return {}, "it makes no sense"
    try:
        sources = {n: _source(cell) for n, cell in enumerate(_cells(notebook), 1)}
    except (LookupError, TypeError, AttributeError):
        return {}, "it has no list of cells"
    return {number: source for number, source in sources.items() if source.strip()}, ""


def _cells(notebook: Any) -> Any:
    if "worksheets" in notebook:  # version 3 of the format
        return [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    return notebook["cells"]


def _source(cell: Any) -> str:
    if cell["cell_type"] != "code":
        return ""
    text = "".join(cell.get("source") or cell.get("input") or "")
    return text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
