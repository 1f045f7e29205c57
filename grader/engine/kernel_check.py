"""The self-check as it is asked for from a notebook's kernel, in Jupyter or Colab."""

import json
import sys
from pathlib import Path

from grader.engine.intake.notebook import code_cells, is_notebook
from grader.engine.intake.submission import Submission
from grader.engine.model.plain import from_plain
from grader.engine.model.record import record
from grader.engine.model.report import Report
from grader.engine.text.fragment import report_fragment
from grader.engine.text.report import report_text

UNSAVED = (
    "The last cell that you ran is not in the saved notebook, and only what is saved is checked."
    " Save it (Ctrl+S, or Cmd+S on a Mac), and check again."
)


@record
class Kernel:
    """What the tester found out in the kernel. Any of it may be unknown."""

    path: str = ""  # of the notebook that is open
    notebook: str = ""  # its text, in Colab, which keeps no file
    last_run: str = ""  # the code of the last cell that ran, other than the check's own

    def file_in(self, folder: Path) -> str:
        """Return the name of the open notebook, if it is saved in the folder."""
        name = Path(self.path).name
        return name if name.endswith(".ipynb") and (folder / name).is_file() else ""

    def is_ahead_of(self, submission: Submission) -> bool:
        """Say whether code has been run that none of the saved notebooks holds."""
        texts = [text for text in map(submission.text, submission.files) if is_notebook(text)]
        saved = {code.strip() for text in texts for code in code_cells(text).values()}
        return bool(texts and self.last_run.strip()) and self.last_run.strip() not in saved


def read_kernel() -> Kernel:
    """Read what the tester sends on standard input."""
    return from_plain(Kernel, json.load(sys.stdin))


def output_for(report: Report, is_unsaved: bool) -> str:
    """Return the report in the forms that a kernel displays, as JSON."""
    warning = f"<p><b>{UNSAVED}</b></p>" if is_unsaved else ""
    text = (f"{UNSAVED}\n\n" if is_unsaved else "") + report_text(report)
    return json.dumps({"text/html": warning + report_fragment(report), "text/plain": text})
