"""Rules on the source. They cover a function and the student's own code that it uses."""

from grader.engine.judge.problem import Problem
from grader.engine.key import Check, Function
from grader.engine.survey import Survey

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
    "import": "an import",
    "comprehension": "a comprehension",
    "recursion": "recursion",
}


def judge_source(check: Check, function: Function, survey: Survey) -> Problem | None:
    if not check.needs and not check.forbids:
        return None
    whole = function.kind == "program"
    names = list(survey.outlines[0].parts) if whole else survey.reach(function.name)
    parts = {name: found[1] for name in names if (found := survey.find(name))}
    used = {word for part in parts.values() for word in (*part.constructs, *part.calls)}
    used |= {name for part in parts.values() for name in part.names if name not in PHRASES}
    if used & {"while", "for", "comprehension"}:
        used.add("loop")
    for name, part in parts.items():
        if any(name in survey.reach(other) for other in part.calls if other in parts):
            used.add("recursion")
    for words, wanted, verb in ((check.needs, True, "must"), (check.forbids, False, "may not")):
        for word in words:
            if (word in used) != wanted:
                rule = f"{verb} use {PHRASES.get(word, f'{word}()')}"
                return Problem(rule, f"{function.label} {rule}.")
    return None
