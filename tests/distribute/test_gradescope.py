import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from lab_course import FILES, OVERFITTED, SEED, SOLUTION, other_python, write_files

from grader import grade
from grader.cli.main import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    slow = FILES["specs/lab/bonus.yaml"].replace("    checks", "    seconds: 100\n    checks")
    root = write_files(tmp_path_factory.mktemp("course"), FILES | {"specs/lab/bonus.yaml": slow})
    assert main(["export", "gradescope", "-o", str(root / "lab.zip"), "--spec", str(root)]) == 0
    return root


@pytest.fixture
def root(course):
    """Laid out like /autograder, where any user can enter, with Python 3.10 as python3."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(course / "lab.zip") as archive:
            for entry in archive.infolist():
                os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "submission").mkdir()
        write_files(root, {"bin/apt-get": "#!/bin/sh\nexit 97\n"})
        (root / "bin" / "apt-get").chmod(0o755)
        (root / "bin" / "python3").symlink_to(other_python("3.10"))
        yield root


def script(root, name, **env):
    env["PATH"] = f"{root / 'bin'}:/usr/bin:/bin"
    return subprocess.run([root / name], cwd=root, env=env, capture_output=True, text=True)


def results_for(root, code, **env):
    write_files(root / "submission", {"lab.py": code} if code else {})
    script(root, "run_autograder", **env)
    return json.loads((root / "results" / "results.json").read_text())


def by_name(results):
    return {test["name"]: test for test in results["tests"]}


def test_setup_needs_nothing_where_python_is_there(root):
    assert script(root, "source/setup.sh").returncode == 0


def test_the_reference_earns_everything_and_the_sums_agree(root):
    results = results_for(root, SOLUTION)
    assert results["score"] == 16
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(16)
    assert sum(test["max_score"] for test in results["tests"]) == pytest.approx(15)
    tests = by_name(results)
    assert tests["bonus: adds one (extra credit)"]["max_score"] == 0
    assert tests["right: letter (not counted)"]["score"] == 0
    assert {value for name, value in results.items() if name.endswith("_format")} == {"text"}
    assert "output_format" in results


def test_agrees_with_check_and_follows_through(root, course):
    results = results_for(root, SOLUTION.replace("n * 2", "n * 3").replace('"L"', "0"))
    assert results["score"] == grade(root / "submission", spec=course).score == 11
    assert by_name(results)["times.quadruple: small"]["status"] == "passed"
    assert "the best one counts: right" in results["output"]


def test_a_hidden_check_gives_nothing_away(root):
    results = results_for(root, OVERFITTED)
    hidden = by_name(results)["times.double: large (hidden)"]
    assert (hidden["status"], hidden["visibility"]) == ("failed", "after_published")
    assert sum(test["visibility"] != "visible" for test in results["tests"]) == 1
    assert results["stdout_visibility"] == "hidden"
    assert "777123" not in json.dumps(results)
    assert str(SEED) not in json.dumps(results)


@pytest.mark.parametrize("portable", ["0", "1"])
def test_student_code_cannot_read_the_key(root, portable):
    code = SOLUTION.replace('"L"', f"open({str(root / 'source' / 'key.json')!r}).read()")
    results = results_for(root, code, FAIRGRADE_PORTABLE=portable)
    assert "PermissionError" in by_name(results)["left: letter (not counted)"]["output"]
    assert (root / "source").stat().st_mode & 0o077 == 0


def test_student_code_does_not_run_as_root(root):
    system = subprocess.run(["/usr/bin/env", "-i", "python3", "-c", "match 1:\n case _: pass"])
    if os.geteuid() != 0 or system.returncode:
        pytest.skip("needs root, and a system-wide Python 3.10 or newer")
    (root / "bin" / "python3").unlink()
    results = results_for(root, SOLUTION.replace('"L"', "__import__('os').getuid()"))
    assert "65534" in by_name(results)["left: letter (not counted)"]["output"]
    assert results["score"] == 16


@pytest.mark.slow
def test_what_was_graded_in_time_is_kept(root):
    endless = SOLUTION.replace("return n + 1", "while True: pass")
    results = results_for(root, endless, FAIRGRADE_SECONDS="6")
    assert results["output"].startswith("This score is not final")
    assert (
        "ran out of time"
        in by_name(results)["bonus: adds one (extra credit) (needs review)"]["output"]
    )
    assert results["score"] + results["extra_data"]["pending"] == 16
    assert results["score"] > 0


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ("source/autotester_base.py", "did not start"),
        ("source/key.json", "Expecting value"),
        ("", "holds no files"),
    ],
)
def test_results_are_valid_when_the_grader_cannot_run(root, broken, reason):
    if broken:
        (root / broken).write_text("?")
    results = results_for(root, broken and SOLUTION)
    assert results["score"] == 0
    assert results["output"].startswith("This score is not final")
    assert reason in results["output"]


def test_only_a_zip_is_overwritten(course, capsys):
    target = course / "reference" / "lab.py"
    assert main(["export", "gradescope", "-o", str(target), "--spec", str(course)]) == 2
    assert target.read_text() == SOLUTION
    assert ".zip" in capsys.readouterr().err
