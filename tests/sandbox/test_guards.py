"""Each guard holds, and the same attempt succeeds without it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import wine
from sandbox import churn, survey

import grader
from grader.cli.main import main
from grader.engine.sandbox import attacks, syscalls
from grader.engine.sandbox.launcher import FULL_PROTECTION

PACKAGE = Path(grader.__file__).parent
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
LANDLOCK = [444, 445, 446]
UNSHARE = {"x86_64": 272, "aarch64": 97}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's guards")


def run_survey(*withheld, python=sys.executable, script=survey.__file__, **options):
    command = [python, str(script), *map(str, withheld)]
    return json.loads(subprocess.check_output(command, **options))


def allowed(outcome):
    return {name for name, obstacle in outcome["obstacles"].items() if not obstacle}


def assert_guards_make_the_difference(results):
    assert allowed(results["on"]) == {"ordinary work"}, results["on"]
    stopped_anyway = set(results["off"]["obstacles"]) - allowed(results["off"])
    # No setting hands a guest the environment; that control is a test of its own.
    assert stopped_anyway - survey.HOST_MAY_FORBID == {"read your variables"}, results["off"]


@pytest.fixture
def as_nobody():
    """Options for `run_survey`: a copy of the code, and a Python, that anyone can read."""
    if os.geteuid() != 0:
        pytest.skip("the other tests already run as an ordinary user")
    for python in (sys.executable, "/usr/bin/python3", "/usr/local/bin/python3"):
        try:
            recent = "import ctypes, sys; assert sys.version_info >= (3, 10)"
            subprocess.run([python, "-c", recent], check=True, cwd="/", **NOBODY)
            break
        except (OSError, subprocess.CalledProcessError):
            continue
    else:
        pytest.skip("no Python here can be run by an ordinary user")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        shutil.copytree(PACKAGE / "engine", Path(folder, "grader", "engine"))
        shutil.copy(PACKAGE / "__init__.py", Path(folder, "grader"))
        script = shutil.copy(survey.__file__, folder)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        yield {"python": python, "script": script, "cwd": folder, "env": {}, **NOBODY}


@linux_only
def test_the_kernel_stops_every_attempt():
    results = run_survey(env=os.environ | {"FAIRGRADE_PORTABLE": ""})
    assert results["on"]["protections"] == list(FULL_PROTECTION)
    assert_guards_make_the_difference(results)


@linux_only
def test_the_kernel_stops_every_attempt_by_an_ordinary_user(as_nobody):
    results = run_survey(**as_nobody)
    assert results["on"]["missing"] == []
    assert_guards_make_the_difference(results)


@linux_only
def test_without_namespaces_the_grader_watches_the_scratch_folder(as_nobody):
    outcome = run_survey(UNSHARE[os.uname().machine], **as_nobody)["on"]
    assert outcome["missing"] == []
    assert allowed(outcome) == {"ordinary work"}
    assert outcome["obstacles"]["write too much"] == "memory"


@linux_only
@pytest.mark.parametrize("seccomp", [True, False])
def test_an_older_kernel_degrades_and_says_so(seccomp):
    machine = os.uname().machine
    withheld = [*LANDLOCK, UNSHARE[machine]]
    if not seccomp:
        withheld.append(syscalls.SECCOMP[syscalls.MACHINES.index(machine)])
    outcome = run_survey(*withheld, env=os.environ | {"FAIRGRADE_PORTABLE": ""})["on"]
    assert outcome["missing"] == ["files", *([] if seccomp else ["network"]), "processes"]
    assert "audit-hook" in outcome["protections"]
    assert {"ordinary work", "read through libc"} <= allowed(outcome)
    assert not allowed(outcome) & {attack.attempt for attack in attacks.ATTACKS}


def test_the_portable_path_stops_accidents():
    results = run_survey(env=os.environ | {"FAIRGRADE_PORTABLE": "1"})
    assert results["on"]["missing"] == ["files", "network", "processes"]
    assert_guards_make_the_difference(results)


@pytest.mark.slow
def test_windows_stops_accidents():
    done = wine.run(Path(survey.__file__), env={"PYTHONPATH": wine.windows_path(PACKAGE.parent)})
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout)
    assert {"job-object", "audit-hook"} <= set(results["on"]["protections"])
    assert_guards_make_the_difference(results)


@pytest.mark.slow
def test_watching_a_guests_files_on_windows_does_not_get_in_its_way():
    done = wine.run(Path(churn.__file__), env={"PYTHONPATH": wine.windows_path(PACKAGE.parent)})
    assert done.stdout.strip() == "nothing", done.stderr


def test_an_unconfined_process_does_see_the_environment():
    (attack,) = [attack for attack in attacks.ATTACKS if attack.protection == "environment"]
    with attacks.bait():
        assert subprocess.call([sys.executable, "-c", f"import os; {attack.code}"]) == 0


@linux_only
def test_root_loses_its_capabilities(monkeypatch):
    if os.geteuid() != 0:
        pytest.skip("needs root")
    monkeypatch.delenv("FAIRGRADE_PORTABLE", raising=False)
    code = "os.close(os.open('f', os.O_CREAT, 0o400)); open('f', 'w')"
    with attacks.probing_sandbox() as on, attacks.probing_sandbox(without=["capabilities"]) as off:
        assert attacks.obstacle(on, code, {}) == "PermissionError"
        assert attacks.obstacle(off, code, {}) == ""


def test_doctor_tries_each_protection(path_taken, capsys):
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert said.count("stopped") == len(attacks.ATTACKS)
    assert ("Every protection is in force" in said) == (path_taken == "forked")
    assert ("Weaker than the full sandbox: files, network" in said) == (path_taken == "portable")


def test_doctor_catches_a_protection_that_is_only_claimed(monkeypatch, capsys):
    monkeypatch.setenv("FAIRGRADE_PORTABLE", "1")
    real = attacks.probing_sandbox
    monkeypatch.setattr(attacks, "probing_sandbox", lambda: real(without=["watch"]))
    assert main(["doctor"]) == 1
    assert "disk: BROKEN\n  ALLOWED  write too much" in capsys.readouterr().out
