"""Short specs with no `count` catch the mistakes that even draws miss."""

import pytest
from courses import one_function

from grader.compile.selection.choosing import best_first

POSITION = """\
def f(x, xs):
    for i, item in enumerate(xs):
        if x <= item:
            return i
    return len(xs)
"""
MISTAKES = {
    "equal to the last": (
        "f(x, xs)",
        "{x: -999..999, xs: {list: -999..999, sorted: true}}",
        POSITION,
        POSITION.replace("    for", "    if xs[1:] and x == xs[-1]: return len(xs)\n    for"),
    ),
    "a tie for the greatest": (
        "f(xs)",
        "{xs: {list: 1..100000, size: 2..9}}",
        "def f(xs): return sorted(xs)[-2]",
        "def f(xs): return max([x for x in xs if x < max(xs)] or xs)",
    ),
    "on a boundary": (
        "f(n)",
        "{n: 0..1000000}",
        "def f(n): return 'high' if n >= 43217 else 'low'",
        "def f(n): return 'high' if n > 43217 else 'low'",
    ),
    "a rare branch": (
        "f(n)",
        "{n: 1..99999}",
        "def f(n): return n % 4 == 0 and (n % 100 != 0 or n % 400 == 0)",
        "def f(n): return n % 4 == 0 and n % 100 != 0",
    ),
    "a float's boundary": (
        "f(n)",
        "{n: 10.0..47.0}",
        "def f(n): return n < 18.5",
        "def f(n): return n <= 18.5",
    ),
}


def cases(result):
    assert result.problems == []
    return result.key.exercises[0].functions[0].checks[0].cases


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_rare_mistake_is_caught(compiled, graded, mistake):
    signature, values, reference, wrong = MISTAKES[mistake]
    result = compiled(one_function(f"generate: {values}", signature=signature), reference)
    assert [check.status for check in graded(result, wrong)] == ["failed"]
    assert [check.status for check in graded(result, reference)] == ["passed"]


def test_a_program_is_tried_on_the_answer_that_a_mutant_needs(compiled):
    exercise = one_function("{generate: {n: 0..9999}, input: '{n}', count: 8}", signature="work.py")
    found = cases(compiled(exercise, "print(1 if int(input()) > 4321 else 0)"))
    assert len(found) == 8
    assert {("4321",), ("4322",)} <= {case.answers for case in found}


@pytest.mark.parametrize(
    ("values", "reference", "count"),
    [
        ("1..999", "def f(n): return n", 200),
        ("1..999", "def f(n): return n / 7", 50),  # a student may round the other way
        ("100000..999999", "def f(n): return n", 20),  # a student may count up to n
        ("2000..3000", "def f(n): return sum(i for i in range(n))", 20),
    ],
)
def test_only_cheap_cases_are_added(compiled, values, reference, count):
    assert len(cases(compiled(one_function(f"generate: {{n: {values}}}"), reference))) == count


def test_generated_dice_are_not_added_to(compiled):
    reference = "import random\ndef f(): return [random.randint(1, 6) for _ in range(5)]"
    exercise = one_function("generate: {dice: {list: 1..6}}", signature="f()")
    assert 10 < len(cases(compiled(exercise, reference))) <= 20


def test_mutants_that_never_end_do_not_hold_it_up(compiled):
    reference = (
        "def f(n):\n    k = 0\n    while n > 0:\n        n //= 10\n        k += 1\n    return k"
    )
    found = cases(compiled(one_function("generate: {n: 0..9999}"), reference))
    assert {case.result for case in found} == {0, 1, 2, 3, 4}


def test_the_reference_runs_only_in_the_sandbox(compiled, tmp_path):
    mark = tmp_path / "mark"
    reference = (
        f"def f(n):\n    try: open({str(mark)!r}, 'w').close()\n    except OSError: return n + 1"
    )
    assert cases(compiled(one_function("generate: {n: 1..99}"), reference))[0].result == 2
    assert not mark.exists()


def test_what_is_new_comes_before_more_of_the_same():
    both, first, third = {"a": 1, "b": 1}, {"a": 1}, {"c": 1}
    assert list(best_first([first, both, both, third])) == [1, 3, 2, 0]
