"""Finds the players in a text, in the usual ways of writing their names."""

import re
from collections.abc import Sequence

from grader.engine.text.tokens import NUMBER_WORDS, name_pattern, set_apart

_ORDINALS = "first|1st second|2nd third|3rd fourth|4th fifth|5th sixth|6th"
ORDINALS = dict(enumerate(_ORDINALS.split(), 1))
NUMBERED = re.compile(r"(.*?)[\s#]*(\d+)")
START, END = r"(?<![^\W_])", r"(?![^\W_])"


class Players:
    """A game's players. In a text each is given a code, which is one word in lower case."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = {_code(number): name for number, name in enumerate(names)}
        self._run_together = name_pattern(frozenset(filter(str.isalpha, names)))
        # "Ann Lee" must be found before "Ann".
        self._order = sorted(self.names, key=lambda code: -len(self.names[code]))

    def code(self, name: str) -> str:
        """Return the code of the player with this name, or nothing."""
        codes = (code for code, each in self.names.items() if each.casefold() == name.casefold())
        return next(codes, "")

    def coded(self, text: str, *, loosely: bool = False) -> str:
        """Put codes in place of names. Read `loosely`, "2", "b" and "Bobwins" are names too."""
        text = set_apart(text, self._run_together) if loosely else text
        for code in self._order:
            spellings = "|".join(_spellings(self.names[code], loosely))
            text = re.sub(f"{START}(?:{spellings})", f"{code} " if loosely else code, text)
        return text

    def mentioned(self, text: str) -> list[str]:
        """Return the codes in a coded text, in order."""
        return [word for word in re.findall(r"\w+", text) if word in self.names]


def _code(number: int) -> str:
    return "qz" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def _spellings(name: str, loosely: bool) -> list[str]:
    if len(name) == 1 and name.isalpha() and not loosely:
        return [name + END]  # in its own case only, as "a" is a word
    numbered = NUMBERED.fullmatch(name)
    if not numbered:
        words = name.split()
        last = [re.escape(words[-1]) + END] if loosely else []
        return [_any_case(r"[\s_]*".join(map(re.escape, words))) + END, *last]
    noun, number = numbered[1] or "player", int(numbered[2])
    in_words = next((word for word, value in NUMBER_WORDS.items() if value == number), number)
    noun, initial = re.escape(noun), re.escape(noun[0])
    digits = rf"{number}(?!\.?\d)" + ("" if loosely else END)
    spellings = [rf"{noun}[\s_#]*(?:(?:no\.?|number) *)?(?:{digits}|{in_words}{END})"]
    spellings.append(initial + digits)
    if ordinal := ORDINALS.get(number):
        spellings.append(f"(?:{ordinal}){END}" if loosely else rf"(?:{ordinal})\s+{noun}{END}")
    return [*map(_any_case, spellings), *([f"{number}{END}"] if loosely else [])]


def _any_case(pattern: str) -> str:
    return f"(?i:{pattern})"
