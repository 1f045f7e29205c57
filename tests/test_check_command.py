"""`grader check`, run as a user runs it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import grader
from grader.cli.main import main

REPOSITORY = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "grader", "check"]


def check(*words, cwd=REPOSITORY, **variables):
    command = [*COMMAND, *map(str, words)]
    environment = os.environ | variables
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def test_the_reference_scores_everything():
    done = check("reference", "--format", "json")
    report = json.loads(done.stdout)
    assert done.returncode == 0
    totals = [report[name] for name in ("score", "max_score", "extra_credit", "pending")]
    assert totals == [115, 100, 15, 0]
    assert len(report["exercises"]) == 12
    assert report["notes"] == []


def test_the_template_scores_nothing_and_fits_one_screen():
    done = check("student_template")
    assert done.returncode == 1
    assert " 0 / 100" in done.stdout
    assert len(done.stdout.splitlines()) <= 24
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere"], "nowhere does not exist"),
        ([REPOSITORY / "reference", "--only", "stone"], "did you mean stones?"),
        ([REPOSITORY / "reference", "--only", "getMove"], "did you mean stones?"),
        (["."], "holds no files"),
        ([REPOSITORY / "reference", "--spec", "."], "holds no assignment.yaml"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, words, message):
    done = check(*words, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_broken_spec_is_named_with_its_line(tmp_path):
    shutil.copytree(REPOSITORY / "specs", tmp_path / "specs")
    shutil.copytree(REPOSITORY / "reference", tmp_path / "reference")
    spec = tmp_path / "specs" / "hw8" / "roll.yaml"
    spec.write_text(spec.read_text().replace("description:", "descripton:"))
    done = check("reference", cwd=tmp_path)
    assert done.returncode == 2
    assert re.fullmatch(r"grader: .*roll\.yaml:5: .*descripton.*description.*\n", done.stderr)


@pytest.mark.parametrize(
    ("data", "status", "told"), [(b"", 1, "is empty"), (bytes(range(256)), 2, "cannot run")]
)
def test_an_empty_or_binary_file_gets_a_report(tmp_path, data, status, told):
    (tmp_path / "assign8.py").write_bytes(data)
    done = check(tmp_path)
    assert done.returncode == status
    assert told in done.stdout


def test_a_spec_inside_the_submission_is_not_used(tmp_path):
    (tmp_path / "mine" / "specs" / "easy").mkdir(parents=True)
    (tmp_path / "mine" / "specs" / "easy" / "assignment.yaml").write_text("format: 1")
    (tmp_path / "mine" / "assign8.py").write_text("")
    assert json.loads(check("mine", "--format", "json", cwd=tmp_path).stdout)["assignment"] == "hw8"


@pytest.mark.slow
def test_the_same_file_and_seed_give_the_same_report(tmp_path):
    (tmp_path / "assign8.py").write_text(
        "import random, time\n"
        "def search(limit):\n"
        "    print(set('abcdef'), random.random(), time.time(), object())\n"
        "    return set('abcdef')\n"
    )
    words = tmp_path, "--only", "search", "--format", "json"
    first, second = (check(*words, PYTHONHASHSEED=hashing).stdout for hashing in "12")
    assert first == second
    reseeded = json.loads(check(*words, "--seed", 5).stdout)
    assert reseeded["seed"] == 5
    assert reseeded["exercises"] != json.loads(first)["exercises"]


def test_a_file_brings_the_siblings_that_it_imports(tmp_path):
    (tmp_path / "draft.py").write_text("from dice import roll\n")
    (tmp_path / "dice.py").write_text("import random\nroll = lambda: random.randint(1, 6)\n")
    (tmp_path / "assign8.py").write_text("")
    report = grader.grade(tmp_path / "draft.py", spec=REPOSITORY, only=["roll"])
    assert (report.score, report.max_score) == (6, 6)


def test_work_that_is_kept_in_a_virtual_environment_is_found(tmp_path):
    (tmp_path / "venv" / "Lib").mkdir(parents=True)
    (tmp_path / "venv" / "pyvenv.cfg").write_text("")
    (tmp_path / "venv" / "Lib" / "assign8.py").write_text("")
    shutil.copy(REPOSITORY / "reference" / "assign8.py", tmp_path / "venv")
    report = grader.grade(tmp_path, spec=REPOSITORY, only=["roll"])
    assert (report.score, report.notes) == (6, ())


def test_a_flag_cannot_be_shortened():
    done = check("reference", "--form", "json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--form" in done.stderr


def test_the_release_is_named(capsys):
    assert main(["--version"]) == 0
    assert re.fullmatch(r"fairgrade \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_a_report_can_go_to_a_file(tmp_path):
    words = "--only", "roll", "--audience", "student", "-o"
    for form in ("json", "junit", "html"):
        assert check("reference", *words, tmp_path / form, "--format", form).stdout == ""
    assert json.loads((tmp_path / "json").read_text())["seed"] is None
    assert ElementTree.parse(tmp_path / "junit").find("testsuite").get("failures") == "0"
    assert "Roll a die" in (tmp_path / "html").read_text()


def test_watch_checks_again_on_save(tmp_path):
    file = tmp_path / "assign8.py"
    file.write_text("def countSteps(n):\n    return -1\n")
    command = [*COMMAND, str(tmp_path), "--only", "countSteps", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            headlines = (line for line in watcher.stdout if line.startswith("Homework 8"))
            assert " 0 / 6" in next(headlines)
            saved = shutil.copy(REPOSITORY / "reference" / "assign8.py", tmp_path / ".saved")
            os.replace(saved, file)
            assert " 6 / 6" in next(headlines)
        finally:
            watcher.kill()


def test_nothing_in_the_package_names_an_exercise(hw8):
    names = {f.name for e in hw8.exercises for f in e.functions} | {e.id for e in hw8.exercises}
    ordinary_words = {"main", "roll", "search", "doubles"}
    pattern = re.compile(rf"\b({'|'.join(names - ordinary_words)})\b|\b(roll|doubles)\(")
    sources = (REPOSITORY / "grader").rglob("*.py")
    assert [path for path in sources if pattern.search(path.read_text(encoding="utf-8"))] == []
