"""Recognises the layout of a download, and sorts its entries into students."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.batch.download import folders
from grader.batch.download.entries import Entry
from grader.batch.download.handin import Claims, Handin, Item, one_per_student
from grader.batch.lms.registry import REGISTRY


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


def sort_download(entries: Sequence[Entry], wanted: Sequence[str]) -> Download:
    """Sort entries into students. `wanted` are the files that the assignment asks for."""
    strays = []
    located = []
    for entry in entries:
        if entry.path.split("/")[0] in ("", "..") or entry.path[1:3] == ":/":
            strays.append(Stray(entry.path, f"it {entry.problem}"))
        else:
            located.append((entry.path, entry))
    items = _items(located)
    while not (found := _lms_layout(items, wanted)) and (wrapper := _wrapper(items, wanted)):
        beside = [item for item in items if item is not wrapper]
        strays += [Stray(item.name, f"it is outside {wrapper.name}") for item in beside]
        items = _items([(inside, entry) for inside, entry in wrapper.entries if inside])
    layout, claims = found or ("", folders.claim(items, wanted))
    reason = (
        f"it is not named as {layout} names submissions" if layout else "it is not a student's work"
    )
    strays += [Stray(item.name, reason) for item in items if item.name not in claims]
    handins = one_per_student(handin for pieces in claims.values() for handin in pieces)
    return Download(layout or "a folder or file each", tuple(handins), tuple(strays))


def _items(located: Sequence[tuple[str, Entry]]) -> list[Item]:
    grouped: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    for path, entry in located:
        top, _, inside = path.partition("/")
        grouped[top].append((inside, entry))
    return [Item(name, tuple(entries)) for name, entries in grouped.items()]


def _lms_layout(items: list[Item], wanted: Sequence[str]) -> tuple[str, Claims] | None:
    for lms in REGISTRY:
        claims = lms.claim(items, wanted)
        rest = [item for item in items if item.name not in claims and folders.may_be_work(item)]
        if claims and len(claims) >= len(rest):
            return lms.name, claims
    return None


def _wrapper(items: list[Item], wanted: Sequence[str]) -> Item | None:
    """The one folder that holds the whole class, unless it is the folder of its one student."""
    candidates = [item for item in items if folders.may_be_work(item)]
    if len(candidates) != 1 or not candidates[0].is_folder:
        return None
    [folder] = candidates
    inner = _items([(inside, entry) for inside, entry in folder.entries if inside])
    work = [item for item in inner if folders.may_be_work(item)]
    if _lms_layout(inner, wanted):
        return folder
    if any(folders.is_anonymous(item, wanted) for item in work):
        # Beside several students' own copies, it is the template rather than a submission.
        copies = {path.split("/")[0] for path, _ in folder.files() if path.endswith(tuple(wanted))}
        return folder if len(copies - set(wanted)) > 1 else None
    return folder if len(work) > 1 or any(item.is_folder for item in work) else None
