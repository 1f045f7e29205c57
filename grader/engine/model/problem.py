"""What a demand returns when something is wrong."""

from grader.engine.model.picture import Picture
from grader.engine.model.record import record
from grader.engine.model.report import Bar, Location


@record
class Problem:
    """One thing that is wrong, in words for the student."""

    cause: str  # the kind of problem, without its particulars
    message: str
    expected: str = ""
    actual: str = ""
    location: Location | None = None
    distribution: tuple[Bar, ...] = ()
    undecided: bool = False  # a person has to look
    pictures: tuple[Picture, ...] = ()  # the expected one, then the student's


def count(number: int, noun: str) -> str:
    """Write a number with its noun, such as "2 answers"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
