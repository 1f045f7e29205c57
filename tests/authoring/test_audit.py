import os
import re
import subprocess
import sys

import pytest
from courses import one_function, write_course

from grader.authoring.audit.mutation import plan_audit
from grader.cli.main import main
from grader.compile.course import load_key
from grader.compile.selection.mutants import mutants

REFERENCE = '''\
"""A docstring."""
PASS_MARK = 50

def passes(mark):
    return mark >= PASS_MARK

def passed(marks):
    return sum(passes(mark) for mark in marks)

def double(n):
    return n * 2

if __name__ == "__main__":
    print(double(4))
'''
MARKS = """\
points: 4
choose_one: part
functions:
  passes(mark):
    checks: [{cases: [%s]}]
  passed(marks):
    checks: [{call: "passed([10, 90, 95])"}]
"""
DOUBLE = "points: 4\nchoose_one: part\nfunctions:\n  double(n):\n    checks: [{each: {n: 1..4}}]\n"


def make_course(root, cases="passes(20), passes(80)", double=DOUBLE):
    files = {
        "specs/lab/assignment.yaml": "format: 1\nfile: lab.py\n",
        "specs/lab/marks.yaml": MARKS % cases,
        "specs/lab/double.yaml": double,
        "reference/lab.py": REFERENCE,
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def changes(source, **options):
    return [mutant.change for mutant in mutants("a.py", source, **options)]


def test_lists_each_survivor_with_its_line_and_change(tmp_path, capsys):
    assert main(["audit", str(make_course(tmp_path))]) == 0
    output = capsys.readouterr().out
    assert re.findall(r"lab\.py:(.*)", output) == [
        "2: `PASS_MARK = 50` became `PASS_MARK = 51`",
        "2: `PASS_MARK = 50` became `PASS_MARK = 49`",
        "5: `mark >= PASS_MARK` became `mark > PASS_MARK`",
    ]
    assert "Caught 8 of 11 mutants (72.7%)" in output


def test_checks_on_the_boundary_catch_them_all(tmp_path, capsys):
    course = make_course(tmp_path, "passes(49), passes(50)")
    assert main(["audit", str(course), "--only", "marks"]) == 0
    assert capsys.readouterr().out == "Caught 7 of 7 mutants (100%).\n"


def test_a_mutant_is_graded_only_where_it_is_used(tmp_path):
    plans = plan_audit(make_course(tmp_path)).plans
    graded = {t.mutant.line: {attempt.exercise for attempt in t.attempts} for t in plans}
    assert graded == {2: {"marks"}, 5: {"marks"}, 8: {"marks"}, 11: {"double"}}


def test_a_reference_that_loses_points_is_refused(tmp_path, capsys):
    course = make_course(tmp_path, double=DOUBLE.replace("{each", "{needs: [while], each"))
    assert main(["audit", str(course)]) == 2
    assert "reference" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("moment", ["in_parallel", "grade_submission"])
def test_ctrl_c_is_quiet_as_the_work_starts(tmp_path, moment):
    """The whole process group is interrupted, as by a terminal, just before the named call."""
    program = f"""
import itertools, os, signal, sys
from grader.authoring.audit import mutation
from grader.cli import audit, main

def interrupting(*arguments, real=mutation.{moment}, calls=itertools.count()):
    if next(calls) == 0:
        os.killpg(0, signal.SIGINT)
    return real(*arguments)

def run_audit(planned):
    mutation.{moment} = interrupting
    return mutation.run_audit(planned)

audit.run_audit = run_audit
sys.exit(main.main(["audit", sys.argv[1]]))
"""
    command = [sys.executable, "-c", program]
    ran = subprocess.run(
        [*command, make_course(tmp_path)], capture_output=True, text=True, start_new_session=True
    )
    assert (ran.returncode, ran.stderr) == (130, "")


def test_a_graded_class_is_searched_for_cases_that_catch_full_marks(tmp_path, capsys):
    exercise = one_function("{generate: {n: 1..60}, count: 3}")
    right = "def f(n): return n + n\ndef g(): return 1\n"
    files = {"specs/unit/two.yaml": one_function("g()", signature="g()")}
    course = write_course(tmp_path, exercise, right, files)
    used = {case.call for case in load_key(tmp_path).exercises[0].functions[0].checks[0].cases}
    missed = next(n for n in range(30, 60) if f"f({n})" not in used)
    subtle = right.replace("n + n", f"n + n + (n == {missed})")
    students = {"ada": right, "ben": subtle, "cy": subtle, "dee": right.replace("n + n", "0")}
    for name, source in students.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "work.py").write_text(source)
    out = str(tmp_path / "out")
    batch = ["batch", str(tmp_path / "class"), "-o", out, "--spec", str(course.specs), "--jobs=1"]
    assert main(batch) == 0
    grades = (tmp_path / "out" / "grades.csv").read_text()
    assert "ben,,graded,12,12" in grades
    capsys.readouterr()
    assert main(["audit", "--graded", out]) == 0
    said = capsys.readouterr().out
    assert "one: f fails for ben, cy\n" in said
    assert re.search(rf"We ran: +f\({missed}\)\s+Expected: +{2 * missed}\b", said)
    assert "for want of a `generate`: g()." in said
    assert "work of 3 students, and found a mistake for 2." in said
    assert (tmp_path / "out" / "grades.csv").read_text() == grades
    assert main(["audit", str(make_course(tmp_path / "other")), "--graded", out]) == 2
    assert "holds grades for unit" in capsys.readouterr().err


def test_a_search_that_catches_nobody_says_so(tmp_path, capsys):
    right = "def f(n): return n + n\n"
    course = write_course(tmp_path, one_function("{generate: {n: 1..60}, count: 3}"), right)
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ada.py").write_text(right)
    out = str(tmp_path / "out")
    assert main(["batch", str(tmp_path / "class"), "-o", out, "--spec", str(course.specs)]) == 0
    assert main(["audit", "--graded", out]) == 0
    assert "work of 1 student, and found no mistake." in capsys.readouterr().out


def test_a_folder_that_was_not_graded_is_refused_and_left_alone(tmp_path, capsys):
    assert main(["audit", "--graded", str(tmp_path)]) == 2
    assert "run `grader batch`" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("source", "change"),
    [
        ("a < b <= c", "`a < b <= c` became `a < b < c`"),
        ("a and b", "`a and b` became `a or b`"),
        ("a and b", "`a and b` became `b`"),
        ("not a", "`not a` became `a`"),
        ("a += b", "`a += b` became `a -= b`"),
        ("0 ** a", "`0 ** a` became `(-1) ** a`"),
        ("range(a, b)", "`range(a, b)` became `range(a, b - 1)`"),
        ("a[b:]", "`b:` became `b + 1:`"),
        ("a.lower()", "`a.lower()` became `a`"),
        ("max(a)", "`max(a)` became `min(a)`"),
        ("a == 'h'", "`a == 'h'` became `a == 'h?'`"),
        ("while True: pass", "`True` became `False`"),
        ("print(f'{a / b:.1%}')", "`a / b` became `a * b`"),
        ("def f(): return a, b", "`(a, b)` became `(b, a)`"),
        ("while a: break", "dropped `break`"),
    ],
)
def test_kinds_of_mistake(source, change):
    assert change in changes(source)


def test_wording_and_the_main_guard_are_left_alone():
    assert changes("def f(a: X[1]):\n    'Doc.'\n    print('Hi')") == ["dropped `print('Hi')`"]
    guarded = "if __name__ == '__main__':\n    run()"
    assert changes(guarded) == []
    assert "dropped `run()`" in changes(guarded, is_program=True)
