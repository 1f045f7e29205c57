"""Python source as lines of coloured HTML."""

from functools import cache, lru_cache

from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Token

# Some of the lexer's patterns take quadratic time on contrived text, so longer files stay plain.
MAX_COLOURED_LENGTH = 40_000
_CLASSES = (  # as parts.css colours them
    (Token.Comment, "c"),
    (Token.Keyword, "k"),
    (Token.Operator.Word, "k"),
    (Token.String, "s"),
    (Token.Number, "n"),
    (Token.Name.Function, "f"),
    (Token.Name.Class, "f"),
)


@lru_cache(maxsize=8)  # a student's two pages show the same files
def highlighted(lines: tuple[str, ...]) -> tuple[Markup, ...]:
    """Return each line as HTML. A string that spans lines is closed and reopened on each."""
    text = "\n".join(lines)
    if len(text) > MAX_COLOURED_LENGTH:
        return tuple(map(escape, lines))
    runs: list[tuple[str, list[str]]] = []
    for _, token, piece in PythonLexer().get_tokens_unprocessed(text + "\n"):
        name = _class_of(token)
        if not runs or runs[-1][0] != name:
            runs.append((name, []))
        runs[-1][1].append(piece)
    html = "".join(_span(name, "".join(pieces)) for name, pieces in runs)
    return tuple(map(Markup, html.split("\n")[: len(lines)]))


@cache
def _class_of(token: tuple[str, ...]) -> str:
    return next((name for kind, name in _CLASSES if token[: len(kind)] == kind), "")


def _span(name: str, text: str) -> str:
    html = str(escape(text))
    if not name:
        return html
    return "\n".join(f'<span class="{name}">{part}</span>' for part in html.split("\n"))
