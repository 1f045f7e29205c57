"""What a judge returns when something is wrong."""

from grader.engine.model.record import record
from grader.engine.model.report import Bar, Location


@record
class Problem:
    cause: str  # the kind of problem, without its particulars
    message: str
    expected: str = ""
    actual: str = ""
    location: Location | None = None
    distribution: tuple[Bar, ...] = ()
    undecided: bool = False  # a person has to look


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
