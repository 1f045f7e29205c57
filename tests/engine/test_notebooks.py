"""From a notebook's file to plain Python, and back to a cell and a line."""

import json

import pytest

from grader.engine.guest.cells import cell_at
from grader.engine.intake.magics import without_magics
from grader.engine.intake.notebook import damage, is_notebook, notebook_code


@pytest.mark.parametrize(
    "code",
    [
        "x = (7\n% 2)",
        "x = 7 \\\n% 2",
        "same = (1\n!= 2)",
        "text = '''\n!important\n%d\n'''",
        'text = "(" + "#" + \'"\'\nls = [1]\nls if ls else 0\ncd (1)',
        "x = 1  # why?",
    ],
)
def test_python_that_looks_like_a_magic_is_left_alone(code):
    assert without_magics(code) == code


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("%%time\nx = 1", "# %%time\nx = 1"),
        ("%%html\n<b>", "# %%html\n# <b>"),
        ("x = %time f()", "x = f()"),
        ("print('(')  # it's\n!ls", "print('(')  # it's\n# !ls"),
        ("if x:\n    !ls", "if x:\n    pass  # !ls"),
        ("np.mean?", "# np.mean?"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
    ],
)
def test_a_magic_gives_way_and_no_line_moves(cell, code):
    assert without_magics(cell) == code


def test_a_line_is_found_in_its_cell():
    kinds = {"a = 1": "code", "# b": "markdown", "": "code", "\r\nc = 2\r\nd = 3": "code"}
    cells = [{"cell_type": kind, "source": source} for source, kind in kinds.items()]
    code = notebook_code(json.dumps({"cells": cells}))
    places = {text: cell_at(code, n) for n, text in enumerate(code.split("\n"), 1) if "=" in text}
    assert places == {"a = 1": (1, 1), "c = 2": (4, 2), "d = 3": (4, 3)}
    assert cell_at("a = 1\n# %% cell 2\nb = 2", 3) == (0, 0)


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ('{"cells": [{"cell_type": "co', "breaks off"),
        ('{"cells": [\n{"cell_type" "code"}]}', "line 2"),
        ("{}", "no list of cells"),
        ('{"cells": [{"cell_type": "code", "source": [1]}]}', "no list of cells"),
        ('{"cells": ' + "[" * 100_000 + "}", "no sense"),
    ],
    ids=range(5),
)
def test_damage_is_named(text, flaw):
    assert not is_notebook(text)
    assert flaw in damage("lab.ipynb", text)
