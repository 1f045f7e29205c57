"""Corners of the spec language, each taken through to a verdict."""

import pytest
from courses import ASSIGNMENT, one_function

from grader.engine.demands.same_value import same


def statuses(checks):
    return [check.status for check in checks]


def test_none_is_compared_only_where_the_function_otherwise_returns_something(compiled, graded):
    finding = compiled(one_function("f(0)", "f(1)"), "def f(n): return n or None")
    assert statuses(graded(finding, "def f(n): return n")) == ["failed", "passed"]
    checks = ("{call: 'f([])', arguments: changed}", "'xs = []; f(xs); xs'")
    changing = compiled(one_function(*checks), "def f(n): n.append(1)")
    assert statuses(graded(changing, "def f(n): n += [1]; return n")) == ["passed", "passed"]


def test_more_decimals_than_the_reference_shows_are_right_in_a_lone_case(compiled, graded):
    key = compiled(one_function("{call: f(3), shows: numbers}"), "def f(n): print(f'{1 / n:.2f}')")
    assert statuses(graded(key, "def f(n): print('It is', 1 / n)")) == ["passed"]
    assert statuses(graded(key, "def f(n): print(0.34)")) == ["failed"]


def test_a_check_with_a_rule_still_runs_what_else_it_asks_for(compiled, graded):
    exercise = one_function("{needs: for, shows: exactly}", signature="f()")
    key = compiled(exercise, "def f():\n for n in 'ab': print(n)")
    assert statuses(graded(key, "def f():\n for n in 'ba': print(n)")) == ["failed"]


def test_a_case_never_sees_the_files_of_the_last(compiled, graded):
    reference = """\
import os
def f(n):
    with open("log.txt", "a") as log:
        log.write("more")
    return os.path.exists("data.txt")
"""
    cases = "[{call: f(1), files: {data.txt: x}, returns: true}, {call: f(2), returns: false}]"
    files = {
        "specs/unit/assignment.yaml": ASSIGNMENT + "provided: log.txt",
        "specs/unit/log.txt": "start\n",
    }
    key = compiled(one_function(f"{{cases: {cases}, writes: log.txt}}"), reference, files)
    assert statuses(graded(key, reference)) == ["passed"]
    assert statuses(graded(key, reference.replace('"a"', '"w"'))) == ["failed"]


def test_a_program_may_share_its_file_with_functions(compiled, graded):
    program = one_function("{input: [4], shows: numbers}", signature="work.py")
    reference = "def f(n): return 2 * n\nif __name__ == '__main__': print(f(int(input())))"
    key = compiled(one_function("f(1)"), reference, {"specs/unit/two.yaml": program})
    assert statuses(graded(key, reference)) == ["passed", "passed"]
    assert statuses(graded(key, reference.replace("2 *", "3 *"))) == ["failed", "passed"]


def test_a_judge_that_breaks_leaves_the_points_to_a_person(compiled, graded):
    judge = {"specs/unit/ours.py": "def judge(run): return run.files['a'] == 'x' * len(run.result)"}
    exercise = one_function("{call: f(1), judge: ours.py:judge, writes: a}")
    key = compiled(exercise, "def f(n): open('a', 'w').write('x'); return 'y'", judge)
    verdicts = [
        graded(key, f"def f(n): {body}")[0].status
        for body in (
            "open('a', 'w').write('xx'); return 'yy'",
            "open('a', 'w').write('xx'); return 'y'",
            "return 'y'",
            "open('a', 'w').write('x')",
            "open('a', 'w').write('x'); return 1",
        )
    ]
    assert verdicts == ["passed", "failed", "failed", "failed", "needs_review"]


def test_doubt_about_a_run_with_correct_helpers_is_left_to_a_person(compiled, graded):
    files = {
        "specs/unit/two.yaml": one_function("g(1)", signature="g(n)"),
        "specs/unit/ours.py": "def judge(run): return len(run.result) == 1",
    }
    helper = "def g(n): return n\n"
    reference = helper + "def f(n): return [g(n)]"
    key = compiled(one_function("{call: f(1), judge: ours.py:judge}"), reference, files)
    checks = graded(key, "def g(n): return 'wrong'\ndef f(n): return g(n)")
    assert statuses(checks) == ["needs_review", "failed"]


FLIPS = "import random\ndef f():\n n = 1\n while {}: n += 1\n return n"
TAILS = ("random.random() > 0.5", "random.choice('HT') == 'T'", "random.choice('TH') == 'T'")


@pytest.mark.parametrize("reference", TAILS[:2])
def test_a_coin_of_words_is_steered_without_a_probe(compiled, graded, reference):
    check = "{cases: [{chances: [yes]}, {chances: [no, no, yes], returns: 3}]}"
    key = compiled(one_function(check, signature="f()"), FLIPS.format(reference))
    for tails in TAILS:
        assert statuses(graded(key, FLIPS.format(tails))) == ["passed"]
        assert statuses(graded(key, FLIPS.format(tails) + " + 1")) == ["failed"]
    unusual = FLIPS.format("random.choice(['H', 'T', 'T', 'H']) == 'T'")
    assert statuses(graded(key, unusual)) == ["passed"]


def test_a_public_check_does_not_borrow_the_evidence_of_a_hidden_sample(compiled, graded):
    checks = ("{call: 'f(), f(), f(), f()', dice: [6, 6, 6, 6]}", "{sample: 3000, hidden: true}")
    reference = "import random\ndef f(): return random.randint(1, 6)"
    key = compiled(one_function(*checks, signature="f()"), reference)
    public, hidden = graded(key, reference.replace("(1, 6)", "(1, 2) + random.randint(0, 2)"))
    assert (public.status, hidden.status) == ("failed", "failed")
    assert hidden.evidence.distribution
    assert not public.evidence.distribution
    assert "hidden check" in public.message


@pytest.mark.parametrize(
    ("word", "code", "used"),
    [
        ("max", "def f(n):\n max = n\n return max", False),
        ("max", "def f(n): return max(n)\ndef max(n): return n", False),
        ("max", "class A:\n def __init__(s): s.max = 1\ndef f(n): return A().max", False),
        ("max", "def f(n): return n\ndef other(n): return max(n)", False),
        ("max", "def f(n): return list(map(max, n))", True),
        ("max", "best = max\ndef f(n): return best(n)", True),
        ("max", "from mine import g\ndef f(n): return g(n)", True),
        ("max", "import mine\ndef f(n): return mine.g(n)", True),
        ("list", "def f(n: list) -> list: return n", False),
        ("sort", "def sort(n): n.sort()\ndef f(n): sort(n)", True),
        ("math", "from math import *\ndef f(n): return sqrt(n)", True),
        ("math.sqrt", "import math as m\ndef f(n): return m.sqrt(n)", True),
        ("import", "import math\ndef f(n): return n", False),
        ("recursion", "def f(n): return n.f()", False),
        ("recursion", "def f(n): return g(n)\ndef g(n): return f(n)", True),
        ("recursion", "f = lambda n: n and f(n - 1)", True),
        ("recursion", "class A:\n def go(self): self.go()\ndef f(n): A().go()", True),
        ("recursion", "class A:\n def go(self): return A()\ndef f(n): A().go()", False),
        ("loop", "def f(n): return [x for x in n]", True),
        ("for", "def f(n): return [x for x in n]", False),
        ("slice", "def f(n): return n[::-1]", True),
    ],
)
def test_a_rule_on_the_source_follows_pythons_scopes(compiled, graded, word, code, used):
    key = compiled(one_function(f"forbids: {word}"), "def f(n): return 1")
    (check,) = graded(key, code, {"mine.py": "def g(n): return max(n)"})
    assert check.status == ("failed" if used else "passed")


@pytest.mark.parametrize(
    ("expected", "actual", "alike"),
    [
        ([1, 1, 2], [2, 1, 2], False),
        ([1, True], [True, 1.0], True),
        ([[1, 2], [3, 4]], [[3, 4], [2, 1]], False),
        ([{"a": 2, "b": 1}, {"a": 1, "b": 2}], [{"b": 1, "a": 2}, {"b": 2, "a": 1}], True),
        ([(1.0, "b"), (1.0, "a")], [(0.999, "b"), (1.001, "a")], True),
        ([(10.0, "a"), (9.0, "b")], [(9.001, "b"), (9.999, "a")], True),
        ([1.0, 2.0], [2.0, 1.02], False),
    ],
)
def test_any_order_goes_with_a_tolerance(expected, actual, alike):
    assert same(expected, actual, tolerance=0.01, any_order=True) is alike


@pytest.mark.parametrize("ending", ["", "raise SystemExit"])
def test_a_file_that_a_program_leaves_open_is_written_as_python_would(compiled, graded, ending):
    exercise = one_function("writes: out.txt", signature="work.py")
    key = compiled(exercise, "with open('out.txt', 'w') as out: out.write('hi')")
    code = f"def say(): out.write('hi')\nout = open('out.txt', 'w')\nsay()\n{ending}"
    assert statuses(graded(key, code)) == ["passed"]
