"""Packs the engine into one file, which runs on a Python that has nothing installed."""

import base64
import hashlib
import json
import zlib
from collections.abc import Collection
from dataclasses import dataclass

from grader.spec.course import PACKAGE

BUNDLE_FILE = "autotester_base.py"
TEMPLATES = PACKAGE / "distribute" / "templates"


@dataclass(frozen=True)
class Bundle:
    """The text of the one-file engine."""

    text: str
    version: str  # a hash of the engine, so that a key is never read by another one


def bundle(extra: Collection[str] = ()) -> Bundle:
    """Pack the engine, and the `extra` modules, which may import only it and each other."""
    paths = sorted((PACKAGE / "engine").rglob("*.py"))
    paths += [PACKAGE.parent.joinpath(*name.split(".")).with_suffix(".py") for name in extra]
    sources = {}
    for path in paths:
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        sources[name.removesuffix(".__init__")] = path.read_text(encoding="utf-8")
    version = hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]
    text = (PACKAGE / "distribute" / "bundle_stub.py").read_text(encoding="utf-8")
    text = text.replace('VERSION = ""', f'VERSION = "{version}"')
    return Bundle(text.replace('_SOURCES = ""', f"_SOURCES = {packed(sources)}"), version)


def packed(data: object) -> str:
    """Return a Python string literal, which the stub's `unpack` turns back into the data."""
    compressed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
    return f'"""\n{base64.encodebytes(compressed).decode()}"""'
