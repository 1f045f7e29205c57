"""The code in a Jupyter notebook."""

import json


def is_notebook(text: str) -> bool:
    """Whether a file's text is a whole notebook, whatever the file is called."""
    return _code_cells(text) is not None


def notebook_code(text: str) -> str:
    """Return a notebook's code cells in order, as one program."""
    return "\n\n".join(_code_cells(text) or ()) + "\n"


def _code_cells(text: str) -> list[str] | None:
    if not text[:100].lstrip().startswith("{"):
        return None
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
