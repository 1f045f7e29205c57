"""The tools around a spec, on the example semester's drawings, chart and students' tests."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser import open_page
from lab_course import write_files

import grader
from grader.authoring.audit.mutation import plan_audit, run_audit
from grader.authoring.scaffold.template import template_files
from grader.cli.main import main
from grader.render.html import report_page
from grader.render.json import report_json
from grader.spec.course import find_course

SEMESTER = Path(__file__).resolve().parents[2] / "examples" / "semester"
TESTS_ALONE = {
    "specs/lab/assignment.yaml": "format: 1\nfile: test_even.py\n",
    "reference/even.py": "def is_even(n):\n    return n % 2 == 0\n",
    "reference/test_even.py": "from even import is_even\ndef test_it():\n    assert is_even(2)\n",
}


def specs(week):
    return SEMESTER / "specs" / week


def with_mistake(week, file, right, wrong, folder):
    shutil.copytree(SEMESTER / "reference" / week, folder, dirs_exist_ok=True)
    (folder / file).write_text((folder / file).read_text().replace(right, wrong))
    return folder


@pytest.mark.parametrize("week", ["week13", "week14", "week15"])
def test_the_templates_are_the_ones_that_the_specs_give(week):
    course = find_course(specs(week))
    assert template_files(course) == {p.name: p.read_text() for p in course.template.glob("*.*")}


def test_a_kit_judges_drawings_with_no_package_and_its_handout_shows_them(tmp_path):
    assert main(["kit", "-o", str(tmp_path), "--spec", str(specs("week13"))]) == 0
    assert (tmp_path / "handout.html").read_text().count("<svg") == 2  # one for each function
    with_mistake("week13", "drawing.py", "range(5)", "range(4)", tmp_path)
    command = [sys.executable, "-S", "week13tester.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Missing: a line 100 long. " in " ".join(said.split())
    assert "5 / 10" in said


@pytest.mark.slow
def test_a_page_marks_the_difference_keeps_text_as_text_and_shows_nothing_hidden(tmp_path):
    work = with_mistake("week14", "forecast.py", "This week", "<b>x</b>", tmp_path / "work")
    report = grader.grade(work, spec=specs("week14"))
    assert '"Sat"' in report_json(report)
    assert "Sat" not in report_json(report.for_students())
    (tmp_path / "page.html").write_text(report_page(report.for_students()), "utf-8")
    with open_page(tmp_path / "page.html") as page:
        assert page.locator("figcaption").all_text_contents() == ["Expected", "Yours"]
        assert page.locator("svg .marked").all_text_contents() == ["This week", "<b>x</b>"]


def test_tests_keep_their_points_whatever_the_students_own_module_is_like(tmp_path):
    work = with_mistake("week15", "vowels.py", "return", "return return", tmp_path)
    vowels, testing = grader.grade(work, spec=specs("week15")).exercises
    assert (vowels.score, testing.score) == (0, 6)
    assert all(check.hidden and not check.message for check in testing.checks)


@pytest.mark.slow
def test_add_makes_faulty_versions_and_audit_lists_those_that_the_reference_misses(tmp_path):
    course = write_files(tmp_path / "course", TESTS_ALONE)
    assert main(["add", "test_even.py", "--spec", str(course)]) == 0
    spec = course / "specs" / "lab" / "test_even.yaml"
    assert len(re.findall("catches: .even_fault", spec.read_text())) == 4
    spec.write_text(re.sub(r".*fault [234].*\n", "", spec.read_text()))
    missed = [mutant.change for mutant, caught in run_audit(plan_audit(course)) if not caught]
    assert "`n % 2 == 0` became `n % 2 != 0`" not in missed
    assert "`n % 2` became `n % 1`" in missed
    assert main(["template", str(course)]) == 0
    assert main(["kit", "-o", str(tmp_path / "kit"), "--spec", str(course)]) == 0
    assert {path.name for path in (tmp_path / "kit").iterdir()} == {"handout.html", "test_even.py"}
    assert "from even import is_even" in (tmp_path / "kit" / "test_even.py").read_text()


@pytest.mark.parametrize(
    ("week", "spec", "name", "key"),
    [
        ("week13", "star", "star", "turtle: shape"),
        ("week14", "chart", "temperature_chart", "plot:"),
    ],
)
def test_add_sees_that_a_function_draws(tmp_path, week, spec, name, key):
    folder = shutil.copytree(SEMESTER, tmp_path / "course") / "specs" / week
    (folder / f"{spec}.yaml").unlink()
    assert main(["add", name, "--spec", str(folder)]) == 0
    assert key in (folder / f"{name}.yaml").read_text()
