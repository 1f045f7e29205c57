"""What a student's kit runs: the public checks, on the files beside the tester."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.engine.cores import checks_at_once
from grader.engine.errors import GraderError
from grader.engine.grading import diagnosed, grade_submission
from grader.engine.intake.decoding import code_of
from grader.engine.intake.names import is_code_name, resembles, resembling
from grader.engine.intake.submission import Submission, read_submission
from grader.engine.kernel_check import Kernel, output_for, read_kernel
from grader.engine.model.key import Key
from grader.engine.model.plain import from_plain
from grader.engine.model.record import record, replace
from grader.engine.model.report import Note, Report
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.terminal import show_report, write_out


@record
class PublicChecks:
    """The part of a key that students may hold."""

    key: Key
    notice: str = ""  # how the real grade can differ


def main(plain: object, tester: str, words: Sequence[str]) -> int:
    """Run the public checks and print the report. Return the status that `grader check` would."""
    checks = from_plain(PublicChecks, plain)
    kernel = read_kernel() if "--kernel" in words else None
    words = [word for word in words if word != "--kernel"]
    if any(word.startswith("-") for word in words):
        ids = ", ".join(exercise.id for exercise in checks.key.exercises)
        write_out(f"usage: python {Path(tester).name} [ID ...]\nThe IDs are: {ids}\n")
        return 0 if {"-h", "--help"} & set(words) else 2
    try:
        folder = Path(tester).parent
        submission = _read(checks.key, folder, kernel or Kernel())
        report = _check(checks, submission, folder, words)
    except (GraderError, OSError) as error:
        print(f"{Path(tester).stem}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    if kernel:
        write_out(output_for(report, kernel.is_ahead_of(submission)))
    else:
        show_report(report)
    return report.exit_code


def _check(
    checks: PublicChecks, submission: Submission, folder: Path, only: Sequence[str]
) -> Report:
    with Sandbox(private=(str(folder),)) as sandbox:
        report = grade_submission(checks.key, submission, sandbox, only, checks_at_once())
        report = diagnosed(report, checks.key, submission, sandbox)
    notices = (Note(checks.notice),) if checks.notice else ()
    return replace(report.for_students(), notes=(*report.notes, *notices))


def _read(key: Key, folder: Path, kernel: Kernel) -> Submission:
    """Read only the assignment's files, because the folder may well be Downloads or the desktop."""
    testers = [f"{name}.py" for name in key.testers]
    names = sorted(p.name for p in folder.iterdir() if os.path.isfile(p) and p.name not in testers)
    wanted = [name for name in names if any(resembles(name, file) for file in key.files)]
    main, files, chosen = key.files[0], dict[str, bytes](), ""
    # The notebook that is open is the work, unless the work is a script beside it.
    if main.endswith(".ipynb") or not resembling(wanted, main):
        if kernel.notebook:
            chosen = f"{Path(main).stem}.ipynb"
            files[chosen] = kernel.notebook.encode(errors="replace")
            wanted = [name for name in wanted if not resembles(name, main)]
            wanted += [name for name in names if _is_used(name, code_of(kernel.notebook))]
        elif chosen := kernel.file_in(folder):
            wanted = [chosen, *(name for name in wanted if not resembles(name, main))]
    if not wanted and not files:
        raise GraderError(f"there is no {main} in {folder}; save your work there")
    notes: list[str] = []
    for name in wanted:  # grows by the data files that the code mentions
        found = read_submission(folder / name)
        new = {file: data for file, data in found.files.items() if file not in testers}
        code = "".join(found.code(file) for file in new if found.is_code(file))
        wanted += [n for n in names if n in code and n not in wanted and not is_code_name(n)]
        files = new | files
        notes += found.notes
    return Submission(files, tuple(dict.fromkeys(notes)), chosen)


def _is_used(name: str, code: str) -> bool:
    return name.removesuffix(".py") in code and not name.endswith(".ipynb")
