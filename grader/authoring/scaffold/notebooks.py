"""Writes Jupyter notebooks, in version 4.4 of the format, which needs no id for a cell."""

import json
from collections.abc import Iterable
from typing import Any

Cell = dict[str, Any]
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def prose_cell(*paragraphs: str) -> Cell:
    """Return a Markdown cell of those paragraphs that are not empty."""
    text = "\n\n".join(filter(None, (paragraph.strip("\n") for paragraph in paragraphs)))
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}


def code_cell(code: str) -> Cell:
    """Return a code cell that has not been run."""
    source = code.strip("\n").splitlines(keepends=True)
    unrun: Cell = {"execution_count": None, "metadata": {}, "outputs": []}
    return {"cell_type": "code", **unrun, "source": source}


def notebook_text(cells: Iterable[Cell]) -> str:
    """Return a new notebook's file."""
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return _saved({"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def with_code(text: str, code: str) -> str:
    """Return a notebook's file with one more cell at its end."""
    notebook, cell = json.loads(text), code_cell(code)
    if notebook.get("nbformat_minor", 0) >= 5:
        taken = {each.get("id") for each in notebook["cells"]}
        cell["id"] = min({f"added-{number}" for number in range(len(taken) + 1)} - taken)
    notebook["cells"].append(cell)
    return _saved(notebook)


def _saved(notebook: dict[str, Any]) -> str:
    """Lay it out as Jupyter does, so that saving it there changes little."""
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
