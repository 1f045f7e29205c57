"""Finds facts that are runs of characters, such as `_ p p _ e`, however they are spaced."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import islice

from grader.engine.demands.shows.templates import Fact
from grader.engine.text.tokens import Token

MOST_RIVALS = 50
PRINTED_LIST = re.compile(r"\['(?:.', '){1,1000}.'\]")  # of single characters


class TextFinder:
    """Looks for all the values that a fact takes, so "not a leap year" hides "a leap year"."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._values = _values_by_name(facts)

    def finders(self, due: Iterable[Fact]) -> dict[str, Callable[[str], list[str]]]:
        """Return, by the name of each text fact that is due, what finds its values in a line."""
        finders: dict[str, Callable[[str], list[str]]] = {}
        for name, values in _values_by_name(due).items():
            rivals = islice(self._values[name], MOST_RIVALS)
            finders[name] = partial(_find, _pattern(frozenset((*values, *rivals))))
        return finders


def text_token(text: str) -> Token:
    """Return the token for a run of characters. Its quotes keep it apart from any word."""
    return Token(f'"{_squeezed(text)}"')


def _values_by_name(facts: Iterable[Fact]) -> dict[str, dict[str, None]]:
    values: dict[str, dict[str, None]] = {}
    for fact in facts:
        if fact.is_text:
            values.setdefault(fact.name, {})[_squeezed(fact.value)] = None
    return values


def _find(pattern: re.Pattern[str], line: str) -> list[str]:
    lists = (listed[2::5] for listed in PRINTED_LIST.findall(line))
    return [found for text in (line, *lists) for found in pattern.findall(text)]


@lru_cache(maxsize=64)
def _pattern(values: frozenset[str]) -> re.Pattern[str]:
    longest_first = sorted(values, key=lambda value: (-len(value), value))
    return re.compile("|".join(map(_whole, longest_first)))


def _whole(value: str) -> str:
    """Return a pattern for the value where it is not part of something longer."""
    first, last = _continuation(value[0]), _continuation(value[-1])
    spaced = r"\s*".join(map(re.escape, value))
    # Where the characters are spaced out, one blank too many stands a space away.
    blanks = re.escape("".join(sorted({c for c in value if not c.isalnum() and c not in ".,"})))
    spaced = rf"(?<![{blanks}] ){spaced}(?! [{blanks}](?!\S))" if blanks else spaced
    return rf"(?<!{first})(?:{re.escape(value)}|{spaced})(?!{last})"


def _continuation(end: str) -> str:
    """Return a pattern for what would make a value with this character at its end longer."""
    return r"\w" if end.isalnum() or end == "_" else re.escape(end)


def _squeezed(text: str) -> str:
    return "".join(text.split())
