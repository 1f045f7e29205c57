"""What a reader can make out in a line: whole words, and numbers in any usual spelling."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
TOKEN = re.compile(
    r"""(?P<sign>(?<![\w)\]%.<-])[-\u2212](?=\$?\.?\d)\$?)?
        (?P<digits>\d{1,400}(?:,\d{3}(?!\d))*(?:\.\d+)?|(?<![\w.])\.\d+)(?P<power>[eE][-+]?\d\d?\b)?
      | (?P<word>[^\W\d_]+)
      | (?P<face>[\u2680-\u2685])""",
    re.VERBOSE,
)
DECIMAL_COMMA = re.compile(r"(?<![\d,.])(\d+),(\d+)(?![\d,])")
RUN_OF_MARKS = re.compile(r"(?<!\w)([^\w\s]\ufe0f?|[oOxXI]|\(\)|\[\]|\(o\))(?: ?\1)*(?!\w)")

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
NUMBER_WORDS |= {word + ("es" if word == "six" else "s"): n for word, n in NUMBER_WORDS.items()}
NUMBER_WORDS |= {"no": 0, "none": 0, "never": 0, "once": 1, "last": 1, "final": 1, "twice": 2}
NUMBER_WORDS |= {"hundred": 100, "thousand": 1000, "single": 1, "ace": 1, "snake": 1, "boxcars": 6}


class Token(NamedTuple):
    value: float | str  # a word is in lower case
    decimals: int = 0


def lines_of(text: str) -> list[str]:
    return [line for raw in COLOUR_CODE.sub("", text).splitlines() if (line := raw.strip())]


@lru_cache(maxsize=4096)
def tokens(line: str) -> tuple[Token, ...]:
    """Where a spelling can be read two ways, such as 1,234, both readings are there."""
    found = list(_scan(line))
    if "," in line:
        found += [Token(float(f"{a}.{b}"), len(b)) for a, b in DECIMAL_COMMA.findall(line)]
    return tuple(found)


def _scan(line: str) -> Iterator[Token]:
    tens = 0
    for match in TOKEN.finditer(line):
        sign, digits, power, word, face = match.groups()
        if word:
            yield Token(word := word.casefold())
            if (number := NUMBER_WORDS.get(word)) is not None:
                yield Token(number)
                if tens and number < 10:
                    yield Token(tens + number)
        elif face:
            yield Token(ord(face) - 0x267F)
        else:
            plain = digits.replace(",", "")
            decimals = len(plain.partition(".")[2])
            value = float(plain + (power or "")) if "." in plain or power else int(plain[:4000])
            yield Token(-value if sign else value, decimals)
            if "," in digits:
                yield from (Token(float(p), len(p.partition(".")[2])) for p in digits.split(","))
        tens = NUMBER_WORDS[word] if word and word in _TENS.split() else 0


def numbers_in(text: str) -> list[float]:
    found = (token.value for line in lines_of(text) for token in tokens(line))
    return [value for value in found if not isinstance(value, str)]


def drawing_marks(lines: Collection[str]) -> frozenset[str]:
    """Marks that come in rows of many lengths, and so draw a number: ooooo is five."""
    lengths: dict[str, set[int]] = {}
    for line in lines:
        for match in RUN_OF_MARKS.finditer(line):
            lengths.setdefault(match[1], set()).add(match[0].count(match[1]))
    return frozenset(mark for mark, seen in lengths.items() if len(seen) > 3)


def drawn_numbers(line: str, marks: Collection[str]) -> tuple[Token, ...]:
    return tuple(Token(line.count(mark)) for mark in sorted(marks) if mark in line)


def set_apart(line: str, names: Collection[str]) -> str:
    """With spaces around each name, for a program that leaves them out: "Bobwins", "bobs turn"."""
    for name in (re.escape(name) for name in names if name.istitle() and len(name) > 2):
        line = re.sub(rf"{name}|\b(?i:{name}(?=s\b))", r" \g<0> ", line)
    return line


def joined_digits(line: str, length: int) -> tuple[Token, ...]:
    """Numbers of one digit that were printed with nothing between them: 536 for three dice."""
    runs = re.findall(rf"(?<![\d.])\d{{{length}}}(?!\.?\d)", line)
    return tuple(Token(int(digit)) for run in runs for digit in run)


def skeleton(line: str, names: Collection[str] = ()) -> tuple[str, ...]:
    """A line's wording, apart from its numbers, names, plurals and punctuation."""
    words = re.findall(r"[^\W\d_]+|[^\x00-\x7f]|[:;]-?[()D]", line.casefold())
    return tuple("@" if word in names else word.removesuffix("s") for word in words)
