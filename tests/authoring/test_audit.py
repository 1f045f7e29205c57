import re

import pytest

from grader.authoring.audit.mutation import plan_audit
from grader.cli.main import main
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
    trials = plan_audit(make_course(tmp_path)).trials
    graded = {t.mutant.line: {attempt.exercise for attempt in t.attempts} for t in trials}
    assert graded == {2: {"marks"}, 5: {"marks"}, 8: {"marks"}, 11: {"double"}}


def test_a_reference_that_loses_points_is_refused(tmp_path, capsys):
    course = make_course(tmp_path, double=DOUBLE.replace("{each", "{needs: [while], each"))
    assert main(["audit", str(course)]) == 2
    assert "reference" in capsys.readouterr().err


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
