"""Decides what a report says and in what order. The text and the web page both follow it."""

from collections.abc import Iterable

from grader.engine.model.record import record, replace
from grader.engine.model.report import CheckResult, ExerciseResult, Fix, Note, Report, Status

_Placed = tuple[ExerciseResult, CheckResult]


@record
class Finding:
    """One thing to fix or review: the check that shows it, and the others that repeat it."""

    exercise: ExerciseResult
    check: CheckResult
    repeats: tuple[CheckResult, ...] = ()
    fixes: tuple[Fix, ...] = ()  # of the functions that no earlier finding is about


@record
class Outline:
    """The parts of a report below its table of scores."""

    reviews: tuple[Finding, ...]
    failures: tuple[Finding, ...]  # the one to fix first comes first
    remarks: tuple[str, ...]  # a line for each exercise with gaps, or with failures that are free
    notes: tuple[Note, ...]
    next_step: str  # when there is no failure to start from


def outline(report: Report) -> Outline:
    """Choose and order what the report says, with repeats of one problem folded together."""
    explained = [exercise for exercise in report.exercises if _matters(exercise, report)]
    explained.sort(key=lambda exercise: (exercise.extra_credit, not exercise.counted))
    undecided = [e for e in report.exercises if e.counted or (e.pending and report.pending)]
    failures = _fold(_having("failed", explained))
    if failures:
        first = min(failures, key=lambda f: (f.exercise.extra_credit, _obscurity(f.check)))
        failures = [first, *(found for found in failures if found is not first)]
    remarks = [_gaps(exercise) for exercise in explained]
    remarks += [_set_aside(e) for e in report.exercises if not _matters(e, report)]
    reviews = _fold(_having("needs_review", undecided))
    shown = [found.check for found in (*failures, *reviews)]
    notes = [note for note in report.notes if not any(_repeats(note, check) for check in shown)]
    return Outline(
        reviews=tuple(reviews),
        failures=tuple(_with_fixes(failures, report.fixes)),
        remarks=tuple(filter(None, remarks)),
        notes=tuple(dict.fromkeys((*notes, *_forgiven(explained)))),
        next_step="" if failures else _next_step(report, explained),
    )


def _obscurity(check: CheckResult) -> tuple[bool, bool]:
    """Rank a failed check as one to show: best is one that costs points and can be explained."""
    return check.hidden, not check.max_score


def _repeats(note: Note, check: CheckResult) -> bool:
    """Say whether a note only says again what a failure does, as for a syntax error."""
    location = check.evidence.location if check.evidence else None
    return note.location == location and note.message in check.message


def _with_fixes(failures: list[Finding], fixes: Iterable[Fix]) -> list[Finding]:
    unshown = {(fix.exercise, fix.function): fix for fix in fixes}
    findings = []
    for found in failures:
        about = [(found.exercise.id, check.function) for check in (found.check, *found.repeats)]
        own = tuple(unshown.pop(name) for name in about if name in unshown)
        findings.append(replace(found, fixes=own))
    return findings


def _matters(exercise: ExerciseResult, report: Report) -> bool:
    """Whether the exercise's failures should be explained."""
    # A choice that lost a tie to an unstarted one is still the one being worked on.
    if exercise.counted:
        return True
    rivals = [e for e in report.exercises if e.counted and e.group == exercise.group]
    return all(rival.status == "not_attempted" for rival in rivals)


def _having(status: Status, exercises: Iterable[ExerciseResult]) -> list[_Placed]:
    return [(e, check) for e in exercises for check in e.checks if check.status == status]


def _fold(placed: list[_Placed]) -> list[Finding]:
    """Group checks that fail for one cause, in one function, at one line or by one doubt."""
    groups: list[list[_Placed]] = []
    group_of: dict[object, list[_Placed]] = {}
    for exercise, check in placed:
        kind = check.cause or check.message
        traits: list[object] = [(exercise.id, check.function, kind)]
        if check.evidence and check.evidence.location:
            traits.append((check.evidence.location, kind))
        elif check.status == "needs_review":  # such as for a file that is not there
            traits.append(check.message)
        group = next((group_of[trait] for trait in traits if trait in group_of), None)
        if group is None:
            groups.append(group := [])
        group.append((exercise, check))
        for trait in traits:
            group_of.setdefault(trait, group)
    findings = []
    for group in groups:
        lead, *rest = sorted(group, key=lambda member: _obscurity(member[1]))
        findings.append(Finding(*lead, repeats=tuple(check for _, check in rest)))
    return findings


def _functions(status: Status, exercise: ExerciseResult) -> str:
    checks = [check for check in exercise.checks if check.status == status]
    return ", ".join(dict.fromkeys(check.function or check.name for check in checks))


def _gaps(exercise: ExerciseResult) -> str:
    missing = _functions("not_attempted", exercise)
    if not missing or exercise.status == "not_attempted":
        return ""
    return f"Still to write in {exercise.id}: {missing}."


def _set_aside(exercise: ExerciseResult) -> str:
    failing = _functions("failed", exercise)
    if not failing:
        return ""
    return (
        f"{exercise.id} is not counted, so its failures cost you nothing ({failing})."
        f" If it is your choice, check {exercise.id} by itself to see them."
    )


def _forgiven(exercises: list[ExerciseResult]) -> list[Note]:
    """Return a note for each remark that was made on a check that passed."""
    once: dict[tuple[str, str], str] = {}
    for exercise, check in _having("passed", exercises):
        if check.message:
            once.setdefault((exercise.id, check.function or exercise.id), check.message)
    functions: dict[str, list[str]] = {}
    for (_, function), message in once.items():
        functions.setdefault(message, []).append(function)
    return [Note(f"{', '.join(names)}: {message}") for message, names in functions.items()]


def _next_step(report: Report, exercises: list[ExerciseResult]) -> str:
    unwritten = _having("not_attempted", exercises)
    if not unwritten:
        return "" if report.pending else "Every check that counts passed. Well done!"
    exercise, check = min(
        unwritten, key=lambda pair: (pair[0].extra_credit, pair[0].status == "not_attempted")
    )
    function = check.function or exercise.id
    if exercise.extra_credit:
        return f"For extra credit, write {function} next."
    return f"Next, write {function}. {check.message}".strip()
