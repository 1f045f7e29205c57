"""The phrases and the score table that every format shares."""

from itertools import groupby

from grader.engine.model.record import record
from grader.engine.model.report import CheckResult, ExerciseResult, Fix, Location, Report
from grader.engine.text.findings import Finding

MAX_REPEATS_NAMED = 3


@record
class Section:
    """Neighbouring rows of the score table. Ordinary exercises have no heading."""

    heading: str
    exercises: tuple[ExerciseResult, ...]


def sections(report: Report) -> list[Section]:
    """Split the score table where a group of choices, or extra credit, starts or ends."""
    found = []
    for (group, extra), rows in groupby(report.exercises, lambda e: (e.group, e.extra_credit)):
        labels = ["Extra credit"] if extra else []
        if group:
            labels.append("Choose one (the best counts)")
        found.append(Section(". ".join(labels), tuple(rows)))
    return found


def points(value: float) -> str:
    """Format a number with up to four decimals and no trailing zeros."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


def amount(count: float, noun: str) -> str:
    """Format a count with its noun, as in "1 point" or "2.5 points"."""
    return f"{points(count)} {noun}{'' if count == 1 else 's'}"


def total(report: Report) -> str:
    """Format the score, as in "80 / 100"."""
    if not report.max_score:  # only extra credit was graded
        return amount(report.score, "point")
    return f"{points(report.score)} / {points(report.max_score)}"


def total_details(report: Report) -> str:
    """Say how much of the total is extra credit, and what is pending or marked by hand."""
    details = []
    if report.extra_credit:
        details.append(f"includes {points(report.extra_credit)} extra credit")
    if report.pending:
        details.append(f"{points(report.pending)} more pending")
    if by_hand := sum(item.points for item in report.rubric):
        details.append(f"the staff mark {points(by_hand)} more by hand")
    return "; ".join(details)


def review_notice(report: Report) -> str:
    """Say that the score is not final, and how much of it awaits a person."""
    waiting = amount(report.pending, "point") if report.pending else "part of this work"
    return (
        f"This score is not final: the grader could not decide on {waiting},"
        " so a person needs to look."
    )


def verdict(exercise: ExerciseResult) -> str:
    """Say how an exercise went, in a few words for the score table."""
    if exercise.status == "not_attempted":
        return "not started"
    if exercise.status == "needs_review" and exercise.pending:
        return f"{points(exercise.pending)} pending review"
    if not exercise.counted:
        return "not counted"
    if exercise.status == "needs_review":
        return "needs review"
    if exercise.status == "passed":
        return "passed"
    passed = sum(check.status == "passed" for check in exercise.checks)
    return f"passed {passed} of {amount(len(exercise.checks), 'check')}"


def subject(finding: Finding) -> str:
    """Name the function that a finding is about, and its exercise if that has another name."""
    function, exercise = finding.check.function, finding.exercise.id
    return exercise if function in ("", exercise) else f"{function} (in {exercise})"


def check_name(check: CheckResult) -> str:
    """Return the check's name, marked if the check is hidden."""
    return f"{check.name} (hidden)" if check.hidden else check.name


def explanation(check: CheckResult) -> str:
    """Return the check's message, or its bare verdict where the message is withheld."""
    if check.message or check.status == "passed":
        return check.message
    if check.status == "not_attempted":
        return "This has not been written yet."
    if check.status == "needs_review":
        return "A person needs to review this check."
    if check.hidden:
        return "A hidden check failed. Read the handout again and try cases of your own."
    return "This check failed."


def repeats(finding: Finding) -> str:
    """Say which other checks have the same problem, if any do."""
    if not finding.repeats:
        return ""
    if finding.check.status == "needs_review":
        opening = "This also holds for"
    else:
        opening = "The same problem fails" if finding.check.message else "It also fails"
    opening += " " + amount(len(finding.repeats), "more check")
    functions = list(dict.fromkeys(check.function for check in finding.repeats if check.function))
    if functions not in ([], [finding.check.function]):
        return f"{opening}, in {', '.join(functions)}."
    names = list(dict.fromkeys(f'"{check.name}"' for check in finding.repeats))
    ending = " and others." if len(names) > MAX_REPEATS_NAMED else "."
    return f"{opening}: {', '.join(names[:MAX_REPEATS_NAMED])}{ending}"


def diff_lines(fix: Fix) -> list[str]:
    """Return the lines of a fix's diff that are for people: the code, with "..." between parts."""
    lines = fix.diff.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")
    code = [line.replace("\ufeff", "") for line in lines[3:] if not line.startswith("\\")]
    return ["..." if line.startswith("@@") else line for line in code]


def place(location: Location) -> str:
    """Format a location, as in "work.py, line 3"."""
    return f"{location.file}, {line_of(location)}"


def line_of(location: Location) -> str:
    """Return "line 3", or in a notebook "cell 2, line 1"."""
    if location.cell:
        return f"cell {location.cell}, line {location.cell_line}"
    return f"line {location.line}"
