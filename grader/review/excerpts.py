"""Cuts one function out of a student's code, as the example of a mistake."""

import re
from dataclasses import dataclass

from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Token

from grader.batch.download.handin import Person
from grader.engine.text.findings import Finding
from grader.render.highlighting import highlighted
from grader.render.listing import CodeView

MAX_LINES = 40


@dataclass(frozen=True)
class Excerpt:
    """Some lines of a file."""

    file: str
    first: int
    lines: tuple[str, ...]

    @property
    def html(self) -> tuple[Markup, ...]:
        """The lines, coloured."""
        return highlighted(self.lines)


def excerpt_of(code: CodeView, finding: Finding) -> Excerpt | None:
    """Return the top-level definition that a failure points at, or the start of a program."""
    place = code.place_of(finding)
    if place is None or not code.anchor(place.file, place.line):
        return None
    listing = code.listings[place.file]
    first = listing.definition(finding.check.function)
    lines = list(listing.lines[(first or place.line) - 1 :][:MAX_LINES])
    if first:  # the definition ends before the next line of code at the margin
        ends = (n for n, line in enumerate(lines) if n and re.match(r"[^\s#)]", line))
        del lines[next(ends, len(lines)) :]
    while lines and (not lines[-1].strip() or lines[-1].startswith("#")):
        lines.pop()
    return Excerpt(place.file, first or place.line, tuple(lines))


def anonymous(excerpt: Excerpt, person: Person) -> Excerpt:
    """Take out comments, docstrings and the student's own name and ids."""
    tokens = PythonLexer().get_tokens_unprocessed("\n".join(excerpt.lines) + "\n")
    kept = (text for _, kind, text in tokens if not _is_prose(kind))
    lines = [line.rstrip() for line in without_name("".join(kept), person).split("\n")]
    return Excerpt("", 1, tuple(filter(None, lines)))


def without_name(text: str, person: Person) -> str:
    """Blank out each word of a student's name and ids, also inside a longer identifier."""
    words = re.findall(r"[^\W_]{2,}", " ".join([person.name, person.id, *person.ids.values()]))
    for word in words:
        text = re.sub(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", "___", text, flags=re.IGNORECASE)
    return text


def _is_prose(token: tuple[str, ...]) -> bool:
    return any(token[: len(kind)] == kind for kind in (Token.Comment, Token.String.Doc))
