"""Small exercises of many kinds give the verdicts that their submissions are labelled with.

Each file in fixtures/exercises is one exercise. All are invented and model-labelled. Its keys:

about        What it is, in a line.
file         The file that students hand in.
spec         The exercise's YAML, as text.
assignment   More keys for assignment.yaml, as text.
beside       {name: text} of files beside the spec.
reference    The solution's text, or {name: text}.
refused      In place of submissions: the spec must be refused, with a message that holds this.
submissions  By name: the text of `file`, or a mapping with `source` (the same) or `files`, and
             optionally the exact `score`, and text that the student's report `mentions` or `omits`.

A submission's name starts with its label: right (full marks), wrong (loses points, and none are
pending), doubtful (points are pending) or suspect (either of the last two).
"""

import os
from functools import partial
from pathlib import Path

import pytest
import yaml
from lab_course import write_files

import grader
from grader.engine.sandbox.launcher import Sandbox
from grader.render.json import report_json

FILES = sorted((Path(__file__).parent / "fixtures" / "exercises").glob("*.yaml"))
# All of them are for CI, or for whoever sets EVERY_FIXTURE and picks some with -k.
STEP = 1 if os.environ.get("CI") == "true" or os.environ.get("EVERY_FIXTURE") else 43
VERDICTS = {"suspect": ("wrong", "doubtful")}


def as_files(given, name):
    return given if isinstance(given, dict) else {name: given}


def write_course(root, exercise):
    specs = {
        "assignment.yaml": f"format: 1\nfile: {exercise['file']}\n{exercise.get('assignment', '')}",
        "exercise.yaml": exercise["spec"],
    }
    write_files(root / "specs" / "lab", specs | exercise.get("beside", {}))
    write_files(root / "reference", as_files(exercise["reference"], exercise["file"]))
    return root


def disagreement(label, wanted, report):
    verdict = "wrong" if report.score < report.max_score else "right"
    verdict = "doubtful" if report.pending else verdict
    said = report_json(report.for_students()).lower()
    messages = [c.message for e in report.exercises for c in e.checks if c.status != "passed"]
    if verdict not in VERDICTS.get(label, (label,)):
        return f"judged {verdict}: {messages}"
    if report.score != pytest.approx(wanted.get("score", report.score), abs=0.01):
        return f"scored {report.score}: {messages}"
    if str(wanted.get("mentions", "")).lower() not in said:
        return f"does not mention {wanted['mentions']!r}: {messages}"
    if "omits" in wanted and str(wanted["omits"]).lower() in said:
        return f"mentions {wanted['omits']!r}"
    return None


@pytest.mark.parametrize("path", FILES[::STEP], ids=lambda path: path.stem)
def test_an_exercise_is_graded_as_labelled(path, tmp_path, monkeypatch):
    exercise = yaml.safe_load(path.read_text("utf-8"))
    course = write_course(tmp_path / "course", exercise)
    if "refused" in exercise:
        with pytest.raises(grader.GraderError) as refusal:
            grader.grade(course / "reference", spec=course)
        assert str(exercise["refused"]).lower() in str(refusal.value).lower()
        return
    found = {}
    for number, (name, given) in enumerate(exercise["submissions"].items()):
        wanted = given if isinstance(given, dict) else {"source": given}
        files = wanted.get("files") or {exercise["file"]: wanted["source"]}
        report = grader.grade(write_files(tmp_path / name, files), spec=course, fixes=False)
        found[name] = disagreement(name.partition("-")[0], wanted, report)
        if STEP == 1 or number % 4 == 0:
            with monkeypatch.context() as patch:
                patch.setattr("grader.api.Sandbox", partial(Sandbox, _fresh=True))
                fresh = grader.grade(tmp_path / name, spec=course, fixes=False)
            assert report == fresh, f"sharing guests changes the report of {name}"
    assert found == dict.fromkeys(exercise["submissions"])
