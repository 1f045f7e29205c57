"""What goes into a key, and when one is made again."""

import ast
import os
import subprocess
import sys

import pytest
from courses import one_function, write_course

from grader.compile.course import _grader_digest, load_key

ECHO = "def f(*values, **named): return 1"
GENERATED = one_function("generate: {n: {list: {text: abc}}}", "generate: {n: 'ours.py:sets'}")
SETS = """\
from hypothesis import strategies as st
def sets(): return st.sets(st.sampled_from(["ant", "bee", "cat", "dog"]))
"""


def cases(result):
    assert result.problems == []
    return [case for check in result.key.exercises[0].functions[0].checks for case in check.cases]


@pytest.mark.slow
def test_the_seed_alone_decides_the_cases(tmp_path, compiled):
    files = {"specs/unit/ours.py": SETS}
    calls = [case.call for case in cases(compiled(GENERATED, ECHO, files))]
    assert calls != [case.call for case in cases(compiled(GENERATED, ECHO, files, seed=8))]
    program = (
        "from grader.compile.course import load_key\n"
        "print([c.call for k in load_key().exercises[0].functions[0].checks for c in k.cases])"
    )
    settings = os.environ | {"PYTHONHASHSEED": "5"}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=settings)
    assert ast.literal_eval(printed.decode()) == calls


def test_generated_values_keep_their_constraints_and_run_from_small_to_large(compiled):
    check = (
        "{generate: {xs: {list: 1..9, size: 2..5, sorted: true, unique: true}, k: 0..9},"
        " where: k <= len(xs), count: 40}"
    )
    found = cases(compiled(one_function(check, signature="f(xs, k)"), ECHO))
    values = [ast.literal_eval(case.call[1:]) for case in found]
    assert len(values) == 40
    assert all(xs == sorted(set(xs)) and 2 <= len(xs) <= 5 and k <= len(xs) for xs, k in values)
    sizes = [len(xs) + sum(xs) + k for xs, k in values]
    assert sizes == sorted(sizes)


def test_values_are_written_into_a_call_that_a_student_can_type(compiled):
    exercise = one_function(
        "each: {dice: [[1, 2]], c: [-3]}",
        "{each: {c: [-3]}, call: 'f(c ** 2, c)'}",
        "{each: {xs: [[1]]}, call: 'f(xs); xs'}",
        "{each: {c: [2]}, call: '[f(c) for c in range(c)]'}",
        signature="f(dice, b=0, *, c=1)",
    )
    assert [(case.setup, case.call) for case in cases(compiled(exercise, ECHO))] == [
        ("", "f([1, 2], c=-3)"),
        ("", "f((-3) ** 2, -3)"),
        ("xs = [1]\nf(xs)", "xs"),
        ("c = 2", "[f(c) for c in range(c)]"),
    ]


def test_values_fill_answers_and_files(compiled):
    check = (
        "{each: {xs: [[[1, 2], [3, 4]]], ys: [[no, 007]]}, input: ['{ys}', 'and {ys}', \"a\\nb\"],"
        " files: {data.txt: '{xs} {other}'}}"
    )
    reference = "def f(): return [input() for _ in range(5)]"
    (case,) = cases(compiled(one_function(check, signature="f()"), reference))
    assert case.answers == ("no", "007", "and no 007", "a", "b")
    assert case.options["files"] == {"data.txt": "1 2\n3 4 {other}"}


def test_a_key_is_made_again_only_when_what_made_it_changes(tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("FAIRGRADE_CACHE", str(cache))
    course = write_course(tmp_path / "course", one_function("f(1)"), "def f(n): return 1")

    def expected():
        (case,) = load_key(course.root).exercises[0].functions[0].checks[0].cases
        return case.result

    assert expected() == 1
    (stored,) = cache.glob("*.json")
    stored.write_text(stored.read_text().replace('"result":1', '"result":99'))
    assert expected() == 99  # so it was read from the cache
    stored.write_text("{damaged")
    assert expected() == 1
    (course.reference / "work.py").write_text("def f(n): return n + 1")
    assert expected() == 2
    (course.specs / "one.yaml").write_text(one_function("f(5)"))
    assert expected() == 6
    assert load_key(course.root, seed=3).seed == 3


def test_a_range_is_covered_wherever_it_starts(compiled):
    ours = "from hypothesis import strategies as st\ndef far(): return st.integers(-102, -100)"
    check = "{generate: {a: 'ours.py:far', b: [1], c: [1], d: 100..101, e: [1]}}"
    exercise = one_function(check, signature="f(a, b, c, d, e)")
    calls = {case.call for case in cases(compiled(exercise, ECHO, {"specs/unit/ours.py": ours}))}
    assert calls == {f"f({a}, 1, 1, {d}, 1)" for a in (-102, -101, -100) for d in (100, 101)}


def test_the_graders_digest_follows_its_contents_and_not_its_dates(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.compile.course.PACKAGE", tmp_path)
    source = tmp_path / "engine" / "part.py"
    source.parent.mkdir()
    digests = []
    for second, text in enumerate(["a = 1", "a = 2", "a = 1"]):
        source.write_text(text)
        os.utime(source, (second, second))
        digests.append(_grader_digest())
    assert digests[0] == digests[2] == _grader_digest() != digests[1]
