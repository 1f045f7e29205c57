"""Python source as lines of coloured HTML."""

import keyword
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, ClassVar

from markupsafe import Markup, escape
from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Token

# Some of the lexer's patterns take quadratic time on contrived text, so longer files stay plain.
MAX_COLOURED_LENGTH = 40_000
_TRIPLE_QUOTES = re.compile("'{3}|\"{3}")
_PLAIN_NAME = rf"(?!(?:{'|'.join(keyword.kwlist)})\b|__)[A-Za-z_]\w*(?![\w'\"])"
_PLAIN_KEYWORDS = sorted({*keyword.kwlist} - {"class", "def", "from", "import", "yield"})
_PLAIN_MARK = r"[-+*/%<>=!&|^~,:;()\[\]{} \t]|\.(?!\d)"
_CLASSES = (  # as parts.css colours them
    (Token.Comment, "c"),
    (Token.Keyword, "k"),
    (Token.Operator.Word, "k"),
    (Token.String, "s"),
    (Token.Number, "n"),
    (Token.Name.Function, "f"),
    (Token.Name.Class, "f"),
)


class _Lexer(PythonLexer):
    """Takes the commonest stretches in one step. Pygments tries dozens for each word."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (rf"(?![ \t]*(?:match|case)\b)(?:{_PLAIN_NAME}|{_PLAIN_MARK})+", Token.Text),
            (r"\d+(?![\w.])", Token.Number),
            (rf"(?:{'|'.join(_PLAIN_KEYWORDS)})\b", Token.Keyword),
            (r"\"[^\"\\\n]+\"|'[^'\\\n]+'", Token.String),
            inherit,
        ]
    }


_LEXER = _Lexer()


@lru_cache(maxsize=8)  # a student's page and the staff's list the same files
def highlighted(lines: tuple[str, ...]) -> tuple[Markup, ...]:
    """Return each line as HTML. A string that spans lines is closed and reopened on each."""
    if sum(map(len, lines)) > MAX_COLOURED_LENGTH:
        return tuple(map(escape, lines))
    return tuple(html for piece in _pieces(lines) for html in _coloured(piece))


def _pieces(lines: Sequence[str]) -> Iterator[str]:
    """Yield single lines, which a class has many of in common, but keep a long string whole."""
    start, opened = 0, ""
    for end, line in enumerate(lines, 1):
        for quotes in _TRIPLE_QUOTES.findall(line):
            opened = "" if quotes == opened else opened or quotes
        if not opened or end == len(lines):
            yield "\n".join(lines[start:end])
            start = end


@lru_cache(maxsize=5000)
def _coloured(piece: str) -> tuple[Markup, ...]:
    tokens = _LEXER.get_tokens_unprocessed(piece + "\n")
    html = []
    for name, run in groupby(tokens, lambda token: _class_of(token[1])):
        html.append(_span(name, "".join([text for _, _, text in run])))
    return tuple(map(Markup, "".join(html).split("\n")[:-1]))


@cache
def _class_of(token: tuple[str, ...]) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")


def _span(name: str, text: str) -> str:
    html = str(escape(text))
    if not name:
        return html
    return "\n".join(f'<span class="{name}">{part}</span>' for part in html.split("\n"))
