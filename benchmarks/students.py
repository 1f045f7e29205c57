"""Invented classes: one solution, changed inside its functions for each student."""

import ast
import re
import shutil
from pathlib import Path
from random import Random

# Edits of reference/assign8.py, each of which fails some of the twenty checks.
MISTAKES = [
    ("max(a, b) >= 4 and", "max(a, b) > 4 and"),
    (">= 4 and abs(a - b) >= 2", ">= 4 and a - b >= 2"),
    ("max(a, b) == 7 or", "max(a, b) == 7 and"),
    ("return max(a, b) == 3", "return a == 3"),
    ("return max(a, b) == 3", "print(max(a, b) == 3)"),
    ("return max(a, b) == 3", "return max(a, c) == 3"),
    ("total += die", "total = die"),
    (
        '0 points this turn")\n            return 0',
        '0 points this turn")\n            return total',
    ),
]
ENDLESS = ("return max(a, b) == 3", "while a == 3:\n        b += 1\n    return max(a, b) == 3")
WRONG_EVERY, ENDLESS_EVERY = 3, 51  # the second is a multiple of the first


def write_class(folder: Path, source: str, size: int, *, with_mistakes: bool = False) -> set[str]:
    """Write a folder for each student. Return the names of those whose work is wrong."""
    shutil.rmtree(folder, ignore_errors=True)
    wrong = set()
    for number in range(size):
        text, name = source, f"s{number}"
        if with_mistakes and number % WRONG_EVERY == 0:
            old, new = Random(number).choice(MISTAKES) if number % ENDLESS_EVERY else ENDLESS
            text = text.replace(old, new)
            wrong.add(name)
        (folder / name).mkdir(parents=True)
        (folder / name / "assign8.py").write_text(_own_version(text, number))
    return wrong


def _own_version(source: str, number: int) -> str:
    """Give every function a statement, and its variables names, that no other student has."""
    lines = source.split("\n")
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    for function in reversed(functions):
        first = function.body[1 if ast.get_docstring(function) else 0].lineno - 1
        lines[first:first] = [f"    version = {number}"]
    inside = [node for function in functions for node in ast.walk(function)]
    names = {node.arg for node in inside if isinstance(node, ast.arg)}
    names |= {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return re.sub(rf"(?<![.\w])({'|'.join(names)})\b", rf"\1_{number}", "\n".join(lines))
