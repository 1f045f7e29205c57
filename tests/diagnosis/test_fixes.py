"""Fixes are proved, apply with `patch`, and tell students no more than they may know."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from lab_course import write_files

import grader
from grader.cli.main import main
from grader.engine.diagnosis.patches import Patcher
from grader.engine.text.report import report_text
from grader.render.html import report_page
from grader.render.json import report_json

REPOSITORY = Path(__file__).resolve().parents[2]
needs_patch = pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
TWO_WRONG = """\
def total(xs):
    t = 0  # caf\u00e9
    for x in xs:
        t += x
        return t
def average(xs):
    return total(xs) // len(xs)"""
# Only the hidden check has an empty list.
MISSES_EMPTY = """\
def total(xs):
    t = xs[0]
    for x in xs[1:]:
        t -= x
    return t
"""


def mistakes(report):
    notes = (note for e in report.exercises for c in e.checks for note in c.mistakes)
    return [(note.location.line, note.message) for note in notes]


def patched(folder, name, data, diffs):
    write_files(folder, {name: data})
    for diff in diffs:
        subprocess.run(["patch", "--fuzz=0", "-s"], input=diff.encode(), cwd=folder, check=True)
    return (folder / name).read_bytes()


@pytest.fixture(scope="module")
def two_wrong(explain):
    return explain(TWO_WRONG.replace("\n", "\r\n"))


@needs_patch
def test_fixes_apply_one_after_another_and_hold(two_wrong, sums_course, tmp_path):
    assert [(fix.function, fix.lines) for fix in two_wrong.fixes] == [
        ("total", (5,)),
        ("average", (7,)),
    ]
    data = TWO_WRONG.replace("\n", "\r\n").encode()
    mended = patched(tmp_path, "lab.py", data, [fix.diff for fix in two_wrong.fixes])
    assert mended == data.replace(b"        return t", b"    return t").replace(b"//", b"/")
    assert grader.grade(tmp_path, spec=sums_course, only="sums", seed=7).score == 10


@needs_patch
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("last", ["", "\n"])
def test_a_diff_fits_the_file_as_it_was_saved(ending, encoding, last, tmp_path):
    old = f"a = 1\nb = 2\n\nc = 3  # caf\u00e9\n\nd = 4\ne = 5{last}"
    steps = [f"import math\n{old}", f"import math\n{old}".replace("e = 5", "e = 6\nf = 7")]
    data, wanted = (text.replace("\n", ending).encode(encoding) for text in (old, steps[-1]))
    patcher = Patcher("my lab.py", data, old)
    diffs = [patcher.diff(text) for text in steps]
    if (ending, encoding) == ("\r", "cp1252"):  # to `patch` it is one line, which is not UTF-8
        assert diffs == ["", ""]
    else:
        assert patched(tmp_path, "my lab.py", data, diffs) == wanted


def test_students_get_the_place_and_kind_and_staff_the_change(two_wrong):
    for_student = two_wrong.for_students()
    assert [line for line, _ in mistakes(for_student)] == [5, 7]
    assert "This `return` is inside the loop" in report_text(for_student)
    assert json.loads(report_json(for_student))["fixes"] == []
    assert "+    return total(xs) / len(xs)" in report_text(two_wrong)
    assert "<ins>+    return total(xs) / len(xs)</ins>" in report_page(two_wrong)


@pytest.mark.parametrize(("choice", "told", "shown"), [("none", 0, 0), ("fix", 1, 1)])
def test_the_instructor_chooses_what_students_get(explain, sums_key, choice, told, shown):
    report = explain("def big(xs):\n    return min(xs)\n", replace(sums_key, diagnosis=choice))
    for_student = report.for_students()
    assert (len(report.fixes), len(mistakes(for_student)), len(for_student.fixes)) == (
        1,
        told,
        shown,
    )


def test_what_only_a_hidden_check_shows_is_not_told(explain, sums_key):
    report = explain(MISSES_EMPTY, replace(sums_key, diagnosis="fix"))
    assert report.fixes[0].kinds == ("the empty case", "the wrong operator")
    assert [line for line, _ in mistakes(report.for_students())] == [4]
    assert "is empty" not in report_json(report.for_students())
    assert report.for_students().fixes == ()


def test_an_edit_that_fits_only_the_listed_cases_is_no_fix(explain):
    fitted = "return {2: 1.5, 4: 7.0}.get(len(xs), 0)"  # 6.0 would pass both checks
    report = explain(f"def total(xs):\n    return sum(xs)\ndef average(xs):\n    {fitted}\n")
    assert (report.fixes, mistakes(report)) == ((), [])


def test_a_fix_may_not_break_a_function_that_shares_the_helper(explain):
    source = """\
def top(xs):
    return max(xs) + 1
def big(xs):
    return top(xs)
def total(xs):
    return sum(xs) + top([-1])
"""
    [fix] = explain(source).fixes
    assert fix.lines == (4,)


def test_candidates_that_swallow_the_stop_or_double_a_list_are_survived(explain):
    source = """\
def big(xs):
    seen = [1]
    while len(seen) < 2:
        try:
            seen = seen + seen
        except:
            pass
    return min(xs)
"""
    assert [fix.lines for fix in explain(source).fixes] == [(8,)]


def test_the_kit_names_the_line(sums_course, tmp_path):
    assert main(["kit", "-o", str(tmp_path), "--spec", str(sums_course)]) == 0
    write_files(tmp_path, {"lab.py": TWO_WRONG})
    ran = subprocess.run([sys.executable, "-S", "labtester.py"], cwd=tmp_path, capture_output=True)
    said = " ".join(ran.stdout.decode().split())
    assert "line 5 return t This `return` is inside the loop" in said
    assert "kind of division" in said
    assert "A fix" not in said


def test_a_batch_searches_unless_told_not_to(sums_course, tmp_path):
    write_files(tmp_path, {"class/ada/lab.py": "def big(xs):\n    return min(xs)\n"})
    words = [
        "batch",
        str(tmp_path / "class"),
        "-o",
        str(tmp_path / "out"),
        "--spec",
        str(sums_course),
    ]
    found = []
    for flags in (["--no-fixes"], []):
        assert main([*words, "--jobs", "1", *flags]) == 0
        [report] = (tmp_path / "out" / "staff").glob("ada*.json")
        found.append(len(json.loads(report.read_bytes())["fixes"]))
    assert found == [0, 1]


def test_correct_work_imports_none_of_it(sums_course, sums_key):
    code = (
        "import grader, sys; report = grader.grade(sys.argv[1] + '/reference', spec=sys.argv[1]);"
        "print(report.score, [m for m in sys.modules if '.diagnos' in m or '.guest.search' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code, sums_course]).split() == [
        b"20",
        b"[]",
    ]


@needs_patch
@pytest.mark.slow
def test_a_sample_of_the_corpus_is_mended_and_every_fix_holds():
    exercise = REPOSITORY / "tests" / "fixtures" / "corpus" / "second-largest.yaml"
    command = [sys.executable, REPOSITORY / "benchmarks" / "diagnosis.py", exercise, "-k", "starts"]
    said = subprocess.check_output(command, text=True)
    assert "functions mended: 2\nfixes that do not apply or hold: 0\n" in said


@pytest.mark.slow
def test_a_needless_edit_inside_moved_lines_is_not_advised():
    exercise = REPOSITORY / "tests" / "fixtures" / "corpus" / "harder" / "dot-product.yaml"
    command = [sys.executable, REPOSITORY / "benchmarks" / "diagnosis.py", exercise, "-v"]
    said = subprocess.check_output([*command, "-k", "zero-total"], text=True)
    assert "1 of 1 mended" in said
    assert "off by one" not in said
