"""Rules on the source. They cover a function and the student's own code that it uses."""

from grader.engine.intake.survey import Survey, Words
from grader.engine.model.key import Check, Function
from grader.engine.model.problem import Problem

PHRASES = {
    "while": "a while loop",
    "for": "a for loop",
    "loop": "a loop",
    "if": "an if",
    "try": "try and except",
    "with": "a with statement",
    "lambda": "a lambda",
    "global": "a global statement",
    "break": "break",
    "continue": "continue",
    "import": "anything imported",
    "comprehension": "a comprehension",
    "slice": "a slice",
    "recursion": "recursion",
}


def broken_rule(check: Check, function: Function, survey: Survey) -> str:
    """The first word that is needed and missing, or forbidden and there."""
    words = survey.words.get(function.name, Words())
    broken = [word for word in check.needs if word not in words.perhaps]
    broken += [word for word in check.forbids if word in words.surely]
    return broken[0] if broken else ""


def judge_source(check: Check, function: Function, survey: Survey) -> Problem | None:
    if not (word := broken_rule(check, function, survey)):
        return None
    rule = f"{'must' if word in check.needs else 'may not'} use {PHRASES.get(word, f'`{word}`')}"
    found = survey.find(function.name)
    location = survey.location(found[0], found[1].line) if found else None
    return Problem(rule, f"{function.label} {rule}.", location=location)
