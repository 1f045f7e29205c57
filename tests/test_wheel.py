"""Every command, the API and the pytest plugin work from the built wheel, outside the checkout."""

import ast
import json
import re
import shutil
import subprocess
import sys
import urllib.request
import zipfile
from importlib.metadata import Distribution, packages_distributions

import pytest

from grader.cli.main import COMMANDS

COMES_WITH_PYDANTIC = ("pydantic_core", "typing_extensions")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def new_course(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    installed.run("grader", "new", "course", cwd=folder)
    return folder / "course"


@pytest.fixture
def course(new_course, tmp_path):
    return shutil.copytree(new_course, tmp_path / "course")


@pytest.fixture
def grader(installed, course):
    return lambda *words, **options: installed.run("grader", *words, cwd=course, **options)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_a_test_here(command):
    assert f"test_{command}" in globals(), f"add test_{command}, which runs it from the wheel"


def test_new(course):
    assert (course / "schemas" / "exercise.json").is_file()
    assert "def count_vowels(text):" in (course / "student_template" / "hw1.py").read_text()


def test_add(grader, course):
    grader("add", "area(w, h)")
    assert "area(w, h):" in (course / "specs" / "hw1" / "area.yaml").read_text()


def test_template(grader, course):
    shutil.rmtree(course / "student_template")
    grader("template")
    assert (course / "student_template" / "hw1.py").is_file()


def test_validate(grader):
    assert "no problems" in grader("validate")


def test_audit(grader):
    assert re.search(r"Caught [1-9]\d* of \d+ mutants", grader("audit"))


def test_check(grader):
    assert "5 / 5" in grader("check", "reference")
    assert "<html" in grader("check", "student_template", "--format=html", status=1)


def test_batch(grader, course):
    shutil.copytree(course / "reference", course / "class" / "ada")
    grader("batch", "class", "-o", "graded")
    assert "ada,,graded,5,5" in (course / "graded" / "grades.csv").read_text()
    assert "ada" in (course / "graded" / "index.html").read_text()


def test_review(grader, installed, course):
    shutil.copytree(course / "reference", course / "class" / "ada")
    grader("batch", "class", "-o", "graded")
    command = installed.command("grader", "review", "graded", "--no-browser", "--name", "TA")
    with subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True) as desk:
        try:
            address = desk.stdout.readline().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"count_vowels" in direct.open(f"{address}students/ada").read()
            assert b"data-key" in direct.open(f"{address}static/keys.js").read()
        finally:
            desk.kill()


def test_kit(grader, installed, course):
    grader("kit", "-o", "kit")
    shutil.copy(course / "reference" / "hw1.py", course / "kit")
    assert "5 / 5" in installed.run("python", "-S", "hw1tester.py", cwd=course / "kit")
    assert "count_vowels" in (course / "kit" / "handout.html").read_text()


def test_export(grader, course):
    grader("export", "gradescope", "-o", "autograder.zip")
    with zipfile.ZipFile(course / "autograder.zip") as archive:
        assert {"setup.sh", "run_autograder"} < set(archive.namelist())


def test_doctor(grader):
    assert "environment: in force" in grader("doctor")


def test_the_version_is_the_wheels(grader):
    assert re.fullmatch(r"fairgrade \d+\.\d+\.\d+\n", grader("--version"))


def test_the_api_grades_the_bundled_assignment(installed, tmp_path):
    reference = installed.site_packages / "grader" / "bundled" / "reference"
    script = (
        "import grader, json, sys;"
        "print(json.dumps([grader.__file__, grader.grade(sys.argv[1], only=['roll']).score]))"
    )
    file, score = json.loads(installed.run("python", "-c", script, reference, cwd=tmp_path))
    assert file == str(installed.site_packages / "grader" / "__init__.py")
    assert score == 6


def test_the_plugin_passes_the_reference_and_fails_the_template(installed, course):
    pytest_on = ["python", "-m", "pytest", "specs/hw1"]
    assert "2 passed" in installed.run(*pytest_on, "--submission=reference", cwd=course)
    said = installed.run(*pytest_on, "--submission=student_template", cwd=course, status=1)
    assert "2 failed" in said
    assert "count_vowels" in said
    assert "Error" not in said


def test_every_library_that_it_imports_is_a_dependency(installed):
    """The other tests cannot tell, since they borrow this environment's libraries."""
    wheel = Distribution.at(next(installed.site_packages.glob("fairgrade-*.dist-info")))
    declared = {
        re.match(r"[\w-]+", line)[0].lower()
        for line in wheel.requires
        if not re.search(r"extra == .(test|lint).", line)
    }
    assert {"pytest", "pytest-timeout"} <= declared
    imported = set()
    for path in (installed.site_packages / "grader").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    for module in imported - sys.stdlib_module_names - {"grader", *COMES_WITH_PYDANTIC}:
        assert {name.lower() for name in providers.get(module, [module])} & declared, module
