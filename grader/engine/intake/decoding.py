"""Text from bytes, however the editor saved them."""

import codecs
import re
from contextlib import suppress

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
DECLARATION = re.compile(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")


def encoding_of(data: bytes) -> str:
    for mark, name in MARKS:
        if data.startswith(mark):
            return name
    for name, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if data and high_bytes.count(0) > 0.8 * len(high_bytes) and data.count(0) < 0.6 * len(data):
            return name
    declared = DECLARATION.match(data)
    for name in ("utf-8", declared[1].decode() if declared else "", "cp1252"):
        with suppress(ValueError, LookupError):
            data.decode(name)
            return name
    return "latin-1"


def decode_source(data: bytes) -> str:
    """Every line ends in a plain newline."""
    text = data.decode(encoding_of(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_binary(text: str) -> bool:
    start = text[:2000]
    return len(re.findall(r"[\0-\x08\x0b\x0d-\x1a\x1c-\x1f]", start)) > len(start) / 50
