"""The handout's examples are ones that a teacher would write on the board."""

import ast

import pytest
from courses import one_function, write_course

from grader.compile.course import load_key
from grader.distribute.examples import worked_examples
from grader.intake.reading import read_path


@pytest.fixture
def examples(tmp_path, shared_sandbox):
    def make(reference, *checks, signature="f(n)"):
        course = write_course(tmp_path, one_function(*checks, signature=signature), reference)
        found = worked_examples(load_key(tmp_path), read_path(course.reference), shared_sandbox)
        return [(*example.code, example.result) for example in next(iter(found.values()))]

    return make


def test_scaffolding_is_left_out(examples):
    checks = ["sorted(f(2))", "isinstance(f(3), list)", "call: '[len(f(k)) for k in (1, 2)]'"]
    found = examples("def f(n): return [n, 0]", *checks)
    assert found == [("f(2)", "[2, 0]"), ("f(3)", "[3, 0]")]


def test_an_argument_may_be_built_by_a_library(examples):
    reference = "from fractions import Fraction\ndef f(n): return float(n)"
    assert examples(reference, "f(Fraction(1, 2))") == [("f(Fraction(1, 2))", "0.5")]


def test_a_class_is_shown_only_in_ordinary_use(examples):
    reference = "class Box:\n    def size(self): return 3"
    checks = ["hasattr(Box(), 'size')", "Box.__name__", "Box().size()"]
    assert examples(reference, *checks, signature="class Box") == [("Box().size()", "3")]


def test_written_cases_come_first_but_not_an_error(examples):
    checks = ["{call: f(0), raises: ZeroDivisionError}", "{generate: {n: 1..999}, cases: [f(250)]}"]
    found = examples("def f(n): return 1000 // n", *checks)
    assert [call for call, _ in found[:2]] == ["f(250)", "f(0)"]


def test_generated_examples_are_simple(examples):
    found = examples("def f(n): return sum(n)", "generate: {n: {list: -99..99, size: 0..12}}")
    numbers = ast.literal_eval(found[0][0][1:])
    assert 2 <= len(numbers) <= 5
    assert min(numbers) >= 0


def test_a_change_to_an_argument_is_shown(examples):
    found = examples("def f(n): n.sort()", "{call: 'f([2, 1])', arguments: changed}")
    assert found == [("data = [2, 1]", "f(data)", "data", "[1, 2]")]
