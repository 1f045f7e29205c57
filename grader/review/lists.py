"""Filters and sorts the class, and finds the way through such a list."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from grader.batch.download.handin import name_key
from grader.batch.gradebook.final import FinalGrade
from grader.decisions.kinds import ItemMark
from grader.review.desk import Desk
from grader.review.inbox import is_held, is_open_zero, unmarked_items

SHOWN = {
    "": "Everyone",
    "open": "No final grade yet",
    "held": "Held",
    "zeros": "Zeros to confirm",
    "unmarked": "Still to mark",
    "failing": "Failed a check",
    "late": "Late",
}
SORTED = {"": "By name", "low": "Lowest automatic score first", "high": "Highest first"}


@dataclass(frozen=True)
class Filter:
    """Which students a list has. Its fields travel in the address, so Back keeps them."""

    search: str = ""
    show: str = ""
    exercise: str = ""  # in which they lost points
    mistake: str = ""
    reason: str = ""
    sort: str = ""

    @property
    def query(self) -> dict[str, Any]:
        """The fields that are set."""
        return {name: value for name, value in asdict(self).items() if value}


@dataclass(frozen=True)
class Place:
    """Where a student stands in a list, which they may have left by being settled."""

    previous: FinalGrade | None
    next: FinalGrade | None
    number: int  # 0 if they are not in it
    size: int


def filter_from(query: Mapping[str, str]) -> Filter:
    """Read a filter from an address's query."""
    return Filter(**{each.name: query.get(each.name, "") for each in fields(Filter)})


def listed(desk: Desk, wanted: Filter) -> list[FinalGrade]:
    """Return the students who pass the filter, in its order."""
    return list(filter(_test(desk, wanted), _ordered(desk, wanted)))


def place_of(desk: Desk, wanted: Filter, grade: FinalGrade) -> Place:
    """Find the students before and after this one in a list."""
    everyone, passes = _ordered(desk, wanted), _test(desk, wanted)
    index = next(index for index, each in enumerate(everyone) if each is grade)
    before = list(filter(passes, everyone[:index]))
    after = list(filter(passes, everyone[index + 1 :]))
    return Place(
        previous=before[-1] if before else None,
        next=after[0] if after else None,
        number=len(before) + 1 if passes(grade) else 0,
        size=len(before) + passes(grade) + len(after),
    )


def _ordered(desk: Desk, wanted: Filter) -> list[FinalGrade]:
    """Sort the class by name, or by automatic score.

    The final score would move a student in the list as they are marked.
    """
    sign = {"low": 1, "high": -1}.get(wanted.sort, 0)

    def rank(grade: FinalGrade) -> tuple[float, str]:
        person = grade.student.person
        return sign * (grade.automatic or 0), (person.name or person.id).casefold()

    return sorted(desk.grades.values(), key=rank)


def _test(desk: Desk, wanted: Filter) -> Callable[[FinalGrade], bool]:
    share, words = desk.share, name_key(wanted.search).split()
    shown: dict[str, Callable[[FinalGrade], object]] = {
        "open": lambda grade: grade.status in ("needs_review", "not_graded"),
        "held": is_held,
        "zeros": is_open_zero,
        "unmarked": lambda g: unmarked_items(g, share) and not g.student.decided.partner,
        "failing": lambda grade: grade.scorecard and grade.scorecard.failures,
        "late": lambda grade: grade.student.person.late,
    }
    tests = [shown[wanted.show]] if wanted.show in shown else []
    if wanted.exercise:
        tests.append(lambda grade: _lost_points(grade, wanted.exercise))
    if words:
        tests.append(lambda grade: _is_found(grade, words))
    if wanted.mistake:
        made = desk.mistakes[wanted.mistake].faults if wanted.mistake in desk.mistakes else {}
        tests.append(lambda grade: grade.student.person.id in made)
    if wanted.reason:
        given = {m.student for m in desk.ledger.every(ItemMark) if wanted.reason in m.reasons}
        tests.append(lambda grade: grade.student.person.id in given)
    if not (words or wanted.mistake or wanted.reason):  # those are asked of the whole class
        has = share.has_whole if wanted.show in ("held", "zeros") else share.has_student
        tests.append(lambda grade: has(grade.student.person.id))
    return lambda grade: all(test(grade) for test in tests)


def _lost_points(grade: FinalGrade, exercise: str) -> bool:
    parts = grade.scorecard.parts if grade.scorecard else ()
    return any(p.id == exercise and p.counted and p.score < p.max_score for p in parts)


def _is_found(grade: FinalGrade, words: list[str]) -> bool:
    person = grade.student.person
    known = name_key(" ".join([person.name, person.id, *person.ids.values()]))
    return all(word in known for word in words)
