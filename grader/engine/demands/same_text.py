"""When two texts count as the same."""

from itertools import zip_longest

from grader.engine.model.problem import Problem
from grader.engine.model.values import show


def compare_text(expected: str, actual: str, what: str) -> Problem | None:
    """Describe the first line that differs. Space at an end cannot be seen, so it may differ."""
    lines = ([line.rstrip() for line in text.rstrip().split("\n")] for text in (expected, actual))
    for number, pair in enumerate(zip_longest(*lines), 1):
        if pair[0] != pair[1]:
            wanted, found = ("no more lines" if line is None else show(line) for line in pair)
            return Problem("wrong text", f"Line {number} of {what} is not right.", wanted, found)
    return None
