"""Printing exercises unlike hw8's, in the wordings that students give them."""

import pytest
from courses import one_function

LETTER = "def f(n): print('Your grade is', 'A' if n > 89 else 'B' if n > 79 else 'F')"
CHOOSE = "def f(n):\n g = 'A' if n > 89 else 'B' if n > 79 else 'F'\n "


@pytest.mark.parametrize(
    ("status", "code"),
    [
        ("passed", CHOOSE + "print(g)"),
        ("passed", CHOOSE + "print(n, 'is a', g)"),
        ("passed", CHOOSE + "print('A: 90, B: 80, else F'); print(g)"),
        ("passed", CHOOSE + "print(g); print('' if g == 'A' else f'{90 - n} more for an A')"),
        ("passed", CHOOSE + "print(f'Is {n} an A?'); print('Yes' if g == 'A' else f'No, {g}')"),
        ("failed", "def f(n): print('That is a', 'B' if n > 79 else 'F')"),
        ("failed", CHOOSE + "if n > 89: print('Super!', n, 'A')\n print(n, g.replace('A', 'B'))"),
        ("failed", "def f(n):\n if n > 89: print('A')\n print('B' if n > 79 else 'F')"),
    ],
)
def test_one_answer_is_shown_and_not_two(compiled, graded, status, code):
    check = "{each: {n: [95, 90, 85, 50]}, shows: 'Your grade is {the letter}'}"
    assert graded(compiled(one_function(check), LETTER), code)[0].status == status


TABLE = "def f(n):\n print('C F')\n for c in range(0, n, 20): print(c, f'{c * 1.8 + 32:.1f}')"


@pytest.mark.parametrize(
    ("status", "old", "new"),
    [
        ("passed", "'C F'", "'Up to', n"),
        ("passed", ":.1f}'", ":.1f}', sep=','"),
        ("failed", "n, 20", "n + 1, 20"),
        ("failed", "0, n", "20, n"),
    ],
)
def test_a_table_has_its_rows_and_no_more(compiled, graded, status, old, new):
    shows = "{facts: '{c} {f:.1f}', line_each: true, no_more: true}"
    key = compiled(one_function(f"{{each: {{n: [60, 100]}}, shows: {shows}}}"), TABLE)
    assert graded(key, TABLE.replace(old, new))[0].status == status


@pytest.mark.parametrize(
    ("status", "line"),
    [
        ("passed", "Area of {n + 1} by {n}: {n * n + n}"),
        ("passed", "{n * n + n} is the area of {n} by {n + 1}"),
        ("failed", "AREA OF {n * n + n} BY {n + 1}:{n}."),
    ],
)
def test_the_references_words_keep_their_meaning(compiled, graded, status, line):
    check = "{each: {n: [3, 7]}, shows: 'Area of {width} by {height}: {area}'}"
    reference = "def f(n): print(f'Area of {n} by {n + 1}: {n * n + n}')"
    key = compiled(one_function(check), reference)
    assert graded(key, f"def f(n): print(f'{line}')")[0].status == status


@pytest.mark.parametrize(
    ("status", "figure"),
    [
        ("passed", "round(n / 7, 1)"),
        ("passed", "f'{n / 7: .1f}'"),
        ("passed", "f'{n / 7:{5}.{1}f}'"),
        ("passed", "'%.1f' % (n / 7)"),
        ("passed", "int(n / 7 * 10 + 0.5) / 10"),
        ("passed", "tidy(n / 7)"),
        ("failed", "(2 * n - 1) / 10"),
    ],
)
def test_more_decimals_are_right_only_if_the_reference_rounds(compiled, graded, status, figure):
    reference = f"def tidy(x): return round(x, 1)\ndef f(n): print({figure})"
    key = compiled(one_function("{each: {n: [1, 2]}, shows: numbers}"), reference)
    assert graded(key, "def f(n): print(n / 7)")[0].status == status
