"""The built package works by itself, away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]


def test_a_wheel_grades_the_bundled_assignment(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        command = [sys.executable, *words]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True).stdout

    assert b"installed" in python("-c", "import grader; print(grader.__file__)")
    for folder, score in (("reference", 115), ("student_template", 0)):
        path = installed / "grader" / "bundled" / folder
        assert json.loads(python("-m", "grader", "check", path, "--format=json"))["score"] == score
