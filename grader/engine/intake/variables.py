"""Whether a variable has been written, and what its file's top level is then allowed to do."""

import re
from collections.abc import Sequence

from grader.engine.intake.rehearsal import Step
from grader.engine.model.key import Function

CIRCUMSTANCES = ("files", "args", "today", "eof")


def steps_worth_a_note(steps: Sequence[Step], variables: Sequence[Function]) -> tuple[Step, ...]:
    """Leave out what is no fault in a file that has to set these variables: that it runs code.

    A crash on import says nothing either, where the checks run the file with input or data.
    """
    cases = [case for each in variables for check in each.checks for case in check.cases]
    given = any(c.answers or c.script or c.options.keys() & CIRCUMSTANCES for c in cases)
    harmless = ("ran", "input", "exit") + (("error",) if given or not cases else ())
    return tuple(
        step
        for step in steps
        if step.status not in harmless and (step.status != "limit" or step.ran_away)
    )


def line_that_assigns(name: str, text: str) -> int:
    """Return the last line that looks as if it gave the name a value, or 0."""
    pattern = rf"^[ \t]*{re.escape(name)}[ \t]*=(?![ \t]*(?:\.\.\.|None)[ \t]*(?:#|$))"
    starts = [match.start() for match in re.finditer(pattern, text, re.MULTILINE)]
    return text.count("\n", 0, starts[-1]) + 1 if starts else 0
