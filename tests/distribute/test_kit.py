import ast
import json
import os
import runpy
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest
import wine
from lab_course import FILES, OVERFITTED, SEED, SOLUTION, other_python, write_files

from grader.cli.main import main
from grader.compile.course import load_key
from grader.distribute import bundle_stub
from grader.distribute.public import KIT_SEED, public_checks

IMPORT = "from labtester import *\n"
WRONG = SOLUTION.replace("n * 2", "n * 4")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("course"), FILES)


@pytest.fixture(scope="module")
def pristine(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert main(["kit", "-o", str(folder), "--spec", str(course)]) == 0
    return folder


@pytest.fixture
def kit(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "Zo\u00eb's lab")


def python(folder, *words, executable=sys.executable, typed="", env=None):
    return subprocess.run(
        [executable, *words],
        cwd=folder,
        input=typed,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def test_holds_the_template_the_handout_and_two_modules(pristine):
    names = {path.name for path in pristine.iterdir()}
    assert names == {"lab.py", "handout.html", "labtester.py", "autotester_base.py"}


def test_holds_no_secret(pristine):
    checks = bundle_stub.unpack(runpy.run_path(pristine / "labtester.py")["_CHECKS"])
    engine = bundle_stub.unpack(runpy.run_path(pristine / "autotester_base.py")["_SOURCES"])
    assert all(name.startswith("grader.engine") for name in engine)
    everything = json.dumps(checks) + "".join(path.read_text() for path in pristine.glob("*.*"))
    for secret in ("777123", "1554246", "is_secret", str(SEED), "n * 2", '"large"'):
        assert secret not in everything
    assert checks["key"]["digest"] == ""
    even = checks["key"]["exercises"][0]["functions"][0]["checks"][1]
    judges = ast.parse(even["demands"]["judge"]["source"])
    assert [node.name for node in judges.body] == ["remainder", "is_even"]


def test_public_checks_share_the_hidden_ones_points(course):
    double = public_checks(load_key(course, KIT_SEED)).key.exercises[0].functions[0]
    assert [Fraction(check.points) for check in double.checks] == [2.5, 2.5]


def test_a_function_with_only_hidden_checks_is_named_as_unchecked(tmp_path):
    hidden = FILES["specs/lab/greet.yaml"].replace("name: greets", "hidden: true")
    course = write_files(tmp_path / "course", FILES | {"specs/lab/greet.yaml": hidden})
    assert main(["kit", "-o", str(tmp_path / "kit"), "--spec", str(course)]) == 0
    assert "Ada" not in (tmp_path / "kit" / "handout.html").read_text()
    ran = python(write_files(tmp_path / "kit", {"lab.py": SOLUTION}), "labtester.py")
    assert "14 / 13" in ran.stdout
    assert "not in this total: greet()." in " ".join(ran.stdout.split())


@pytest.mark.parametrize("version", ["3.10", "3.14"])
def test_runs_on_a_bare_python(kit, version):
    write_files(kit, {"lab.py": IMPORT + OVERFITTED})
    ran = python(kit.parent, "-S", kit / "labtester.py", executable=other_python(version))
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "16 / 15" in ran.stdout
    assert "1 hidden check" in ran.stdout
    assert "seed" not in ran.stdout


def test_an_old_python_is_told_so(kit):
    ran = python(kit, "labtester.py", executable=other_python("3.8"))
    assert (ran.returncode, ran.stderr) == (
        2,
        "The checks need Python 3.10 or newer. This is 3.8.\n",
    )


def test_a_wrong_helper_is_to_be_fixed_first(kit):
    ran = python(write_files(kit, {"lab.py": WRONG}), "labtester.py", "times")
    assert ran.returncode == 1
    assert "Fix double() first" in ran.stdout
    assert "greet" not in ran.stdout


@pytest.mark.parametrize(
    ("remove", "words", "complaint"),
    [
        ("", ["tmies"], "did you mean times?"),
        ("", ["--format"], "The IDs are: times, greet"),
        ("lab.py", [], "there is no lab.py in"),
        ("autotester_base.py", [], "autotester_base.py is missing"),
    ],
)
def test_bad_input_exits_2_with_the_cause(kit, remove, words, complaint):
    if remove:
        (kit / remove).unlink()
    ran = python(kit, "labtester.py", *words)
    assert ran.returncode == 2
    assert complaint in ran.stdout + ran.stderr
    assert "Traceback" not in ran.stderr


def test_an_engine_from_another_kit_is_refused(kit):
    base = kit / "autotester_base.py"
    base.write_text(base.read_text().replace('VERSION = "', 'VERSION = "0'))
    assert "belongs to another tester" in python(kit, "labtester.py").stderr


def test_the_import_adds_one_name_and_loads_nothing(kit):
    code = (
        "import os, sys\nbefore = set(sys.modules), sys.path[:], sys.meta_path[:]\n"
        f"{IMPORT}print([n for n in dir() if n[0] != '_'], set(sys.modules) - before[0],"
        " (sys.path, sys.meta_path) == before[1:])"
    )
    assert python(kit, "-c", code).stdout == "['before', 'os', 'sys', 'test'] {'labtester'} True\n"


@pytest.mark.parametrize("layout", [IMPORT + "{}", "{}" + IMPORT])
def test_a_students_own_test_survives(kit, layout):
    code = layout.format("def test(): print('mine')\n") + "test()"
    assert python(kit, "-c", code).stdout == "mine\n"


def test_the_shell_grades_the_saved_file_among_stray_modules(kit):
    strays = ["random", "json", "subprocess", "signal", "select", "grader", "fractions", "zlib"]
    write_files(kit, {f"{name}.py": "raise SystemExit('stray')" for name in strays})
    write_files(kit, {"lab.py": IMPORT + WRONG})
    typed = f"test('times')\n_ = open('lab.py', 'w').write({SOLUTION!r})\ntest(greet, 'times')\n"
    # -S, because the newest Pythons' own line editor would import the strays before the kit does.
    ran = python(kit, "-Si", "lab.py", typed=typed + "double(1)\n", env={"PYTHONPATH": str(kit)})
    first, second = ran.stdout.split("Lab <b>1</b>: ")[1:]
    assert "Fix this first: double" in first
    assert second.startswith("12 / 12")
    assert second.endswith("\n4\n")


def test_a_call_of_test_in_the_file_reports_once(kit):
    ran = python(write_files(kit, {"lab.py": IMPORT + SOLUTION + "test()\n"}), "lab.py")
    assert ran.stdout.count("16 / 15") == 1


def test_brings_the_students_modules_and_data_but_not_their_other_files(kit):
    code = SOLUTION.replace('"L"', "side.read('side.txt')") + "import side\n"
    files = {
        "side.py": "def read(name): return open(name).read()",
        "side.txt": "L",
        "film.mp4": "x" * 2**22,
    }
    ran = python(write_files(kit, files | {"lab.py": code}), "labtester.py", "left")
    assert ran.returncode == 0
    assert "film" not in ran.stdout


def test_works_on_windows_from_a_shell_without_a_console(kit):
    """As in IDLE: pythonw.exe, with a standard output that is no file."""
    write_files(kit, {"lab.py": IMPORT + WRONG, "random.py": "raise SystemExit('stray')"})
    shell = (
        "import io, sys; sys.stdin = sys.stderr = None; sys.stdout = io.StringIO()\n"
        f"{IMPORT}test('times'); open('shown.txt', 'w').write(sys.stdout.getvalue())"
    )
    start = (
        "import subprocess, sys; pythonw = sys.executable[:-4] + 'w.exe'\n"
        "subprocess.run([pythonw, '-c', sys.argv[1]], creationflags=subprocess.DETACHED_PROCESS)"
    )
    wine.run("-I", "-c", start, shell, cwd=kit)
    assert "Fix double() first" in (kit / "shown.txt").read_text()


def test_never_overwrites_work(course, kit, capsys):
    write_files(kit, {"lab.py": "# mine", "labtester.py": "# stale"})
    assert main(["kit", "-o", str(kit), "--spec", str(course)]) == 0
    assert (kit / "lab.py").read_text() == "# mine"
    assert "def test(" in (kit / "labtester.py").read_text()
    assert f"Kept {kit / 'lab.py'}" in capsys.readouterr().out


@pytest.mark.parametrize("place", [".", "reference", "specs/lab", "reference/lab.py"])
def test_is_not_written_into_the_course(course, place):
    assert main(["kit", "-o", str(course / place), "--spec", str(course)]) == 2
    assert not list(course.rglob("labtester.py"))


def test_the_handout_shows_real_sessions_and_keeps_text_as_text(pristine):
    page = (pristine / "handout.html").read_text()
    assert "<code>double</code>, then 2*a*b and &lt;script&gt;" in page
    assert "<script" not in page
    assert "Lab &lt;b&gt;1&lt;/b&gt;" in page
    assert "Name? <kbd>Ada</kbd>\nHello, Ada" in page
    assert '<b>quadruple(2)</b>\n<span class="result">8</span>' in page
    assert "15 points, plus 1 point of extra credit" in page


def test_the_compiled_engine_is_kept_and_may_be_damaged(kit):
    write_files(kit, {"lab.py": SOLUTION})

    def check():
        return python(kit, "labtester.py", env={"PYTHONDONTWRITEBYTECODE": ""}).stdout

    first = check()
    (kept,) = (kit / "__pycache__").iterdir()
    written = kept.stat().st_mtime_ns
    assert (check(), kept.stat().st_mtime_ns) == (first, written)
    kept.write_bytes(kept.read_bytes()[:1000])
    assert "Well done" in check() == first
