"""The "did you mean" that ends a message about an unknown word."""

from collections.abc import Iterable


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Return "; did you mean ...?" with the nearest known word, or else "; `otherwise`"."""
    from difflib import get_close_matches  # grading seldom needs it

    spellings = {name.lower(): name for name in known}
    if near := get_close_matches(word.lower(), spellings, 1, 0.72):
        return f"; did you mean `{spellings[near[0]]}`?"
    return f"; {otherwise}" if otherwise else ""
