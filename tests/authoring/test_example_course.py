"""Every feature of the spec language, from YAML to a grade."""

from pathlib import Path

import pytest
import yaml

from grader.compile.course import load_key
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission, read_submission

TESTS = Path(__file__).resolve().parent.parent
COURSE = TESTS.parent / "examples" / "course"
pytestmark = pytest.mark.slow


def solutions(kind):
    entries = yaml.safe_load((TESTS / "fixtures" / "course" / f"{kind}.yaml").read_text("utf-8"))
    return [pytest.param(entry, id=entry["name"]) for entry in entries]


@pytest.fixture(scope="module")
def key():
    return load_key(COURSE)


def unpassed(key, solution, sandbox):
    files = read_submission(COURSE / "reference").files
    code = solution["code"].encode()
    files[solution.get("file", "lab.py")] = code if "file" in solution else files["lab.py"] + code
    (exercise,) = grade_submission(
        key, Submission(files), sandbox, [solution["exercise"]]
    ).exercises
    return [check for check in exercise.checks if check.status != "passed"]


@pytest.mark.parametrize("solution", solutions("right"))
def test_a_right_solution_keeps_every_point(key, solution, shared_sandbox):
    assert unpassed(key, solution, shared_sandbox) == []


@pytest.mark.parametrize("solution", solutions("wrong"))
def test_a_wrong_solution_fails_just_its_own_checks(key, solution, shared_sandbox):
    failed = unpassed(key, solution, shared_sandbox)
    assert [(c.name, c.status) for c in failed] == [(name, "failed") for name in solution["fails"]]
    assert solution["says"] in failed[0].message


def test_a_student_cannot_replace_a_provided_module(key, shared_sandbox):
    files = read_submission(COURSE / "reference").files | {"cards.py": b"def value(card): return 0"}
    report = grade_submission(key, Submission(files), shared_sandbox, ["deck"])
    assert report.score == report.max_score == 4
