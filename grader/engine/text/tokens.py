"""What a reader can make out in a line: whole words, and numbers in any usual spelling."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# A colour takes no room on the screen. Any other escape code moves the cursor or clears.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
OTHER_CODE = re.compile(r"\x1b(?:\[[0-9;?]{0,40}[A-Za-z]|\][^\x07\n]{0,200}\x07|\(B|[c78])")
TOKEN = re.compile(
    r"""(?P<sign>(?<![\w)\]%.<-])[-\u2212](?=[$£€]?\.?\d)[$£€]?)?
        (?P<digits>\d{1,400}(?:,\d{3}(?!\d)){0,130}(?:\.\d{1,400})?|(?<![\w.])\.\d{1,400})
        (?P<power>[eE][-+]?\d\d?\b)?
      | (?P<word>[^\W\d_]{1,400})
      | (?P<face>[\u2680-\u2685])""",
    re.VERBOSE,
)
DECIMAL_COMMA = re.compile(r"(?<![\d,.])(\d{1,40}),(\d{1,40})(?![\d,])")
SHORT_LINE = 200

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
TENS = {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | TENS
NUMBER_WORDS |= {word + ("es" if word == "six" else "s"): n for word, n in NUMBER_WORDS.items()}
NUMBER_WORDS |= {"no": 0, "none": 0, "never": 0, "once": 1, "last": 1, "final": 1, "twice": 2}
NUMBER_WORDS |= {"hundred": 100, "thousand": 1000, "single": 1, "ace": 1, "snake": 1, "boxcars": 6}


class Token(NamedTuple):
    """A word in lower case, or a number with the decimal places that it was shown to."""

    value: float | str
    decimals: int = 0


class Piece(NamedTuple):
    """A word or a number as it is spelt, with each way in which it can be read."""

    gap: str  # the spaces and punctuation before it
    text: str
    tokens: tuple[Token, ...]

    @property
    def word(self) -> str:
        """The word in lower case, or nothing if the piece is a number."""
        value = self.tokens[0].value
        return value if isinstance(value, str) else ""


def without_codes(text: str) -> str:
    """Return the text without a terminal's escape codes."""
    return OTHER_CODE.sub(" ", COLOUR_CODE.sub("", text)) if "\x1b" in text else text


def lines_of(text: str) -> list[str]:
    """Return the lines that are not blank, without escape codes or space at their ends."""
    return [line for raw in without_codes(text).splitlines() if (line := raw.strip())]


def pieces(line: str) -> Iterator[Piece]:
    """Yield the line's words and numbers. One such as 1,234 has more than one reading."""
    end = tens = 0
    for match in TOKEN.finditer(line):
        found = _readings(*match.groups())
        word = match["word"]
        if word and tens and NUMBER_WORDS.get(word.casefold(), 10) < 10:
            found += (Token(tens + NUMBER_WORDS[word.casefold()]),)
        elif not word and (comma := DECIMAL_COMMA.match(line, match.start("digits"))):
            whole, fraction = comma.groups()
            found += (Token(float(f"{whole}.{fraction}"), len(fraction)),)
        yield Piece(line[end : match.start()], match[0], found)
        end, tens = match.end(), TENS.get(word.casefold(), 0) if word else 0


def tokens(line: str) -> Iterator[Token]:
    """Yield every reading of the line's words and numbers."""
    return (token for piece in pieces(line) for token in piece.tokens)


def numbers_in(text: str) -> list[float]:
    """Return every number that can be read in the text."""
    numbers: list[float] = []
    for line in without_codes(text).splitlines():
        numbers += (_remembered if len(line) <= SHORT_LINE else _numbers_in_line)(line)
    return numbers


def _numbers_in_line(line: str) -> list[float]:
    return [value for value, _ in tokens(line) if not isinstance(value, str)]


_remembered = lru_cache(maxsize=4096)(_numbers_in_line)  # a sample prints few different lines


def skeleton(line: str, names: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """Return a line's wording, apart from its numbers, names, plurals and punctuation."""
    words = re.findall(r"[^\W\d_]+|[^\x00-\x7f]|[:;]-?[()D]", line.casefold())
    return tuple("@" if word in names else word.removesuffix("s") for word in words)


def set_apart(line: str, names: re.Pattern[str]) -> str:
    """Put spaces round each name, for a program that leaves them out: "Bobwins", "bobs turn"."""
    return names.sub(r" \g<0> ", line)


def name_pattern(words: frozenset[str]) -> re.Pattern[str]:
    """Return a pattern for `set_apart` that finds those of the words that look like names."""
    names = [word for word in words if word.istitle() and len(word) > 2]
    either = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
    return re.compile(rf"{either}|\b(?i:(?:{either})(?=s\b))" if names else "(?!)")


@lru_cache(maxsize=4096)
def _readings(
    sign: str | None, digits: str | None, power: str | None, word: str | None, face: str | None
) -> tuple[Token, ...]:
    if word:
        number = NUMBER_WORDS.get(word := word.casefold())
        return (Token(word),) if number is None else (Token(word), Token(number))
    if not digits:
        return (Token(ord(face or "") - 0x267F),)
    plain = digits.replace(",", "")
    decimals = len(plain.partition(".")[2]) - int(power[1:] if power else 0)
    value = float(plain + (power or "")) if "." in plain or power else int(plain)
    listed = digits.split(",") if "," in digits else []
    parts = (Token(float(part), len(part.partition(".")[2])) for part in listed)
    return (Token(-value if sign else value, max(0, decimals)), *parts)
