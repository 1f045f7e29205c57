"""What a file's name says about it."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable

CODE_SUFFIX = r"\.(?:py|ipynb)(?:\.txt|\.json|\.py)?"  # browsers and editors add the second one


def resembles(found: str, wanted: str) -> bool:
    """Whether `found` is `wanted` as a browser, an editor, an LMS or a student renames it.

    A script and a notebook may stand in for each other.
    """
    stem, suffix = os.path.splitext(wanted.lower())
    ending = CODE_SUFFIX if suffix in (".py", ".ipynb") else rf"{re.escape(suffix)}(\.txt)?"
    loose_stem = r"[\s_-]*".join(map(re.escape, re.findall(r"[^\W\d_]+|\d+", stem)))
    pattern = rf"(.*[\W_])?{loose_stem}([\W_].*)?{ending}|{loose_stem}(\.txt)?"
    return re.fullmatch(pattern, found.lower()) is not None


def resembling(paths: Iterable[str], wanted: str) -> list[str]:
    """Return the paths whose last part resembles `wanted`."""
    return [path for path in paths if resembles(posixpath.basename(path), wanted)]


def is_code_name(path: str, wanted: Collection[str] = ()) -> bool:
    """Whether a path is named like code, or like one of the `wanted` files."""
    has_suffix = re.search(f"{CODE_SUFFIX}$", path.lower()) is not None
    return has_suffix or any(resembling([path], name) for name in wanted)
