"""All that the batch knows of one learning management system."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.batch.download.expected import Expected
from grader.batch.download.handin import Claims, Item, Person
from grader.batch.gradebook.sheet import Sheet
from grader.batch.gradebook.tables import Table


@dataclass(frozen=True)
class ExportFormat:
    """How to recognise an LMS's gradebook export, and how to read it."""

    is_header: Callable[[Sequence[str]], bool]  # given a row's headings
    sheet: Callable[[Table], Sheet]


@dataclass(frozen=True)
class Lms:
    """How one LMS names the files in a download, and how it lays out its gradebook."""

    name: str
    # Given the top of a download, says whose each item is. Empty if it is not this LMS's.
    claim: Callable[[Sequence[Item], Expected], Claims]
    export: ExportFormat | None = None
    # Given a student and those whom the gradebook lists for their work (None without a gradebook),
    # names the feedback file for each recipient's id. It ends in .html or .py.
    feedback_names: Callable[[Person, Sequence[Person] | None], dict[str, str]] | None = None
    feedback_caution: str = ""  # what may go wrong with those names without a gradebook
