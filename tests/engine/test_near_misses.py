"""What counts as a near name, and that `forgive: false` forgives none of the near misses."""

import ast

import pytest
from courses import one_function

from grader.engine.guest.near_names import is_near, put_right
from grader.engine.intake.wanted import names_wanted
from grader.engine.model.key import Exercise, Function, Key

RIGHT = "def isLeap(year):\n    return int(year) % 4 == 0\n"


@pytest.mark.parametrize(
    ("written", "meant", "near"),
    [
        ("is_leap", "isLeap", True),
        ("PIG", "pig", True),
        ("serach", "search", True),
        ("calculate_avarge", "calculateAverage", True),
        ("big", "pig", False),
        ("decode", "encode", False),
        ("question1", "question2", False),
        ("rollDoubles", "doubles", False),
        ("countWords", "countVowels", False),
    ],
)
def test_which_names_are_near(written, meant, near):
    assert is_near(written, meant) == near


def test_near_misses_are_noted_and_need_not_be_forgiven(grader_of):
    grade = grader_of(one_function("isLeap(2024)", signature="isLeap(year)"), RIGHT)
    for source in (
        RIGHT.replace("isLeap", "is_leap"),
        RIGHT.replace("return", "input('Press Enter')\n    return"),
        RIGHT + "int = 5\n",
    ):
        forgiven = grade(source)
        assert (forgiven.score, len(forgiven.notes)) == (6, 1)
        assert grade(source, forgive=False).score == 0


def test_a_try_out_does_not_take_the_rest_of_its_line_with_it(grader_of):
    grade = grader_of(one_function("f(2)"), "def f(n): return 3 * n")
    assert grade("def f(n): return RATE * n\nRATE = 3; print(f(1))").score == 6


def test_a_near_variable_is_taken_only_if_the_required_one_is_never_set(grader_of):
    grade = grader_of(one_function("total", signature="variable total"), "total = 5")
    assert grade("total = ...\nTotal = 2\nTotal += 3").score == 6
    kept = grade("totals = [2, 3]\ndef add():\n    global total\n    total = sum(totals)\nadd()")
    assert (kept.score, [note for note in kept.notes if "graded as" in note.message]) == (6, [])


def test_a_misspelt_function_may_fit_either_exercise_that_asks_for_its_name():
    one, other = (Function("report", "function", s, ()) for s in ("report(a, b)", "report(a)"))
    exercises = tuple(Exercise(f.signature, "", ("work.py",), (f,)) for f in (one, other))
    wanted = names_wanted(Key("lab", "", 1, ("work.py",), exercises), "work.py")
    for parameters, meant in (("a, b", ["report"]), ("a", ["report"]), ("a, b, c", [])):
        bodies = {"work": ast.parse(f"def reprot({parameters}): return a").body}
        assert [each.meant for each in put_right("work", bodies, wanted, ["report"])] == meant
