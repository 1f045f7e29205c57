"""Adds to a report what was found out about its failures. No score or status changes."""

from collections.abc import Collection, Iterator, Mapping

from grader.engine.demands.demand import Subject
from grader.engine.diagnosis.candidates import Edit, Piece, changed_text
from grader.engine.diagnosis.mending import Mended, Mender
from grader.engine.diagnosis.patches import Patcher
from grader.engine.diagnosis.shrinking import Shrinker, shrunk
from grader.engine.diagnosis.tryout import can_try
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import survey
from grader.engine.model.key import Key
from grader.engine.model.record import replace
from grader.engine.model.report import CheckResult, Fix, Note, Report
from grader.engine.run.plan import Task, TaskId, plan
from grader.engine.run.session import Session
from grader.engine.sandbox.launcher import Sandbox

Results = dict[TaskId, list[CheckResult]]


def diagnose(
    report: Report,
    key: Key,
    submission: Submission,
    sandbox: Sandbox,
    fixes: bool = True,
    shrinker: Shrinker | None = None,
) -> Report:
    """Return the report with smaller cases, with mistakes and, if asked for, with fixes."""
    results: Results = {}
    for exercise in report.exercises:
        for result in exercise.checks:
            results.setdefault((exercise.id, result.function), []).append(result)
    functions = {(e.id, f.name): f for e in key.exercises for f in e.functions}
    if not any(any(map(can_try, functions[name].checks)) for name in _failed(results)):
        return report
    surveys = survey(key, locate(key, submission), sandbox)
    tasks = plan(key, list(key.exercises), surveys)
    _shrink(results, key, sandbox, tasks, shrinker)

    def mend(key: Key, results: Results, guesses: Mapping[TaskId, Mended]) -> dict[TaskId, Mended]:
        tasks = plan(key, list(key.exercises), surveys)
        failed = _failed(results)
        mender = Mender(key, submission, sandbox, tasks, _not_right(results, tasks))
        found = {n: mender.mend(n, fixes=fixes, guess=guesses.get(n)) for n in tasks if n in failed}
        return {name: mended for name, mended in found.items() if mended}

    # What students are told comes from a search that never met a hidden check.
    public = {name: [r for r in each if not r.hidden] for name, each in results.items()}
    told = mend(_without_hidden(key), public, {}) if key.diagnosis != "none" else {}
    has_more = key.diagnosis == "none" or public != results
    known = mend(key, results, told) if has_more and fixes else told
    for name, mended in told.items():
        _add_mistakes(results[name], tasks[name], mended)
    shown = [name for name in known if key.diagnosis == "fix" and known[name] is told.get(name)]
    exercises = [
        replace(
            e, checks=tuple(r for (id_, _), each in results.items() if id_ == e.id for r in each)
        )
        for e in report.exercises
    ]
    found = tuple(_fixes(known, shown, tasks, submission))
    return replace(report, exercises=tuple(exercises), fixes=found)


def _failed(results: Results) -> list[TaskId]:
    return [name for name, each in results.items() if any(r.status == "failed" for r in each)]


def _not_right(results: Results, tasks: Mapping[TaskId, Task]) -> set[TaskId]:
    """Return the functions that are not known to pass. A report may leave exercises out."""
    return {n for n in tasks if n not in results or any(r.status != "passed" for r in results[n])}


def _without_hidden(key: Key) -> Key:
    exercises = []
    for exercise in key.exercises:
        functions = [
            replace(function, checks=tuple(c for c in function.checks if not c.hidden))
            for function in exercise.functions
        ]
        exercises.append(replace(exercise, functions=tuple(functions)))
    return replace(key, exercises=tuple(exercises))


def _shrink(
    results: Results,
    key: Key,
    sandbox: Sandbox,
    tasks: Mapping[TaskId, Task],
    shrinker: Shrinker | None,
) -> None:
    not_right = _not_right(results, tasks)
    for name in _failed(results):
        task = tasks[name]
        if task.survey and not_right.isdisjoint(
            task.helpers
        ):  # or it might be the helper's failure
            session = Session(sandbox, task.survey.program, task.function, "shrinking")
            subject = Subject(key, task.function, task.survey)
            results[name] = [
                shrunk(result, session, subject, check, shrinker)
                if result.status == "failed"
                else result
                for check, result in zip(task.function.checks, results[name], strict=True)
            ]


def _add_mistakes(results: list[CheckResult], task: Task, mended: Mended) -> None:
    """Put the mistakes on the failed public check that the report will show first."""
    assert task.survey
    places = [
        n for n, result in enumerate(results) if result.status == "failed" and not result.hidden
    ]
    place = min(places, key=lambda n: not results[n].max_score)
    notes = [
        Note(e.advice, task.survey.location(mended.file, e.lines[0])) for e in _in_order(mended)
    ]
    results[place] = replace(results[place], mistakes=tuple(notes))


def _in_order(mended: Mended) -> list[Edit]:
    """Return the edits from the top of the file down, with each piece of advice once."""
    once: dict[object, Edit] = {}
    for edit in mended.edits:
        if edit.kind == "off by one" and (edit.lines, edit.advice) in once:
            del once[edit.lines, edit.advice]
            edit = replace(edit, kind="the wrong number")  # it may be off by two
        once[edit.lines, edit.advice] = edit
    return sorted(once.values(), key=lambda edit: edit.lines)


def _fixes(
    known: Mapping[TaskId, Mended],
    shown: Collection[TaskId],
    tasks: Mapping[TaskId, Task],
    submission: Submission,
) -> Iterator[Fix]:
    patchers: dict[str, Patcher] = {}
    changes: dict[str, dict[Piece, str]] = {}
    unpatchable = set()
    for name, mended in known.items():
        file, home = mended.file, tasks[name].survey
        if not mended.fix or not home or file in unpatchable:
            continue
        text = home.texts[file]
        patcher = patchers.setdefault(file, Patcher(file, submission.files[file], text))
        changes[file] = changes.get(file, {}) | mended.fix.changes
        if not (diff := patcher.diff(changed_text(text, changes[file]))):
            unpatchable.add(file)  # later fixes were proved together with this one
            continue
        edits = _in_order(mended)
        yield Fix(
            function=name[1],
            lines=tuple(sorted({line for edit in edits for line in edit.lines})),
            advice="\n".join(f"Line {edit.lines[0]}: {edit.advice}" for edit in edits),
            diff=diff,
            exercise=name[0],
            file=file,
            kinds=tuple(sorted({edit.kind for edit in edits})),
            public=name in shown,
        )
