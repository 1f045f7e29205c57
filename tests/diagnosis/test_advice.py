"""The advice that comes with a fix names the mistake, and not a way round it."""

import textwrap

import pytest
from lab_course import write_files

import grader

NUMBERS = "generate: {xs: {list: 0..9}}"
ABOVE = "return [x for x in xs if x * len(xs) > sum(xs)]"
GAME = """\
import random
def f():
    total = 0
    while total < 10:
        total += random.randint(1, 6)
    return total
"""


def advice(tmp_path, check, reference, source, signature="f(xs)"):
    files = {
        "specs/lab/assignment.yaml": "format: 1\nfile: lab.py\n",
        "specs/lab/f.yaml": f"points: 1\nfunctions:\n  {signature}:\n    checks:\n    - {check}\n",
        "reference/lab.py": reference,
        "work/lab.py": source,
    }
    [fix] = grader.grade(write_files(tmp_path, files) / "work", spec=tmp_path).fixes
    return fix.kinds, fix.lines


def function(body):
    return "def f(xs):\n" + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n"


@pytest.mark.parametrize(
    ("reference", "body", "kind", "lines"),
    [
        pytest.param(
            ABOVE,
            """
            mean = sum(xs) / len(xs)
            found = []
            for x in xs:
                if x > mean:
                    found.append(x)
            return found
            """,
            "the empty case",
            (1,),
            id="a line is not moved into a loop to get round an empty list",
        ),
        pytest.param(
            "return sum(xs)",
            """
            if len(xs) % 2 == 1:
                return 0
            return sum(xs)
            """,
            "a line too many",
            (2,),
            id="a harmful test is taken out and not switched off",
        ),
        pytest.param(
            "return [sum(x >= 5 for x in xs), sum(x >= 7 for x in xs), max(xs + [3])]",
            """
            fives = sum(x > 5 for x in xs)
            sevens = sum(x > 7 for x in xs)
            top = [x for x in xs if x > 3]
            return [fives, sevens, max(top + [3])]
            """,
            "wrong when equal",
            (2, 3),
            id="only the lines that need an edit are named",
        ),
        pytest.param(
            "return {x: xs.count(x) for x in xs}",
            """
            counts = {}
            for x in xs:
                counts[x] += 1
            return counts
            """,
            "a key may be missing",
            (4,),
            id="a new key",
        ),
        pytest.param(
            "return [x * n for n, x in enumerate(xs)]",
            """
            weighed = []
            for x in xs:
                weighed.append(x * xs.index(x))
            return weighed
            """,
            "finds the first copy",
            (4,),
            id="index of a repeat",
        ),
    ],
)
def test_the_mistake_itself_is_named(tmp_path, reference, body, kind, lines):
    assert advice(tmp_path, NUMBERS, function(reference), function(body)) == ((kind,), lines)


def test_a_game_of_dice_is_mended(tmp_path):
    check = "generate: {dice: {list: 1..6, size: 2..5}}"
    found = advice(tmp_path, check, GAME, GAME.replace("< 10", "<= 10"), "f()")
    assert found == (("wrong when equal",), (4,))


def test_a_short_list_of_every_case_proves_one_edit(tmp_path):
    right = "def f(n):\n    return n >= 3\n"
    found = advice(tmp_path, "each: {n: 0..11}", right, right.replace(">=", ">"), "f(n)")
    assert found == (("wrong when equal",), (2,))
