"""Reads a program's lines into tokens, and notes where in its line's wording each one stands."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.engine.demands.shows.templates import Fact, FactLine
from grader.engine.demands.shows.text_facts import TextFinder, text_token
from grader.engine.text.tokens import Piece, Token, name_pattern, pieces, set_apart

RUN_OF_MARKS = re.compile(r"(?<!\w)([^\w\s]\ufe0f?|[oOxXI]|\(\)|\[\]|\(o\))(?: ?\1)*(?!\w)")
LEAST_LENGTHS = 4  # of rows of one mark, before they are taken to draw numbers
LIST_GAPS = ("", ",", "','", '","')
MOST_NAMES = 200


class Slot(NamedTuple):
    """Where a token stands: in which run of listed items, and how far from each end of it."""

    run: int | str
    from_start: int = 0
    from_end: int = -1


class Line(NamedTuple):
    """One line of output. Its wording is what is left when the values are taken out."""

    text: str
    wording: str
    tokens: tuple[Token, ...]
    slots: tuple[Slot, ...]  # one for each token


class LineReader:
    """Reads the lines of one check. What it looks for depends on the facts that are due."""

    def __init__(
        self, due: Sequence[FactLine], given: Iterable[str], texts: Collection[str]
    ) -> None:
        """Prepare to read `texts`. The words in `given` are input, which a program may echo."""
        facts = [fact for line in due for fact in line.facts]
        values = dict.fromkeys(fact.value for fact in facts if not fact.is_text)
        words = [value for value in values if value.isalpha()]
        self._variable_words = {word.casefold() for word in (*words, *given)}
        self._names = name_pattern(frozenset(words[:MOST_NAMES]))
        self._marks = _drawing_marks(texts) if len(words) < len(values) else []
        all_digits = values.keys() <= set("0123456789")
        self._joined = {len(line.facts) for line in due if all_digits} - {1}
        self._text_finder = TextFinder(facts)
        self._lines: dict[str, Line] = {}

    def read(self, texts: Iterable[str], due: Iterable[Fact]) -> list[Line]:
        """Read the lines of a moment at which these facts are due."""
        lines = []
        for text in texts:
            if text not in self._lines:
                self._lines[text] = self._line(text)
            lines.append(self._lines[text])
        for name, find in self._text_finder.finders(due).items():
            lines = [_with_texts(line, name, find(line.text)) for line in lines]
        return lines

    def _line(self, text: str) -> Line:
        tokens: list[Token] = []
        slots: list[Slot] = []
        wording = []
        for number, (form, run) in enumerate(self._runs(set_apart(text, self._names))):
            wording.append(form)
            for place, piece in enumerate(run):
                found = (*piece.tokens, *self._joined_digits(piece))
                tokens += found
                slots += [Slot(number, place, place - len(run))] * len(found)
        for mark in self._marks:
            if mark in text:
                tokens.append(Token(text.count(mark)))
                slots.append(Slot(mark))
        return Line(text, " ".join(wording), tuple(tokens), tuple(slots))

    def _runs(self, text: str) -> Iterator[tuple[str, list[Piece]]]:
        """Yield each word with its form. Values in a list count as one, of any length."""
        form, kind, end = "", "", 0
        run: list[Piece] = []
        for piece in pieces(text):
            gap, word = "".join(piece.gap.split()), piece.word
            following = "@" if word in self._variable_words else word or "#"
            if not (following == kind and kind in ("@", "#") and gap in LIST_GAPS):
                if run:
                    yield form, run
                form, kind, run = gap + following, following, []
            run.append(piece)
            end += len(piece.gap) + len(piece.text)
        yield form + text[end:].strip(), run

    def _joined_digits(self, piece: Piece) -> Iterable[Token]:
        """Read facts of one digit that were printed with nothing between them: 536 for 3 dice."""
        joined = len(piece.text) in self._joined and piece.text.isdecimal()
        return [Token(int(digit)) for digit in piece.text] if joined else ()


def _with_texts(line: Line, name: str, texts: Sequence[str]) -> Line:
    slots = (Slot(name, place, place - len(texts)) for place in range(len(texts)))
    return line._replace(
        tokens=(*line.tokens, *map(text_token, texts)), slots=(*line.slots, *slots)
    )


def _drawing_marks(texts: Collection[str]) -> list[str]:
    """Return the marks that come in rows of many lengths, and so draw a number: ooooo is five."""
    rows = {(row[1], row[0].count(row[1])) for text in texts for row in RUN_OF_MARKS.finditer(text)}
    lengths = Counter(mark for mark, _ in rows)
    return sorted(mark for mark in lengths if lengths[mark] >= LEAST_LENGTHS)
