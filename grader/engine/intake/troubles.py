"""Trouble with the file itself: lines that do not compile, and top-level code."""

import re
from collections.abc import Collection

from grader.engine.guest.cells import has_cells
from grader.engine.intake.rehearsal import Step
from grader.engine.intake.survey import Fault, Survey
from grader.engine.intake.variables import line_that_assigns
from grader.engine.intake.wanted import names_used_by
from grader.engine.model.key import Function
from grader.engine.model.observations import Place
from grader.engine.model.problem import Problem
from grader.engine.model.report import Note
from grader.engine.text.wording import line_of

GUARD = 'Put it under `if __name__ == "__main__":`.'
STEPS = {
    "error": "This line crashes when the file is imported, with {}.",
    "input": f"This line asks for input when the file is imported. {GUARD}",
    "limit": f"This line runs for a long time when the file is imported. {GUARD}",
    "exit": f"This line ends the program when the file is imported. {GUARD}",
    "replaced": "This line replaces the function {} with a value. Use another name for it.",
    "hides": "This line gives the name {} to a variable, but your functions need what it meant"
    " before. Use another name for the variable.",
    "ran": f"This line runs your code whenever the file is imported. {GUARD}",
}


def load_troubles(survey: Survey) -> list[tuple[Note, bool]]:
    """Return a note on each thing that is forgiven, and whether it would stop a plain `import`."""
    troubles = [
        (Note(_explain(fault, survey, o.file), survey.location(o.file, fault.line)), True)
        for o in survey.outlines
        for fault in o.faults
    ]
    for each in survey.renamed:
        message = f"{each.written} was graded as {each.meant}. Rename it: names must match exactly."
        troubles.append((Note(message, survey.location(each.file, each.line)), False))
    return troubles + [
        (_step_note(step, survey), step.status != "ran")
        for step in survey.steps
        if step.status in STEPS and (step.status != "ran" or _is_stray(step, survey))
        if not _follows_from_a_stop(step, survey)
    ]


def _follows_from_a_stop(step: Step, survey: Survey) -> bool:
    """Say whether the step lacks a name only because the grader cut an earlier statement short."""
    lacking = re.match(r"NameError: name '(\w+)'", step.detail)
    if step.status != "error" or not lacking:
        return False
    lines = survey.texts.get(step.file, "").split("\n")
    starts = sorted(each.line for each in survey.steps if each.file == step.file)
    for earlier in survey.steps:
        is_cut_short = earlier.status in ("limit", "input") or earlier.needless
        if is_cut_short and earlier.file == step.file and earlier.line < step.line:
            end = next(start for start in starts if start > earlier.line)
            if re.search(rf"\b{lacking[1]}\b", "\n".join(lines[earlier.line - 1 : end - 1])):
                return True
    return False


def _is_stray(step: Step, survey: Survey) -> bool:
    """Say whether it is a try-out in a script. In a notebook, that is what cells are for."""
    return step.needless and not has_cells(survey.texts.get(step.file, ""))


def pause_note(place: Place, survey: Survey) -> Note:
    """Return the note on a closing pause that was let through."""
    message = "This line waits for an answer that the exercise does not ask for. Take it out."
    return Note(message, survey.location(place.file, place.line))


def unfinished_set_up(function: Function, survey: Survey) -> Problem | None:
    """Return the doubt about a function that relies on a top-level statement which was stopped."""
    for each in survey.abandoned:
        if each.serves(names_used_by(function)):
            message = (
                f"{function.label} could not be judged: it relies on line {each.place.line},"
                " which had to be stopped when the file was imported."
            )
            location = survey.location(each.place.file, each.place.line)
            return Problem("relies on a line that was stopped", message, location=location)
    return None


def _step_note(step: Step, survey: Survey) -> Note:
    message = STEPS[step.status].format(step.detail)
    location = survey.location(step.file, step.line)
    if location and location.cell:
        message = message.replace("the file is imported", "the notebook is run").replace(GUARD, "")
    return Note(message.strip(), location)


def _explain(fault: Fault, survey: Survey, file: str) -> str:
    location = survey.location(file, fault.line)
    source = location.source if location else ""
    if re.search("[\u2018\u2019\u201c\u201d]", fault.message):
        advice = " Python needs straight quotes (\" or '), not curly ones. Type them again."
    elif re.match(r"\s*print\s+[^\s(=]", source):
        advice = ' This is Python 2. In Python 3, print needs brackets: print("like this").'
    elif re.match(r"\s*(if|elif|while)\b[^(\"'#]*\(?[^(\"'#]*[^=!<>:]=(?![=<>])", source):
        advice = " One `=` gives a variable a value. To compare two things, write `==`."
    elif fault.kind == "TabError":
        advice = " The file mixes tabs and spaces. Indent every line with spaces."
    elif fault.kind == "IndentationError":
        advice = " Lines of one block must start in the same column."
    else:
        advice = ""
    return f"Python cannot read this line ({fault.kind}: {fault.message}).{advice}"


def judge_presence(function: Function, survey: Survey, required: Collection[str]) -> Problem | None:
    """Return why the function cannot be run, where the student did try to write it."""
    if function.kind == "variable":
        return None if _is_written(function, survey) else _unset(function.name, survey)
    for outline in survey.outlines:
        for fault in outline.faults:
            spoiled = fault.name == function.name and not _is_written(function, survey)
            if spoiled or function.kind == "program":
                message = f"{function.label} has a syntax error. "
                message += _explain(fault, survey, outline.file)
                location = survey.location(outline.file, fault.line)
                return Problem("has a syntax error", message, location=location)
    if function.kind == "program" or _is_written(function, survey):
        return None
    file, parts = survey.outlines[0].file, survey.outlines[0].parts
    inner = re.search(rf"^[ \t]+def +{function.name}\b", survey.texts[file], re.MULTILINE)
    if inner and function.name not in parts:
        line = survey.texts[file].count("\n", 0, inner.start()) + 1
        message = f"{function.label} is indented inside other code. Start its `def` at the margin."
        return Problem("is indented", message, location=survey.location(file, line))
    others = [name for name, part in parts.items() if name and not part.empty]
    if near := _nearest(function.name, [name for name in others if name not in required]):
        message = f"{function.label} is missing. Is {near}() meant? The name must match exactly."
        return Problem("is misnamed", message, location=survey.location(file, parts[near].line))
    return None


def _unset(name: str, survey: Survey) -> Problem | None:
    """Return why a variable is not set, though a line seems meant to set it."""
    file, faults = survey.outlines[0].file, survey.outlines[0].faults
    line = line_that_assigns(name, survey.texts[file])
    if not (location := survey.location(file, line)):
        return None
    if faults:
        fault = min(faults, key=lambda fault: abs(fault.line - line))
        message = f"{name} is not set, as there is a syntax error. {_explain(fault, survey, file)}"
        return Problem("has a syntax error", message, location=survey.location(file, fault.line))
    message = f"{name} is set only inside a function, where it is lost. Set it at the margin."
    is_inside = location.source[:1].isspace()
    return Problem("is set inside a function", message, location=location) if is_inside else None


def _is_written(function: Function, survey: Survey) -> bool:
    if function.kind == "variable":
        return any(function.name in outline.parts[""].variables for outline in survey.outlines)
    found = survey.find("" if function.kind == "program" else function.name)
    # A `def` can fail, on a default value that is missing, and has been written all the same.
    exists = function.name in (*survey.defined, *survey.outlines[0].parts)
    exists = exists or function.kind == "program"
    return exists and not (found and found[1].empty)


def is_attempted(function: Function, survey: Survey, required: Collection[str]) -> bool:
    """Say whether the student has tried to write the function."""
    return _is_written(function, survey) or bool(judge_presence(function, survey, required))


def _nearest(wanted: str, names: list[str]) -> str:
    if not names:
        return ""
    from difflib import get_close_matches  # only those with a function missing pay for it

    plain = {name.lower().replace("_", ""): name for name in names}
    wanted = wanted.lower().replace("_", "")
    close = get_close_matches(wanted, plain, 1, 0.75) or [name for name in plain if wanted in name]
    return plain[close[0]] if close else ""


def uncalled_hint(function: Function, survey: Survey) -> str:
    """Return a hint on a function that is named without brackets, as in `if f == 1`, or ""."""
    found = survey.find(function.name)
    for name, line in found[1].uncalled.items() if found else ():
        place = found and survey.location(found[0], line)
        where = line_of(place).capitalize() if place else f"Line {line}"
        return f"{where} names {name} without calling it. Did you mean {name}(), with brackets?"
    return ""
