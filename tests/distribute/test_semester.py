"""The tools around a spec, on the example semester's commands, dates, variables and notebook."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import grader
from grader.authoring.audit.mutation import plan_audit
from grader.authoring.scaffold.template import template_files
from grader.cli.main import main
from grader.distribute.public import KIT_SEED
from grader.engine.intake.notebook import code_cells
from grader.engine.text.report import report_text
from grader.spec.course import find_course

SEMESTER = Path(__file__).resolve().parents[2] / "examples" / "semester"
MISTAKES = {
    "week9": ("head.py", 'sys.exit("Usage', 'print("Usage'),
    "week10": ("library.py", "== self.room", "== self.room - 1"),
    "week11": ("weather.ipynb", "/ len(readings)", "/ '<b>'"),
}
CHECK = "import week11tester; week11tester.test()"


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    """Each week's kit, holding the reference with one mistake."""
    made = {}
    for week, (file, right, wrong) in MISTAKES.items():
        kit = made[week] = tmp_path_factory.mktemp(week)
        assert main(["kit", "-o", str(kit), "--spec", str(SEMESTER / "specs" / week)]) == 0
        shutil.copytree(SEMESTER / "reference" / week, kit, dirs_exist_ok=True)
        (kit / file).write_text((kit / file).read_text().replace(right, wrong))
    return made


@pytest.fixture(scope="module")
def run_cell(kits):
    """Run code in a real kernel, in the notebook's folder, and return what it displays."""
    pytest.importorskip("ipykernel")
    from jupyter_client.manager import start_new_kernel

    folder = kits["week11"]
    session = {"JPY_SESSION_NAME": str(folder / "weather.ipynb"), "IPYTHONDIR": str(folder / ".i")}
    manager, client = start_new_kernel(kernel_name="python3", cwd=folder, env=os.environ | session)

    def run(code):
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=120)
        assert reply["content"]["status"] == "ok"
        return [m["content"]["data"] for m in messages if m["msg_type"] == "display_data"]

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def handout(kit):
    page = (kit / "handout.html").read_text().partition("<main>")[2]
    return html.unescape(re.sub(r"<[^>]*>", "", page))


@pytest.mark.parametrize("week", MISTAKES)
@pytest.mark.slow
def test_the_kit_says_what_the_grader_says(kits, week):
    command = [sys.executable, "-S", f"{week}tester.py"]  # so with no package at all
    checked = subprocess.run(command, cwd=kits[week], capture_output=True, text=True)
    report = grader.grade(kits[week], spec=SEMESTER / "specs" / week, seed=KIT_SEED)
    assert 0 < report.score < report.max_score
    assert checked.stdout == report_text(report.for_students())


def test_the_handout_shows_the_circumstances_but_no_setup_and_no_variable(kits):
    commands, dates, notebook = (handout(kits[week]) for week in MISTAKES)
    assert "$ python head.py poem.txt " in commands
    assert "# it exits with status 1" in commands
    assert "# today is 2024-02-27\n>>> days_until(" in dates
    assert "Ivanhoe" not in dates
    assert CHECK in notebook
    assert ">>> mean" not in notebook


@pytest.mark.parametrize("week", ["week8", *MISTAKES, "week12"])
def test_the_templates_are_the_ones_that_the_specs_give(week):
    course = find_course(SEMESTER / "specs" / week)
    assert template_files(course) == {p.name: p.read_text() for p in course.template.glob("*.*")}


def test_a_notebooks_template_is_a_notebook_that_is_not_started():
    template = SEMESTER / "student_template" / "week11" / "weather.ipynb"
    assert list(code_cells(template.read_text()).values())[-1] == CHECK
    report = grader.grade(template, spec=SEMESTER / "specs" / "week11")
    assert {exercise.status for exercise in report.exercises} == {"not_attempted"}
    assert report.notes == ()
    pytest.importorskip("nbformat").validate(json.loads(template.read_text()))


@pytest.mark.slow
def test_one_line_in_a_kernel_displays_the_report(run_cell):
    (shown,) = run_cell(CHECK)
    assert "<h3>Week 11: a notebook: 7 / 10</h3>" in shown["text/html"]
    assert "weather.ipynb, cell 3, line 2" in shown["text/html"]
    assert "&lt;b&gt;" in shown["text/html"]
    assert "<b>" not in shown["text/html"]
    run_cell("mean = 13")
    (shown,) = run_cell(CHECK)
    assert shown["text/plain"].startswith("The last cell that you ran is not in the saved notebook")


def test_in_colab_the_open_notebook_is_checked(run_cell):
    solved = (SEMESTER / "reference" / "week11" / "weather.ipynb").read_text()
    run_cell(f"""
import json, sys, types
answer = lambda request, timeout_sec: {{"ipynb": json.loads({solved!r})}}
colab = types.SimpleNamespace(_message=types.SimpleNamespace(blocking_request=answer))
sys.modules.update({{"google": colab, "google.colab": colab}})
""")
    (shown,) = run_cell(f"{CHECK}; del sys.modules['google.colab']")
    assert "10 / 10" in shown["text/html"]


def test_add_takes_a_variable_and_writes_into_a_notebook(tmp_path):
    course = shutil.copytree(SEMESTER, tmp_path / "course")
    specs = course / "specs" / "week11"
    (specs / "week.yaml").unlink()
    assert main(["add", "mean", "--spec", str(specs)]) == 0
    assert main(["add", "variable coldest", "--spec", str(specs)]) == 0
    assert "variable mean:" in (specs / "mean.yaml").read_text()
    cells = code_cells((course / "reference" / "week11" / "weather.ipynb").read_text())
    assert list(cells) == [2, 3, 4, 5]
    assert cells[5].startswith("coldest = ...")


def test_the_audit_changes_a_notebooks_cells():
    changes = [plan.mutant.change for plan in plan_audit(SEMESTER / "specs" / "week11").plans]
    assert any(change.startswith("in cell 4, ") and "+ 33" in change for change in changes)
