"""A rubric in the spec: it counts towards the total, and never against a student's own check."""

import subprocess
import sys

import pytest
from review.invented_class import write_class

from grader.cli.main import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_class(tmp_path, 6)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_check_and_the_kit_say_that_every_check_passes(folder, capsys):
    assert main(["check", "course/reference", "--spec", "course"]) == 0
    checked = capsys.readouterr().out
    assert main(["template", "course"]) == 0
    assert main(["kit", "-o", "kit", "--spec", "course"]) == 0
    (folder / "kit/lab3.py").write_bytes((folder / "course/reference/lab3.py").read_bytes())
    kit = subprocess.run([sys.executable, "lab3tester.py"], cwd="kit", capture_output=True)
    assert kit.returncode == 0
    for said in checked, kit.stdout.decode():
        assert "20 / 20  (the staff mark 5 more by hand" in said
        assert "Every check that counts passed." in said
    [handout] = (folder / "kit").glob("*.html")
    assert "25 points" in handout.read_text()
    assert "Names say what they hold." in handout.read_text()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("points: 25", "points: 20", "the exercises and the rubric add up to 25 points, not 20"),
        ("  comments:", "  mean:", "grades.csv cannot have another column `mean`"),
        (", points: 2}", "}", "points"),
    ],
)
def test_a_rubric_that_does_not_fit_is_refused(folder, capsys, old, new, problem):
    spec = folder / "course/specs/lab3/assignment.yaml"
    spec.write_text(spec.read_text().replace(old, new))
    assert main(["check", "course/reference", "--spec", "course"]) == 2
    assert problem in capsys.readouterr().err
