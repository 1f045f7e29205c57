import os
import re
import subprocess
import sys
from importlib.metadata import entry_points

import pytest
from lab_course import FILES, SOLUTION, write_files

from grader import grade
from grader.engine.text.report import failure_text

PLUGINS = ["-p", "grader.pytest_plugin", "-p", "pytest_timeout", "-p", "no:cacheprovider"]
WRONG = SOLUTION.replace("n * 2", "n * 4").replace('"L"', "0").replace("return n + 1", "pass")
TRAP = "raise SystemExit('run outside the sandbox')"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    student = {"ada/lab.py": WRONG, "ada/conftest.py": TRAP, "ada/test_lab.py": TRAP}
    return write_files(tmp_path_factory.mktemp("course"), FILES | student)


def run_pytest(folder, *words):
    return subprocess.run(
        [sys.executable, "-m", "pytest", *PLUGINS, *words],
        cwd=folder,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"},
        capture_output=True,
        text=True,
    )


def verdicts(ran):
    return re.findall(r"^specs/lab/(.*?) (PASSED|FAILED|SKIPPED)", ran.stdout, re.MULTILINE)


def test_is_installed_as_a_plugin():
    assert "grader.pytest_plugin" in [entry.value for entry in entry_points(group="pytest11")]


@pytest.mark.parametrize("where", [["specs/lab"], []])
def test_each_check_is_a_test_with_the_graders_verdict_and_message(course, where):
    ran = run_pytest(course, *where, "--submission", "ada", "-v")
    assert verdicts(ran) == [
        ("times.yaml::double::small", "FAILED"),
        ("times.yaml::double::even", "PASSED"),
        ("times.yaml::double::large", "FAILED"),
        ("times.yaml::quadruple::small", "PASSED"),
        ("greet.yaml::greet::greets", "PASSED"),
        ("left.yaml::left::letter", "SKIPPED"),
        ("right.yaml::right::letter", "PASSED"),
        ("bonus.yaml::bonus::adds one", "SKIPPED"),
    ]
    assert failure_text(grade(course / "ada", spec=course).exercises[0].checks[0]) in ran.stdout
    assert ran.returncode == 1


def test_tests_can_be_picked_by_id_and_keyword(course):
    picked = ["specs/lab/times.yaml::double::even", "specs/lab/greet.yaml", "specs/lab/left.yaml"]
    ran = run_pytest(course, *picked, "--submission=ada/lab.py", "-v", "-k", "not left")
    assert [verdict for _, verdict in verdicts(ran)] == ["PASSED", "PASSED"]
    assert ran.returncode == 0


def test_bad_input_is_named_without_a_traceback(course, tmp_path):
    assert "nobody does not exist" in run_pytest(course, "--submission", "nobody").stderr
    write_files(tmp_path, FILES | {"specs/lab/left.yaml": "pionts: 3"})
    ran = run_pytest(tmp_path, "specs/lab", "--submission", "reference")
    assert "left.yaml:1:" in ran.stdout
    assert "1 error" in ran.stdout
    assert "Traceback" not in ran.stdout


def test_is_inert_in_a_project_with_an_option_of_the_same_name(tmp_path):
    conftest = "def pytest_addoption(parser):\n    parser.addoption('--submission')\n"
    test = """
import sys
def test_it(pytestconfig):
    assert pytestconfig.getoption("submission") == "theirs"
    assert {m for m in sys.modules if m.startswith("grader")} == {"grader", "grader.pytest_plugin"}
"""
    write_files(tmp_path, FILES | {"conftest.py": conftest, "test_it.py": test})
    assert "1 passed in" in run_pytest(tmp_path, "--submission", "theirs").stdout


def test_help_lists_the_option(tmp_path):
    assert "--submission=PATH" in run_pytest(tmp_path, "--help").stdout
