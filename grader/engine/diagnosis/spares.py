"""The further cases that a key holds for a check. They are packed, so that loading it is quick."""

import json
import zlib
from base64 import b64decode, b64encode
from functools import lru_cache

from grader.engine.model.key import Case
from grader.engine.model.plain import from_plain, to_plain
from grader.engine.model.record import record


@record
class Spares:
    """Cases with the reference's answers, which count for no points."""

    small: tuple[Case, ...] = ()  # the smallest that the spec allows, in order
    fresh: tuple[Case, ...] = ()  # for proving a fix; the smaller first
    has_all: bool = False  # the spec seems to allow no others


def pack(spares: Spares) -> str:
    """Return the text that `Check.spares` holds."""
    return b64encode(zlib.compress(json.dumps(to_plain(spares)).encode())).decode()


@lru_cache(maxsize=64)
def unpack(packed: str) -> Spares:
    """Return the cases in `Check.spares`."""
    return (
        from_plain(Spares, json.loads(zlib.decompress(b64decode(packed)))) if packed else Spares()
    )
