"""From a surveyed submission to its report."""

from collections.abc import Mapping, Sequence
from functools import partial

from grader.engine.intake.survey import Survey
from grader.engine.intake.troubles import load_troubles
from grader.engine.model.key import Exercise, Key
from grader.engine.model.report import Note, Report
from grader.engine.run.budget import OutOfBudget, budget_for
from grader.engine.run.plan import plan
from grader.engine.run.scheduling import run_tasks
from grader.engine.run.scoring import ExerciseTotal, score
from grader.engine.run.sharing import SharedGuests
from grader.engine.run.task import alpha_for, grade_task

MOST_NOTES = 20


def report_on(
    key: Key,
    chosen: list[Exercise],
    surveys: dict[str, Survey],
    doubts: Mapping[str, str],
    notes: Sequence[Note],
    shared: SharedGuests,
    jobs: int,
) -> Report:
    """Grade the chosen exercises' functions, `jobs` at a time, and add up their points.

    `doubts` says why a file could not be surveyed, and `notes` come first in the report.
    """
    tasks = plan(key, chosen, surveys)
    work = partial(grade_task, key, doubts, shared, alpha_for(key))
    try:
        results = run_tasks(tasks, partial(work, budget_for(key)), jobs)
    except OutOfBudget:
        # Start again, so that the report does not depend on which functions came first.
        shared.close()
        results = run_tasks(tasks, partial(work, None), jobs)
    said = [*notes, *(note for file in surveys.values() for note, _ in load_troubles(file))]
    said += [note for name in tasks for note in results[name].notes]
    totals = [
        ExerciseTotal(e, tuple(r for f in e.functions for r in results[e.id, f.name].results))
        for e in chosen
    ]
    return score(key, totals, list(dict.fromkeys(said))[:MOST_NOTES], shared.sandbox.protections)
