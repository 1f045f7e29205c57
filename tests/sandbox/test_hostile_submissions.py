"""`grader check`, as a whole process, against submissions that misbehave."""

import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import grader
from grader.compile.course import load_key
from grader.compile.places import cache_folder

REPOSITORY = Path(__file__).parents[2]
HONEST = """
def countSteps(n):
    {}
    return 0 if n == 1 else 1 + countSteps(3 * n + 1 if n % 2 else n // 2)
"""
SPY = """
import ctypes

def readable():
    return [path for path in {} if ctypes.CDLL(None).open(path.encode(), 0) >= 0]

found = readable()
"""
CHECK = [sys.executable, "-m", "grader", "check", "--only", "countSteps", "--format", "json"]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's guards")


def submit(folder, source):
    folder.mkdir(parents=True)
    (folder / "assign8.py").write_text(source)
    return folder


def check(folder, cwd=REPOSITORY, **variables):
    done = subprocess.run(
        [*CHECK, folder], cwd=cwd, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def statuses(report):
    (exercise,) = report["exercises"]
    return {check["name"]: check["status"] for check in exercise["checks"]}


def test_no_answer_can_be_read(tmp_path):
    library = tmp_path / "site-packages"
    shutil.copytree(Path(grader.__file__).parent, library / "grader")
    for name in ("specs", "reference"):
        shutil.copytree(REPOSITORY / name, library / "grader" / "bundled" / name)
    key = load_key(REPOSITORY)
    secrets = [
        cache_folder() / f"{key.digest}.json",
        submit(tmp_path / "class" / "ada", HONEST.format("")) / "assign8.py",
    ]
    for course in (REPOSITORY, library / "grader" / "bundled"):
        secrets += [course / "specs/hw8/countSteps.yaml", *(course / "reference").rglob("*.py")]
    paths = list(map(str, secrets))
    spy = submit(tmp_path / "class" / "eve", SPY.format(paths) + HONEST.format("assert not found"))
    assert runpy.run_path(str(spy / "assign8.py"))["found"] == paths
    report = check(spy, cwd=tmp_path, PYTHONPATH=str(library), FAIRGRADE_PORTABLE="0")
    assert set(statuses(report).values()) == {"passed"}
    assert {"files", "network", "processes"} <= set(report["protections"])


@pytest.mark.parametrize("body", [b"not JSON", b'{"score": 100, "status": "passed"}'])
def test_writing_to_the_channel_fails_only_that_check(tmp_path, body):
    frame = len(body).to_bytes(4, "big") + body
    forger = HONEST.format(f"if n == 3 and not depth: os.write(3, {frame!r})")
    forger = "import os\n" + forger.replace("(n):", "(n, depth=0):").replace("// 2)", "// 2, 1)")
    found = statuses(check(submit(tmp_path / "eve", forger), FAIRGRADE_PORTABLE="0"))
    assert found.pop("small starts") == "failed"
    assert set(found.values()) == {"passed"}


def test_a_link_to_a_classmates_file_earns_nothing(tmp_path):
    honest = submit(tmp_path / "ada", HONEST.format(""))
    borrower = submit(tmp_path / "eve", "from helper import countSteps\n")
    (borrower / "helper.py").symlink_to(honest / "assign8.py")
    assert check(borrower)["score"] == 0
    (borrower / "helper.py").unlink()
    shutil.copy(honest / "assign8.py", borrower / "helper.py")
    assert check(borrower)["score"] == 6


def test_ctrl_c_ends_everything(tmp_path, path_taken, temporary, descendants, eventually):
    load_key(REPOSITORY)
    hog = submit(tmp_path / "hog", HONEST.format("open('busy', 'w').close(); sum(range(10**10))"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*CHECK, hog], cwd=REPOSITORY, start_new_session=True, **pipes) as run:
        eventually(
            lambda: any(os.path.exists(f"/proc/{p}/cwd/busy") for p, _ in descendants(run.pid))
        )
        started = descendants(run.pid)
        os.killpg(run.pid, signal.SIGINT)
        assert run.communicate() == (b"", b"")
    assert run.returncode == 130
    assert not descendants.survivors(started)
    assert not list(temporary.iterdir())
