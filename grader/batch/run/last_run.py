"""What one run leaves for the next: its settings, and what the staff's decisions were made on.

None of this can be worked out again, so it is kept twice: in the store, and in a file beside it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.batch.gradebook.basis import LOST, Basis, basis_of
from grader.batch.gradebook.final import FinalGrade, staleness
from grader.batch.gradebook.overrides import Override
from grader.engine.atomic import write_atomically
from grader.engine.model.plain import from_plain, to_plain

LAST_RUN_NAME = ".fairgrade.json"


@dataclass(frozen=True)
class LastRun:
    """The last run that finished. Paths are absolute, and empty where none was given."""

    assignment: str = ""
    overrides: str = ""
    grades: dict[str, str] = field(default_factory=dict)  # a score or a status, by student
    spec: str = ""
    gradebook: str = ""
    column: str = ""
    layout: str = ""
    key: str = ""  # its digest
    fixes: bool = True  # whether they were searched for
    added: tuple[str, ...] = ()  # the students whose work came with --add
    shown: dict[str, Basis] = field(default_factory=dict)  # by student
    made_on: dict[str, Basis] = field(default_factory=dict)  # by `_row_key`
    lost: bool = False  # there was a run, but both records of it are damaged
    format: int = 1


def read_last_run(folder: Path) -> LastRun:
    """Return the last run from the file beside the store; an empty one if there is no file."""
    try:
        return from_plain(LastRun, json.loads((folder / LAST_RUN_NAME).read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return LastRun()
    except ValueError:
        return LastRun(lost=True)


def write_last_run(folder: Path, run: LastRun) -> None:
    """Write the file beside the store."""
    write_atomically(folder / LAST_RUN_NAME, json.dumps(to_plain(run)))


def tied(student: str, overrides: Sequence[Override], last: LastRun) -> tuple[Override, ...]:
    """Give each override its basis. A new one was made on what the last run showed."""
    shown = Basis(LOST, {}) if last.lost else last.shown.get(student)
    return tuple(
        replace(each, made_on=last.made_on.get(_row_key(student, each), shown))
        for each in overrides
    )


def with_bases(run: LastRun, grades: Sequence[FinalGrade]) -> LastRun:
    """Add what this run shows, and what each override was made on."""
    shown, made_on = {}, {}
    for grade in grades:
        student = grade.student
        now = shown[student.person.id] = basis_of(student.code, grade.scorecard)
        for each in student.overrides:
            is_current = now.results and not staleness(each, student, grade.scorecard)
            made_on[_row_key(student.person.id, each)] = now if is_current else each.made_on or now
    return replace(run, shown=shown, made_on=made_on)


def _row_key(student: str, row: Override) -> str:
    """Name a decision. Rewording its comment does not make it a new one."""
    numbers = [number or 0.0 for number in (row.bonus, row.deduction)]
    return json.dumps([student, row.exercise, row.score, *numbers, row.confirmed])
