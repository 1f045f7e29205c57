"""Homework 8 gets the same verdicts from the fork server, the portable path and Windows.

FAIRGRADE_ALL_FIXTURES=1 compares every fixture in place of a sample. Add `--timeout 0`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import submissions
import wine
from sandbox import grade_from_key
from submissions import FIXTURES, Fixture

import grader
from grader.compile.course import load_key
from grader.engine.model.plain import to_plain

REPOSITORY = Path(__file__).parents[2]
SCRIPT = Path(grade_from_key.__file__)
SAMPLE = ("roll-never-six", "silent-endless-loop")
OURS = (
    Fixture("right", "right", "textbook"),
    Fixture(
        "huge-list",
        "rough",
        "textbook",
        frozenset({"countSteps.countSteps"}),
        define="def countSteps(n):\n    return len([0] * 10**9) if n == 1 else '\N{SNOWMAN}'",
    ),
)


def exercises_of(fixture):
    """Those that it gets wrong. One that is right is graded on all, except in the sample."""
    if fixture.name == "right":
        return ["doubles"]
    return sorted({name.partition(".")[0] for name in fixture.loses})


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    everything = os.environ.get("FAIRGRADE_ALL_FIXTURES")
    chosen = [*OURS, *(fixture for fixture in FIXTURES if everything or fixture.name in SAMPLE)]
    folder = tmp_path_factory.mktemp("work")
    for fixture in chosen:
        (folder / fixture.name).mkdir()
        for name, data in submissions.files_of(fixture).items():
            (folder / fixture.name / name).write_bytes(data)
    (folder / "key.json").write_text(json.dumps(to_plain(load_key(REPOSITORY))))
    (folder / "work.json").write_text(json.dumps([[f.name, exercises_of(f)] for f in chosen]))
    return folder


def arguments(work, name):
    return [SCRIPT, work / "key.json", work / "work.json", work / f"{name}.json"]


def verdicts(file):
    return {
        (name, exercise["id"], check["function"], check["name"]): (check["status"], check["cause"])
        for name, report in json.loads(file.read_text()).items()
        for exercise in report["exercises"]
        for check in exercise["checks"]
    }


def verdicts_here(work, portable):
    variables = os.environ | {"FAIRGRADE_PORTABLE": portable}
    subprocess.run([sys.executable, *arguments(work, portable)], env=variables, check=True)
    return verdicts(work / f"{portable}.json")


@pytest.fixture(scope="module")
def native(work):
    found = verdicts_here(work, portable="0")
    failing = {name for (name, *_), (status, _) in found.items() if status != "passed"}
    assert failing >= {*SAMPLE, "huge-list"} and "right" not in failing
    return found


@pytest.mark.slow
def test_the_portable_path_agrees(work, native):
    assert verdicts_here(work, portable="1") == native


@pytest.mark.slow
def test_windows_agrees_and_prints_to_a_legacy_console(work, native):
    variables = {
        "PYTHONPATH": wine.windows_path(Path(grader.__file__).parents[1]),
        "PYTHONIOENCODING": "cp437",
    }
    done = wine.run(*arguments(work, "windows"), env=variables, encoding="cp437", timeout=None)
    assert done.returncode == 0, done.stderr
    assert verdicts(work / "windows.json") == native
    assert "Hailstone steps" in done.stdout
