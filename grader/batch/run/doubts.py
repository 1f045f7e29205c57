"""Finds the low scores that may come from a mistake in handing in, rather than in the work.

The code is only skimmed here: a doubt never moves a score, it sends the score to a person.
"""

import posixpath
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder

from grader.engine.intake.choosing import DEFINITION, definitions
from grader.engine.intake.locating import Located
from grader.engine.intake.submission import LEFT_OUT
from grader.engine.model.key import Key
from grader.engine.model.report import ExerciseResult, Report
from grader.intake.names import names_another

_NO_MODULE = re.compile(r"No module named '(\w+)")
_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)[\w.]* +)?import +(\([^)]*\)|[^#;\n]+)", re.MULTILINE)
_IMPORT_TROUBLE = re.compile(r"NameError|ImportError|ModuleNotFoundError|cannot be imported")


def doubts_about_files(key: Key, located: Located, report: Report) -> tuple[str, ...]:
    """Return the reasons to think that the wrong file was handed in."""
    own = [source for source in located.modules.values() if not source.file.startswith("<")]
    if not own or report.pending or report.score >= report.max_score:
        return ()
    main = own[0]
    if report.score == 0 and not any(source.text.strip() for source in own):
        return (f"{main.file} is empty, so the upload may have failed.",)
    if report.score == 0 and (lost := [note for note in located.notes if LEFT_OUT in note]):
        return (lost[0],)
    names = [key.id, key.title, *(posixpath.splitext(name)[0] for name in key.files)]
    if names_another(posixpath.basename(main.file), names) and 2 * report.score < report.max_score:
        return (f"{main.file} is named like another assignment's work.",)
    if any(f.kind == "program" for exercise in key.exercises for f in exercise.functions):
        return ()  # a program need define nothing, and may define anything
    asked = {f.name for exercise in key.exercises for f in exercise.functions} - {"main"}
    there = {name for name in asked if any(_binds(source.text, name) for source in own)}
    helpers = {word for name in there for word in _words_reached(name, located)}
    foreign = sorted(definitions(main.text) - asked - helpers - {"main"})
    if asked and len(foreign) > len(there) and 2 * len(there) <= len(asked):
        listed = ", ".join(foreign[:4])
        return (f"{main.file} may be the work for another assignment: it defines {listed}.",)
    if asked and not there and report.score == 0:
        return (f"{main.file} has nothing that was asked for, so it may be the wrong file.",)
    return ()


def _binds(code: str, name: str) -> bool:
    """Whether code defines, assigns or imports a name, however badly."""
    before = r"(?:def|class)[ \t]+|from .{0,200}\b|(?:\w+, *){0,9}(?=[\w, ]{1,200}[=:])"
    return re.search(rf"(?m)^[ \t]*(?:{before}){re.escape(name)}\b", code) is not None


def doubts_by_exercise(key: Key, located: Located, report: Report) -> dict[str, str]:
    """Return, by exercise, why lost points may be a missing module's or a misspelt name's."""
    missing = _missing_modules(key, located, report)
    full = {e.group for e in report.exercises if e.group and e.status == "passed"}
    return {
        exercise.id: doubt
        for exercise in report.exercises
        if exercise.group not in full
        if (doubt := next(_exercise_doubts(exercise, located, missing), ""))
    }


def _exercise_doubts(
    exercise: ExerciseResult, located: Located, missing: dict[str, set[str]]
) -> Iterator[str]:
    for check in exercise.checks:
        if check.status not in ("failed", "not_attempted"):
            continue
        if check.cause == "is misnamed":
            yield check.message
        used = _words_reached(check.function, located) if missing else set()
        crashed = _IMPORT_TROUBLE.search(f"{check.cause} {check.message}")
        for module, bound in missing.items():
            may_be_in_it = "*" in bound and (crashed or check.status == "not_attempted")
            is_named = crashed and {module, *bound} & set(re.findall(r"\w+", check.message))
            if bound & used or may_be_in_it or is_named or (crashed and not bound):
                yield f"It needs the module {module}, which was not handed in and is not installed."


def _missing_modules(key: Key, located: Located, report: Report) -> dict[str, set[str]]:
    """Return each module that could not be imported, with the names that its import would bind."""
    said = [note.message for note in report.notes]
    said += [check.message for exercise in report.exercises for check in exercise.checks]
    missing: dict[str, set[str]] = {name: set() for name in _NO_MODULE.findall("\n".join(said))}
    present = {*(name.partition(".")[0] for name in located.modules), *sys.stdlib_module_names}
    for source in located.modules.values():
        for origin, listed in _IMPORT.findall(source.text):
            for words in filter(None, map(str.split, listed.strip("()").split(","))):
                module = origin or words[0].partition(".")[0]
                # An import inside `try` leaves no trace in the report.
                is_absent = module not in present and not PathFinder.find_spec(module)
                if module in missing or is_absent:
                    missing.setdefault(module, set()).add(words[-1].partition(".")[0])
    return {name: bound for name, bound in missing.items() if name not in key.testers}


def _words_reached(function: str, located: Located) -> set[str]:
    """Return the words in a function and in all that it uses of the student's code."""
    bodies: dict[str, str] = {}
    for source in located.modules.values():
        bodies |= DEFINITION.findall(source.text)
        bodies |= re.findall(r"(?m)^(\w+) *=(.*)", source.text)
        bodies[source.file] = _IMPORT.sub("", source.text)  # a program is named by its file
    words, waiting = {function}, [function]
    while waiting:
        new = set(re.findall(r"\w+", bodies.get(waiting.pop(), ""))) - words
        words |= new
        waiting += new
    return words
