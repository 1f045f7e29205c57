"""Finds where two texts first differ, and cuts each down to the part around that place."""

import unicodedata

from grader.engine.model.record import record
from grader.engine.text.visible import shortened

CONTEXT_LINES = 2
MAX_BEFORE = 40
MAX_LINE_LENGTH = 66
_NAMES = {"": "nothing more", " ": "a space", "\t": "a tab", "\n": "a new line"}


@record
class Excerpt:
    """A piece of text, split around the character that differs."""

    before: str
    differing: str  # one character, or none where the line ends
    after: str


@record
class Difference:
    """Both texts around their first difference, and words that describe it."""

    expected: Excerpt
    actual: Excerpt
    description: str


def first_difference(expected: str, actual: str) -> Difference | None:
    """Return where the texts first differ.

    Returns None where pointing at a character would not help, as for `8` against `None`.
    """
    if not expected or not actual or expected == actual:
        return None
    index = _shared_length(expected, actual)
    if not _alike(expected, actual, index):
        return None
    description = "first difference"
    if "\n" in expected or "\n" in actual:
        line = expected.count("\n", 0, index) + 1
        description += f", on line {line}"
    wanted, found = expected[index : index + 1], actual[index : index + 1]
    if not (_easy_to_see(wanted) and _easy_to_see(found)):
        description += f": expected {_name(wanted)}, got {_name(found)}"
    return Difference(_excerpt(expected, index), _excerpt(actual, index), description)


def _shared_length(one: str, other: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _alike(expected: str, actual: str, same_start: int) -> bool:
    if same_start >= 3 or "\n" in expected.strip() or expected.split() == actual.split():
        return True
    same_end = _shared_length(expected[::-1], actual[::-1])
    longer = max(len(expected), len(actual))
    return longer > 3 and 2 * (same_start + same_end) >= longer


def _easy_to_see(character: str) -> bool:
    return "!" <= character <= "~"


def _name(character: str) -> str:
    if character in _NAMES:
        return _NAMES[character]
    if character in "'\"":
        return "a quote mark"
    if _easy_to_see(character):
        return f'"{character}"'
    return unicodedata.name(character, "").lower() or ascii(character)


def _excerpt(text: str, index: int) -> Excerpt:
    *above, start = text[:index].split("\n")
    end, *below = text[index:].split("\n")
    if len(start) > MAX_BEFORE:
        start = "..." + start[3 - MAX_BEFORE :]
    if len(above) > CONTEXT_LINES:
        above = ["...", *above[-CONTEXT_LINES:]]
    if len(below) > CONTEXT_LINES:
        below = [*below[:CONTEXT_LINES], "..."]
    rest = shortened(end[1:], MAX_LINE_LENGTH - len(start) - 1)
    return Excerpt("\n".join([*_short(above), start]), end[:1], "\n".join([rest, *_short(below)]))


def _short(lines: list[str]) -> list[str]:
    return [shortened(line, MAX_LINE_LENGTH) for line in lines]
