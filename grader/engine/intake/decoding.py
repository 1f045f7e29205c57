"""Reads source as Python does, and tells code from what only has a code file's name."""

import re
from importlib.util import decode_source as decode_as_python

from grader.engine.intake.notebook import is_notebook, notebook_code

# How RTF, a notebook that was cut short, a web page and a PDF begin. No program does.
_DOCUMENT = re.compile(r'\s*(\{\\rtf|\{\s*"|<[!?A-Za-z]|%PDF)')
_NOTEBOOK_PART = re.compile(r'^[ \t]*"cell_type": *"\w+",$', re.MULTILINE)


def python_text(data: bytes) -> str | None:
    """Return the text that Python reads from these bytes, or None if it would refuse them."""
    try:
        text = decode_as_python(data)
    except (SyntaxError, ValueError, LookupError):
        return None
    return None if is_binary(text) else text


def decode_source(data: bytes, encoding: str = "") -> str:
    """Return a file's text with plain newlines, as Python reads it unless `encoding` is given.

    Bytes that mean nothing are replaced, so that any file can be searched and shown.
    """
    if not encoding and (text := python_text(data)) is not None:
        return text
    return data.decode(encoding or "utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n")


def code_of(text: str) -> str:
    """Return the Python in a file's text: all of it, or a notebook's code cells."""
    return notebook_code(text) if is_notebook(text) else text


def is_binary(text: str) -> bool:
    """Whether text has too many control codes to have been typed."""
    start = text[:2000]
    return len(re.findall(r"[\0-\x08\x0b\x0d-\x1a\x1c-\x1f]", start)) > len(start) / 50


def is_document(code: str) -> bool:
    """Whether what should be code is a document in some other format."""
    is_spoilt_notebook = '"nbformat":' in code and _NOTEBOOK_PART.search(code)
    return bool(_DOCUMENT.match(code) or is_spoilt_notebook)
