"""What a file's name says about it, beyond what the engine needs to know."""

import re
from collections.abc import Iterable

ARCHIVE_SUFFIX = r"\.(?:zip|tar|tgz|tbz2?|txz|tar(?: ?\(\d+\))?\.(?:gz|bz2|xz))"
# What browsers and file managers add to a second copy, and what students add to a second version.
COPY_MARK = r"(?: ?\(\d{1,2}\)|[ _-]+copy(?: \d{1,2})?)+"
VERSION_MARK = r"(?:[ _.-]+(?:v\d{1,2}|final|new|old|fixed|late|updated|revised|resubmi\w+))+"


def is_archive(name: str) -> bool:
    """Whether a file is named like an archive that can be opened."""
    return re.search(f"{ARCHIVE_SUFFIX}$", name.lower()) is not None


def squashed(name: str) -> str:
    """Return a name's letters and digits in lower case, without leading zeros: hw8 for "HW 08"."""
    return re.sub(r"[\W_]+|(?<!\d)0+(?=\d)", "", name.casefold())


def names_another(name: str, own: Iterable[str]) -> bool:
    """Whether `name` is one of an assignment's `own` names, but for its number: HW7 for hw8."""
    numbered = [match for each in own if (match := re.match(r"(\D+)(\d+)", squashed(each)))]
    found = re.match(r"(\D+)(\d+)", squashed(name))
    if not found or any(match[2] == found[2] for match in numbered):
        return False
    return any(found[1].endswith(match[1]) for match in numbered)
