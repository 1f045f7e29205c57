"""The layout without an LMS: a folder, a file or an archive for each student, named after them."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Handin, IdKind, Item, Person
from grader.engine.intake.names import CODE_SUFFIX
from grader.intake.names import ARCHIVE_SUFFIX, COPY_MARK, VERSION_MARK, is_archive

_WORK = re.compile(rf"({CODE_SUFFIX}|{ARCHIVE_SUFFIX})$", re.IGNORECASE)
_PAPERWORK = re.compile(r"readme(\..*)?|.*\.(csv|tsv|xlsx?|md|ya?ml)", re.IGNORECASE)
_MARKS = rf"(?:{VERSION_MARK})?(?:{COPY_MARK})?"


def may_be_work(item: Item) -> bool:
    """Whether an item could be a student's work: a folder, a program or an archive."""
    return item.name != ".." and (item.is_folder or _WORK.search(item.name) is not None)


def is_anonymous(item: Item, expected: Expected) -> bool:
    """Whether it is a file with the assignment's own name, which says nothing of its author."""
    if item.is_folder or is_archive(item.name) or not may_be_work(item):
        return False
    name = rf"(?:copy of )?(?:{'|'.join(_stems(expected))})(?:[ -]\d)?{_MARKS}"
    return re.fullmatch(name, _stem(item.name), re.IGNORECASE) is not None


def claim(items: Sequence[Item], expected: Expected, around: str = "") -> Claims:
    """Say whose each item is, going by its name alone. `around` is the folder that holds them."""
    claims: Claims = {
        item.name: "its name does not say whose it is"
        for item in items
        if is_anonymous(item, expected)
    }
    named = [item for item in items if item.name != ".." and item.name not in claims]
    # Among files, an essay is somebody's mistaken submission. Among folders, it is the TA's own.
    mostly_files = 2 * sum(item.is_folder for item in named) < sum(map(may_be_work, named))
    handins = {}
    for item in named:
        if item.is_folder or (item.entries[0][1].problem and "." not in item.name):
            handins[item.name] = Handin(Person(item.name), item.files())
        elif may_be_work(item) or (mostly_files and not _PAPERWORK.fullmatch(item.name)):
            handins[item.name] = _file_handin(item, expected)
    owners = _owners({handin.person.id for handin in handins.values()}, expected)
    slug = _slug(set(owners.values()), expected, around)
    for name, handin in handins.items():
        label = owners[handin.person.id]
        ids: dict[IdKind, str] = {"label": label}
        if slug and label.startswith(slug):
            ids["login"] = label.removeprefix(slug)
        claims[name] = [replace(handin, person=Person(label, ids=ids))]
    return claims


def _stem(name: str) -> str:
    suffix = _WORK.search(name)
    return name[: suffix.start()] if suffix else os.path.splitext(name)[0]


def _stems(expected: Expected) -> list[str]:
    return [re.escape(os.path.splitext(name)[0]) for name in expected.files]


def _file_handin(item: Item, expected: Expected) -> Handin:
    """Work out whose a loose file is, from its name.

    `mara.py` is Mara's program. `mara_assign8.py` and `rball-mara.py` are two of her files.
    """
    stem = re.sub(r"(?i)^copy of ", "", _stem(item.name))
    is_program = may_be_work(item) and not is_archive(item.name)
    for name, part in zip(expected.files, _stems(expected), strict=True):
        pattern = rf"(.+?)[ _.-]+{part}(?:[ _-]\d{{1,2}})?{_MARKS}|{part}[ _.-]+(.+)"
        if match := re.fullmatch(pattern, stem, re.IGNORECASE):
            # A notebook keeps its ending, which allows it to be larger.
            own = f"{os.path.splitext(name)[0]}.ipynb" if ".ipynb" in item.name else name
            return Handin(Person(match[1] or match[2]), item.files(own if is_program else ""))
    return Handin(Person(stem), item.files(), chosen=item.name if is_program else "")


def _owners(labels: Collection[str], expected: Expected) -> dict[str, str]:
    """Map each label to its student's, which for "mara (1)" or "mara_final" is "mara"."""
    bare = {label: re.sub(rf"(?i)(?<=.){_MARKS}$", "", label, count=1) for label in labels}
    uses = Counter(bare.values())

    def is_copy(label: str) -> bool:
        if expected.is_student(label):
            return False
        if bare[label] in labels or expected.is_student(bare[label]):
            return True
        # "Group (1)" to "Group (9)" are not copies, and Ann New is not a new Ann.
        is_numbered = re.fullmatch(COPY_MARK, label.removeprefix(bare[label]), re.IGNORECASE)
        return bool(is_numbered) and uses[bare[label]] <= 2

    return {label: bare[label] if is_copy(label) else label for label in labels}


def _slug(labels: Collection[str], expected: Expected, around: str) -> str:
    """Return what comes before the login in clones named `slug-login`; empty if they are not."""
    if around.endswith("-submissions"):
        slug = around.removesuffix("submissions")
        if any(label.startswith(slug) for label in labels):
            return slug
    shared = Counter(label[: dash.end()] for label in labels for dash in re.finditer("-", label))
    slugs = [
        slug
        for slug, count in shared.items()
        if expected.is_assignment(slug) or count > max(1, len(labels) / 2)
    ]

    def merit(slug: str) -> tuple[bool, int, int]:
        logins = (label.removeprefix(slug) for label in labels if label.startswith(slug))
        return expected.is_assignment(slug), sum(map(expected.is_student, logins)), -len(slug)

    return max(slugs, key=merit, default="")
