"""Recognises the layout of a download, and sorts its entries into students."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.batch.download import folders
from grader.batch.download.expected import Expected
from grader.batch.download.handin import STORE_NAME, Claims, Handin, Item, one_per_student
from grader.batch.lms.registry import REGISTRY
from grader.engine.intake.entries import Entry
from grader.engine.intake.names import resembling

_TOOLS_OWN = re.compile(r"[^.].*|\.(_.*|DS_Store|git\w*|idea|vscode|venv|ipynb_checkpoints)")


@dataclass(frozen=True)
class Stray:
    """An entry that belongs to no student."""

    path: str
    reason: str


@dataclass(frozen=True)
class Download:
    """A download, sorted into students."""

    layout: str
    handins: tuple[Handin, ...]
    strays: tuple[Stray, ...]


def sort_download(entries: Sequence[Entry], expected: Expected) -> Download:
    """Sort a download's entries into students, and list what is nobody's."""
    located, strays = _usable(entries)
    items, around = _items(located), ""
    while not (found := _lms_layout(items, expected)) and (wrapper := _wrapper(items, expected)):
        beside = [item for item in items if item is not wrapper]
        strays += [Stray(item.name, f"it is outside {wrapper.name}") for item in beside]
        located, around = [pair for pair in wrapper.entries if pair[0]], wrapper.name
        items = _items(located)
    layout, claims = found or ("", folders.claim(items, expected, around))
    unclaimed = f"named as {layout} names submissions" if layout else "a student's work"
    pieces = []
    for name in dict.fromkeys([*claims, *(item.name for item in items)]):
        claim = claims.get(name, f"it is not {unclaimed}")
        if isinstance(claim, str):
            strays.append(Stray(name, claim))
        else:
            pieces += [replace(h, person=replace(h.person, handed_in_as=(name,))) for h in claim]
    strays += [
        Stray(path, "its name starts with a dot; rename it if it is a student's")
        for path, entry in located
        if entry.kind == "clutter" and "/" not in path and not _TOOLS_OWN.fullmatch(path)
    ]
    handins = tuple(one_per_student(pieces))
    return Download(layout or "a folder or file each", handins, tuple(strays))


def _usable(entries: Sequence[Entry]) -> tuple[list[tuple[str, Entry]], list[Stray]]:
    """Set aside what points out of the download, and the output of earlier batches."""
    outputs = [e.path.removesuffix(STORE_NAME) for e in entries if e.path.endswith(STORE_NAME)]
    outputs = [folder for folder in outputs if folder.endswith("/")]
    strays = [Stray(folder[:-1], "it is the output of a batch") for folder in outputs]
    located = []
    for entry in entries:
        if entry.path.split("/")[0] in ("", "..") or entry.path[1:3] == ":/":
            strays.append(Stray(entry.path, f"it {entry.problem}"))
        elif not f"{entry.path}/".startswith(tuple(outputs)):
            located.append((entry.path, entry))
    return located, strays


def _items(located: Sequence[tuple[str, Entry]]) -> list[Item]:
    grouped: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    for path, entry in located:
        top, _, inside = path.partition("/")
        if top and (inside or entry.kind != "clutter"):
            grouped[top].append((inside, entry))
    return [Item(name, tuple(entries)) for name, entries in grouped.items()]


def _lms_layout(items: list[Item], expected: Expected) -> tuple[str, Claims] | None:
    for lms in REGISTRY:
        claims = lms.claim(items, expected)
        rest = [item for item in items if item.name not in claims and folders.may_be_work(item)]
        if claims and len(claims) >= len(rest):
            return lms.name, claims
    return None


def _wrapper(items: list[Item], expected: Expected) -> Item | None:
    """Return the one folder that holds the whole class, unless it is its one student's folder."""
    candidates = [item for item in items if folders.may_be_work(item)]
    if len(candidates) != 1 or not candidates[0].is_folder:
        return None
    [folder] = candidates
    inner = _items(folder.entries)
    work = [item for item in inner if folders.may_be_work(item)]
    if _lms_layout(inner, expected):
        return folder
    if expected.is_student(folder.name):
        return None
    subfolders = [item for item in work if item.is_folder]
    copies = [item for item in subfolders if resembling(dict(item.files()), expected.files[0])]
    if any(folders.is_anonymous(item, expected) for item in work):
        # Beside several students' own copies, it is the template rather than a submission.
        return folder if len(copies) > 1 else None
    if len(copies) == 1 and _is_project(copies[0], expected):
        return None
    return folder if len(work) > 1 or subfolders else None


def _is_project(folder: Item, expected: Expected) -> bool:
    """Whether a folder is named after the work, not after a student, and has the work in it."""
    has_work = any(folders.is_anonymous(item, expected) for item in _items(folder.entries))
    return has_work and (expected.is_assignment(folder.name) or folder.name == "src")
