"""Finds the different copies of a file that a student handed in, for a person to choose from."""

import difflib
import posixpath
from dataclasses import dataclass
from itertools import islice

from grader.batch.gradebook.final import FinalGrade
from grader.engine.intake.choosing import candidates
from grader.engine.intake.names import resembles
from grader.render.listing import MAX_LISTED_LINES, source_lines
from grader.review.classroom import Classroom

MOST_DIFFERING_LINES = 30
MOST_COMPARED_LINES = MAX_LISTED_LINES // 3  # comparing can take quadratic time


@dataclass(frozen=True)
class Copies:
    """The files that could each be the one that the spec wants, and how the first two differ."""

    wanted: str
    files: tuple[str, ...]
    difference: tuple[str, ...]


def copies_of(classroom: Classroom, grade: FinalGrade) -> list[Copies]:
    """Return a set of copies for each wanted file that has several and has not been chosen."""
    work = classroom.submissions.get(grade.student.person.id)
    if classroom.course is None or work is None or grade.student.decided.partner:
        return []
    key, found = classroom.course.key, []
    settled = {choice.wanted for choice in grade.student.decided.choices}
    for wanted in key.files:
        alike = [name for name in work.files if resembles(posixpath.basename(name), wanted)]
        names = sorted({*candidates(key, work, wanted), *alike} - (set(key.files) - {wanted}))
        distinct = {work.code(name): name for name in names}
        if len(distinct) > 1 and wanted not in settled:
            (one, first), (other, second) = islice(distinct.items(), 2)
            lines = [source_lines(text)[:MOST_COMPARED_LINES] for text in (one, other)]
            diff = difflib.unified_diff(lines[0], lines[1], first, second, n=1, lineterm="")
            shown = ("…" if line.startswith("@@") else line[:200] for line in diff)
            found.append(Copies(wanted, tuple(names), tuple(islice(shown, MOST_DIFFERING_LINES))))
    return found
