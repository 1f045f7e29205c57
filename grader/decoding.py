"""Turns bytes into text. This is the only place where an encoding is guessed."""

from typing import NamedTuple

from grader.engine.intake.decoding import code_of

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Code has too few words to tell code pages apart: given the choice, a £ is taken for a Polish Ł.
WESTERN = (*UNICODE, "cp1252")
# What spreadsheets save as "CSV" around the world.
WORLDWIDE = (
    *WESTERN,
    *("mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("gb18030", "big5", "cp932", "cp949"),
)


class Decoded(NamedTuple):
    """Text, and the encoding that it was saved in."""

    text: str
    encoding: str


def decode(data: bytes, encodings: tuple[str, ...] = WESTERN) -> Decoded:
    """Read bytes in the likeliest of the encodings. What is not text keeps its control codes."""
    import chardet  # slow to import, and most checks never come here

    guess = chardet.detect(
        data, include_encodings=encodings, max_bytes=len(data) + 1, compat_names=False
    )
    # Text that is all ASCII may be written back with more in it.
    encoding = (guess["encoding"] or "ascii").replace("ascii", "utf-8")
    return Decoded(data.decode(encoding, "replace"), encoding)


def decode_code(data: bytes) -> str:
    """Return the Python in a script or a notebook."""
    return code_of(decode_lines(data))


def decode_lines(data: bytes) -> str:
    """Read bytes as text in which every line ends in a plain newline."""
    return decode(data).text.replace("\r\n", "\n").replace("\r", "\n")
