"""From a key and a submission to a report."""

from collections.abc import Collection
from contextlib import closing
from importlib import import_module
from typing import TYPE_CHECKING

from grader.engine.intake.locating import locate
from grader.engine.intake.rehearsal import Unreadable
from grader.engine.intake.submission import Submission
from grader.engine.intake.survey import survey
from grader.engine.model.key import Key
from grader.engine.model.report import OUT_OF_BUDGET, Note, Report
from grader.engine.run.plan import select
from grader.engine.run.sharing import SharedGuests
from grader.engine.sandbox.errors import SandboxClosed
from grader.engine.sandbox.launcher import Sandbox

if TYPE_CHECKING:
    from grader.engine.diagnosis.shrinking import Shrinker


def grade_submission(
    key: Key, submission: Submission, sandbox: Sandbox, only: Collection[str] = (), jobs: int = 1
) -> Report:
    """Grade the exercises named in `only`, or all of them.

    `jobs` functions are checked at a time. The report is the same for any number.
    """
    chosen = select(key, only)
    located = locate(key, submission, chosen)
    notes, doubts = [Note(message) for message in located.notes], located.doubts
    with closing(SharedGuests(sandbox)) as shared:
        pool = shared.visible if shared.is_open else None
        try:
            surveys = survey(key, located, sandbox, pool=pool, meanwhile=_import_judging)
        except Unreadable as error:
            surveys, doubts = {}, dict.fromkeys(key.files, str(error))
            notes.append(Note(str(error)))
        from grader.engine.run.reporting import report_on

        return report_on(key, chosen, surveys, doubts, notes, shared, jobs)


def _import_judging() -> None:
    """Import what judging needs, which takes about as long as a guest does to parse."""
    import_module("grader.engine.run.reporting")


def diagnosed(
    report: Report,
    key: Key,
    submission: Submission,
    sandbox: Sandbox,
    *,
    fixes: bool = True,
    shrinker: "Shrinker | None" = None,
) -> Report:
    """Return the report with its failures explained, and with fixes if they are wanted."""
    checks = [check for exercise in report.exercises for check in exercise.checks]
    if all(c.status != "failed" for c in checks) or any(c.cause == OUT_OF_BUDGET for c in checks):
        return report
    from grader.engine.diagnosis.diagnosing import diagnose  # only a failure pays for it

    try:
        return diagnose(report, key, submission, sandbox, fixes, shrinker)
    except SandboxClosed:
        raise
    except Exception:  # the grade stands, whatever becomes of explaining it
        return report
