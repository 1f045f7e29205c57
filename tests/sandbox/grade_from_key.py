"""Grades with the engine alone, as under Wine: KEY.json WORK.json REPORTS.json.

The work is a list of [folder, exercise ids]. Each report is also printed as text.
"""

import json
import sys
from pathlib import Path

from grader.engine.grading import grade_submission
from grader.engine.intake.submission import read_submission
from grader.engine.model.key import Key
from grader.engine.model.plain import from_plain, to_plain
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.text.terminal import show_report

if __name__ == "__main__":
    key_file, work_file, reports_file = map(Path, sys.argv[1:])
    key = from_plain(Key, json.loads(key_file.read_bytes()))
    reports = {}
    with Sandbox() as sandbox:
        for folder, only in json.loads(work_file.read_bytes()):
            submission = read_submission(work_file.parent / folder, key.files)
            report = grade_submission(key, submission, sandbox, only, jobs=2)
            show_report(report)
            reports[folder] = to_plain(report)
    reports_file.write_text(json.dumps(reports), encoding="ascii")
