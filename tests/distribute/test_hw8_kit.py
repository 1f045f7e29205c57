"""Homework 8's own kit, on a sample of the labelled submissions."""

import runpy
import subprocess
from pathlib import Path

import pytest
from lab_course import other_python, write_files
from submissions import FIXTURES, files_of

from grader.cli.main import main
from grader.distribute import bundle_stub
from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission
from grader.engine.model.plain import from_plain
from grader.engine.selfcheck import PublicChecks

REPOSITORY = Path(__file__).resolve().parents[2]

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert main(["kit", "-o", str(folder), "--spec", str(REPOSITORY)]) == 0
    return folder


@pytest.fixture(scope="module")
def key(kit):
    plain = bundle_stub.unpack(runpy.run_path(kit / "hw8tester.py")["_CHECKS"])
    return from_plain(PublicChecks, plain).key


def test_the_reference_earns_everything_on_a_bare_python(kit, tmp_path):
    files = [*kit.glob("*.py"), *(REPOSITORY / "reference").glob("*.py")]
    write_files(tmp_path, {path.name: path.read_bytes() for path in files})
    command = [other_python("3.10"), "-S", "hw8tester.py"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout.startswith("Homework 8: 115 / 100")
    assert ran.returncode == 0


def test_the_handout_shows_every_function_at_work(kit, key):
    page = (kit / "handout.html").read_text()
    for exercise in key.exercises:
        section = page.split(f'id="{exercise.id}"')[1].split("</section>")[0]
        assert all(f"<b>{function.name}(" in section for function in exercise.functions)


@pytest.mark.parametrize(
    "fixture", [f for f in FIXTURES if f.kind == "wrong"][::16], ids=lambda fixture: fixture.name
)
def test_the_public_checks_alone_catch_a_wrong_submission(key, shared_sandbox, fixture):
    only = {name.partition(".")[0] for name in fixture.loses}
    report = grade_submission(key, Submission(files_of(fixture)), shared_sandbox, only)
    failed = {
        f"{exercise.id}.{check.function}"
        for exercise in report.exercises
        for check in exercise.checks
        if check.status in ("failed", "not_attempted")
    }
    assert failed >= fixture.loses
