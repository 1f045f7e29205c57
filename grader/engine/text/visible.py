"""Makes a student's text safe to show: nothing in it can move the cursor or hide itself."""

import re

_UNSHOWABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f"  # control characters, which start every terminal escape
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # they reorder the text around them
    r"\u200b\u2028\u2029\u2060\ufeff"  # no width, or a line break to some programs only
    r"\ud800-\udfff\ufffe\uffff]"  # not characters: UTF-8 or XML refuses them
)


def visible(text: str) -> str:
    """Write control and invisible characters as Python's escapes. Newlines and tabs stay."""
    return _UNSHOWABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Like `visible`, but escape newlines and tabs too: for a heading or a table's cell."""
    return visible(text).replace("\n", r"\n").replace("\t", r"\t")


def shortened(text: str, length: int) -> str:
    """Cut the text to `length` characters, ending in "..." if anything was cut."""
    return text if len(text) <= length else text[: length - 3] + "..."
