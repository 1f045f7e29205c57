"""The layout without an LMS: a folder, a file or a zip for each student, named after them."""

import os
import re
from collections.abc import Sequence

from grader.batch.download.handin import Claims, Handin, Item, Person

_CODE = re.compile(r"\.(py|py\.txt|zip)$", re.IGNORECASE)
_PAPERWORK = re.compile(r"readme(\..*)?|.*\.(csv|tsv|xlsx?|md|ya?ml)", re.IGNORECASE)


def may_be_work(item: Item) -> bool:
    """Whether an item could be a student's work: a folder, a program or an archive."""
    return item.name != ".." and (item.is_folder or _CODE.search(item.name) is not None)


def is_anonymous(item: Item, wanted: Sequence[str]) -> bool:
    """Whether it is a file with the assignment's own name, which says nothing of its author."""
    return not item.is_folder and item.name.lower() in map(str.lower, wanted)


def claim(items: Sequence[Item], wanted: Sequence[str]) -> Claims:
    """Say whose each item is, going by its name alone."""
    named = [item for item in items if item.name != ".." and not is_anonymous(item, wanted)]
    # Among files, an essay is somebody's mistaken submission. Among folders, it is the TA's own.
    mostly_files = 2 * sum(item.is_folder for item in named) < sum(map(may_be_work, named))
    claims = {}
    for item in named:
        if item.is_folder or (item.entries[0][1].problem and "." not in item.name):
            claims[item.name] = [Handin(_person(item.name), item.files())]
        elif may_be_work(item) or (mostly_files and not _PAPERWORK.fullmatch(item.name)):
            claims[item.name] = [_file_handin(item, wanted)]
    return claims


def _person(label: str) -> Person:
    return Person(label, ids={"label": label})


def _file_handin(item: Item, wanted: Sequence[str]) -> Handin:
    """`mara.py` is Mara's program. `mara_assign8.py` and `rball-mara.py` are two of her files."""
    code = _CODE.search(item.name)
    stem = item.name[: code.start()] if code else os.path.splitext(item.name)[0]
    is_python = code is not None and code[1].lower() != "zip"
    for name in wanted:
        part = re.escape(os.path.splitext(name)[0])
        match = re.fullmatch(rf"(.+?)[ _.-]+{part}|{part}[ _.-]+(.+)", stem, re.IGNORECASE)
        if match:
            return Handin(_person(match[1] or match[2]), item.files(name if is_python else ""))
    return Handin(_person(stem), item.files(), chosen=item.name if is_python else "")
