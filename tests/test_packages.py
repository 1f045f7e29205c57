"""Libraries are loaded ahead of student code, and a missing one costs nobody anything."""

import io
from dataclasses import replace
from zipfile import ZipFile

import pytest
from courses import ASSIGNMENT, one_function, write_course

from grader.cli.main import main
from grader.compile.course import load_key
from grader.compile.packages import installed_packages
from grader.distribute.gradescope import autograder_zip
from grader.engine.grading import grade_submission
from grader.engine.intake.packages import MissingPackage
from grader.engine.intake.submission import Submission
from grader.engine.model.key import Package
from grader.engine.sandbox.launcher import Sandbox

pytest.importorskip("numpy")
# It is right only if NumPy was there first, and leaves the student 400 of the 512 MB.
AHEAD = """
import sys
WAS_LOADED = "numpy.linalg" in sys.modules
import numpy

def f(n):
    return WAS_LOADED and numpy.empty(400 * 2**20, "uint8").size > n
"""


def course_with(root, packages):
    files = {"specs/unit/assignment.yaml": f"{ASSIGNMENT}packages: {packages}\n"}
    return write_course(root, one_function("{call: f(1), returns: True}"), AHEAD, files)


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return load_key(course_with(tmp_path_factory.mktemp("course"), "[numpy >= 1.20]").specs)


def test_a_spawned_guest_loads_them_ahead_too(key, monkeypatch):
    monkeypatch.setenv("FAIRGRADE_PORTABLE", "1")
    with Sandbox() as sandbox:
        assert grade_submission(key, Submission({"work.py": AHEAD.encode()}), sandbox).score == 6


def test_gradescope_installs_them(key):
    script = ZipFile(io.BytesIO(autograder_zip(key))).read("setup.sh").decode()
    assert script.endswith("python3 -m pip install 'numpy>=1.20'\n")


def test_a_package_may_be_named_as_pip_or_as_import_knows_it():
    assert installed_packages(["PyYAML", "yaml"]) == (Package("PyYAML", ("yaml",)),) * 2


def test_a_missing_one_stops_the_compiling(tmp_path, capsys):
    course = course_with(tmp_path, "[numpy, not-installed-here]")
    assert main(["check", str(course.reference), "--spec", str(course.specs)]) == 2
    assert capsys.readouterr().err.endswith("-m pip install not-installed-here\n")


def test_a_missing_one_stops_the_grading_where_the_key_has_travelled(key):
    lacking = replace(key, packages=(Package("absent>=2", ("absent",)),))
    with Sandbox() as sandbox, pytest.raises(MissingPackage, match='pip install "absent>=2"'):
        grade_submission(lacking, Submission({"work.py": AHEAD.encode()}), sandbox)
