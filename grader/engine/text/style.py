"""Wrapping and colour for text. The report's own marks are ASCII, which every console has."""

import textwrap
import unicodedata
from collections.abc import Callable
from typing import Literal

from grader.engine.text.visible import shortened, visible

WIDTH = 79
MAX_PROSE_LENGTH = 2000

Tone = Literal["strong", "good", "bad", "waiting", "typed", "quiet"]
Paint = Callable[[str, Tone], str]

_CODES = {"strong": "1", "good": "32", "bad": "31", "waiting": "33", "typed": "1;36", "quiet": "2"}


def coloured(text: str, tone: Tone) -> str:
    """Return the text between the terminal escapes for its tone."""
    return f"\x1b[{_CODES[tone]}m{text}\x1b[0m" if text else ""


def uncoloured(text: str, tone: Tone) -> str:
    """Return the text as it is: the `Paint` for output without colour."""
    return text


def wrapped(text: str, indent: int = 0) -> list[str]:
    """Break the text into visible lines that fit the screen once they are indented."""
    if not text:
        return []
    lines = []
    for line in visible(shortened(text, MAX_PROSE_LENGTH)).split("\n"):
        lines += textwrap.wrap(line, WIDTH - indent, break_on_hyphens=False) or [""]
    return lines


def hanging(label: str, lines: list[str]) -> list[str]:
    """Put the label before the first line, and indent the other lines to match."""
    margins = [label] + [" " * len(label)] * len(lines)
    return [margin + line for margin, line in zip(margins, lines, strict=False)]


def columns(text: str) -> int:
    """Return how many columns a terminal takes to draw the text."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if not unicodedata.combining(character)
    )


def padded(text: str, width: int) -> str:
    """Add spaces after the text until it is `width` columns wide."""
    return text + " " * (width - columns(text))
