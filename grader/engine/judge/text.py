"""Output judged as text, for specs that ask for that."""

import re
from itertools import zip_longest

from grader.engine.model.key import Shows
from grader.engine.model.problem import Problem
from grader.engine.model.values import show


def judge_text(shows: Shows, expected: str, output: str, who: str) -> Problem | None:
    if not output.strip() and (shows.anything or expected.strip()):
        return Problem("prints nothing", f"{who} printed nothing.")
    if shows.pattern and not re.search(shows.pattern, output, re.MULTILINE):
        message = f"What {who} printed does not have the form that the exercise asks for."
        return Problem("wrong text", message, f"text matching {shows.pattern}", show(output))
    return compare_text(expected, output, f"what {who} printed") if shows.exactly else None


def compare_text(expected: str, actual: str, what: str) -> Problem | None:
    """Space at the end of a line, or of the text, cannot be seen and so does not count."""
    lines = ([line.rstrip() for line in text.rstrip().split("\n")] for text in (expected, actual))
    for number, pair in enumerate(zip_longest(*lines), 1):
        if pair[0] != pair[1]:
            wanted, found = ("no more lines" if line is None else show(line) for line in pair)
            return Problem("wrong text", f"Line {number} of {what} is not right.", wanted, found)
    return None
