"""The smallest case, the classic mistakes, and messages that must not mislead."""

import re
from pathlib import Path

import pytest
from lab_course import write_files

import grader
from grader.engine.diagnosis.kinds import KINDS
from grader.engine.guest import search
from grader.engine.text.report import report_text


def failed(report):
    return [c for e in report.exercises for c in e.checks if c.status == "failed"]


def words(report):
    return " ".join(report_text(report.for_students()).split())


def test_the_smallest_failing_case_is_shown(explain):
    [check] = failed(explain("def big(xs):\n    return max(xs[1:])\n", fixes=False))
    assert (check.name, check.evidence.call) == ("generated cases", "big([2, 1, 1])")
    assert check.message == "big() returned 1 instead of 2."


def test_hypothesis_shrinks_a_failure_that_no_small_case_shows(sums_course, tmp_path):
    write_files(tmp_path, {"lab.py": "def big(xs):\n    return max(xs) if len(xs) < 7 else 0\n"})
    [check] = failed(grader.grade(tmp_path, spec=sums_course, only="big"))
    assert check.evidence.call == "big([1, 1, 1, 1, 1, 1, 1])"


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("for x in xs:\n  b = x\n  return b", 4, "inside the loop"),
        ("xs = xs.sort()\n return xs[-1]", 2, "gives back None"),
        ("xs.sort\n return xs[-1]", 2, "never called"),
        ("print(max(xs))", 2, "prints the answer"),
        ("max = max(xs)\n return max", 2, "Python's own max()"),
        ("return math.floor(max(xs))", 2, "`import math`"),
        ("for x in xs:\n  if x < max(xs):\n   xs.remove(x)\n return xs[0]", 2, "loses its place"),
    ],
)
def test_a_classic_mistake_is_named_without_a_search(explain, body, line, said):
    report = explain(f"def big(xs):\n {body}\n", fixes=False)
    [mistake] = failed(report)[0].mistakes
    assert (mistake.location.line, report.fixes) == (line, ())
    assert said in mistake.message


def test_half_a_comparison_is_named_where_no_fix_can_be_proved(explain):
    source = (
        'def agrees():\n    if input() == "y" or "yes":\n        return True\n    return False\n'
    )
    report = explain(source)
    assert '"yes" stands alone here' in words(report)
    assert report.fixes == ()


@pytest.mark.parametrize(
    "body",
    [
        "print(max(xs))\n return min(xs)",  # a print for finding bugs
        "max = 0\n return max",  # the built-in is not needed
        "for x in xs:\n  if x < 5:\n   continue\n  return x\n return 0",
        "if len(xs) > 99:\n  xs = xs.sort()\n return min(xs)",  # never reached
    ],
)
def test_a_classic_is_not_named_when_it_is_not_the_cause(explain, body):
    assert failed(explain(f"def big(xs):\n {body}\n", fixes=False))[0].mistakes == ()


def test_a_syntax_error_is_said_once_with_its_likely_cause(explain):
    said = words(explain("def big(xs):\n    if len(xs) = 0:\n        return 0\n", fixes=False))
    assert said.count("Python cannot read this line") == 1
    assert "To compare two things, write `==`" in said


def test_a_crash_in_a_helper_is_the_helpers(explain):
    report = explain(
        "def top(xs):\n    return xs[9]\ndef big(xs):\n    return top(xs)\n", fixes=False
    )
    assert failed(report)[0].message.startswith("big() uses top(), which crashed with IndexError")


def test_a_follow_through_note_agrees_with_the_score(explain):
    source = "def total(xs):\n    return 0\ndef average(xs):\n    return total(xs) / 2\n"
    said = words(explain(source, fixes=False))
    assert "fail only because of total() keep their points" in said
    assert "no points are lost" not in said


def test_a_check_worth_nothing_does_not_head_the_report(tmp_path):
    spec = (
        "points: 2\nfunctions:\n  f(n):\n    checks: [{name: free, call: f(0), points: 0}, f(1)]\n"
    )
    files = {
        "specs/lab/assignment.yaml": "format: 1\nfile: lab.py\n",
        "specs/lab/f.yaml": spec,
        "specs/lab/g.yaml": "points: 1\nfile: other.py\nfunctions:\n  g():\n    checks: [g()]\n",
        "reference/lab.py": "def f(n):\n    return n\n",
        "reference/other.py": "def g():\n    return 1\n",
        "work/lab.py": "def f(n):\n    return 5 // n\n",
        "part/other.py": "def g():\n    return 1\n",
    }
    write_files(tmp_path, files)
    said = words(grader.grade(tmp_path / "work", spec=tmp_path, fixes=False))
    assert said.index("Check: f(1)") < said.index("Check: free")
    assert "lab.py was not handed in" in words(grader.grade(tmp_path / "part", spec=tmp_path))
    assert "not handed in" not in words(grader.grade(tmp_path / "part", spec=tmp_path, only="g"))


def test_every_kind_that_a_rule_names_has_its_words():
    rules = "".join(p.read_text("utf-8") for p in Path(search.__file__).parent.glob("rules/*.py"))
    named = re.findall(r'(?:\bEdit\(|\.put\(|\.put_loose\(|\bcall\(|\bkind = )\s*"([^"]+)"', rules)
    assert len(named) > 50
    assert set(named) <= KINDS.keys()
    assert [kind for kind in KINDS if f'"{kind}"' not in rules] == []
