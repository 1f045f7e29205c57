"""What an LMS's gradebook export holds, in terms that are the same for every LMS."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from grader.batch.download.handin import IdKind
from grader.batch.gradebook.tables import Row


@dataclass(frozen=True)
class Column:
    """A column that takes grades."""

    index: int
    title: str  # without the id and the points that the LMS adds
    points: str = ""  # as written; empty where the export does not say
    id: str = ""
    obstacle: str = ""  # why it cannot be filled in; completes a sentence about it


@dataclass(frozen=True)
class Sheet:
    """Where an export keeps its students and grades, and what its LMS accepts back."""

    lms: str
    students: tuple[Row, ...]
    ids: dict[IdKind, int | None]  # the column of each kind of id
    names: tuple[int | None, ...]  # the columns that make up a name
    columns: tuple[Column, ...]
    group: int | None = None
    comments: int | None = None
    locked: frozenset[int] = frozenset()  # the lines whose grades the LMS will not change
    drafts: frozenset[int] = frozenset()  # the lines whose work was saved but not submitted
    warnings: tuple[str, ...] = ()  # about importing this file
    excused: str = ""  # what the LMS reads as an excusal, if anything
    above_maximum: Literal["accepted", "may_be_capped", "refused"] = "accepted"
    bare_id: Callable[[IdKind, str], str] = lambda kind, cell: cell  # as a download has it
    group_key: Callable[[str], str] = str.strip  # the same for a group here and in a download
