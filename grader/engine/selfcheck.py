"""What a student's kit runs: the public checks, on the files beside the tester."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.engine.cores import checks_at_once
from grader.engine.errors import GraderError
from grader.engine.grading import diagnosed, grade_submission
from grader.engine.intake.decoding import decode_source
from grader.engine.intake.names import resembles
from grader.engine.intake.submission import Submission, read_submission
from grader.engine.model.key import Key
from grader.engine.model.plain import from_plain
from grader.engine.model.record import record
from grader.engine.model.report import Note, Report
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.terminal import show_report, write_out


@record
class PublicChecks:
    key: Key
    notice: str = ""  # how the real grade can differ


def main(plain: object, tester: str, words: Sequence[str]) -> int:
    """Exits as `grader check` does."""
    checks = from_plain(PublicChecks, plain)
    if any(word.startswith("-") for word in words):
        ids = ", ".join(exercise.id for exercise in checks.key.exercises)
        write_out(f"usage: python {Path(tester).name} [ID ...]\nThe IDs are: {ids}\n")
        return 0 if {"-h", "--help"} & set(words) else 2
    try:
        report = check_folder(checks, Path(tester).parent, words)
    except (GraderError, OSError) as error:
        print(f"{Path(tester).stem}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    show_report(report)
    return report.exit_code


def check_folder(checks: PublicChecks, folder: Path, only: Sequence[str] = ()) -> Report:
    submission = _read(checks.key, folder)
    with Sandbox(private=(str(folder),)) as sandbox:
        report = grade_submission(checks.key, submission, sandbox, only, checks_at_once())
        report = diagnosed(report, checks.key, submission, sandbox)
    notices = (Note(checks.notice),) if checks.notice else ()
    return replace(report.for_students(), notes=(*report.notes, *notices))


def _read(key: Key, folder: Path) -> Submission:
    """Only the assignment's files, because the folder may well be Downloads or the desktop."""
    names = sorted(path.name for path in folder.iterdir() if os.path.isfile(path))
    testers = [f"{name}.py" for name in key.testers]
    wanted = [n for n in names if n not in testers and any(resembles(n, f) for f in key.files)]
    if not wanted:
        raise GraderError(f"there is no {key.files[0]} in {folder}; save your work there")
    files: dict[str, bytes] = {}
    notes: list[str] = []
    for name in wanted:  # grows by the data files that the code mentions
        found = read_submission(folder / name)
        new = {file: data for file, data in found.files.items() if file not in testers}
        code = "".join(decode_source(data) for file, data in new.items() if file.endswith(".py"))
        wanted += [n for n in names if n in code and n not in wanted and not n.endswith(".py")]
        files |= new
        notes += found.notes
    return Submission(files, tuple(dict.fromkeys(notes)))
