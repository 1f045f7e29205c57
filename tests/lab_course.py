"""A small course with hidden checks, a choice and extra credit, and other Pythons to run it on."""

import os
import shutil
import subprocess
from functools import cache
from glob import glob
from pathlib import Path

import pytest

SEED = 918273
SOLUTION = """\
def double(n):
    return n * 2

def quadruple(n):
    return double(double(n))

def greet():
    print("Hello,", input("Name? "))

def left():
    return "L"

def right():
    return "R"

def bonus(n):
    return n + 1
"""
FILES = {
    "specs/lab/assignment.yaml": f"""\
format: 1
title: Lab <b>1</b>
file: lab.py
seed: {SEED}
order: [times, greet, left, right, bonus]
description: Write `double`, then 2*a*b and <script>alert(1)</script>.
""",
    "specs/lab/times.yaml": """\
points: 10
functions:
  double(n):
    description: Return twice n.
    checks:
      - {name: small, each: {n: 1..3}}
      - {name: even, call: double(5), judge: "judges.py:is_even"}
      - {name: large, hidden: true, call: double(777123), judge: "judges.py:is_secret"}
  quadruple(n):
    checks: [{name: small, each: {n: 1..3}}]
""",
    "specs/lab/judges.py": """\
SECRET = 1554246

def remainder(run):
    return run.result % 2

def is_even(run):
    return remainder(run) == 0

def is_secret(run):
    return run.result == SECRET
""",
    "specs/lab/greet.yaml": """\
points: 2
functions:
  greet():
    checks: [{name: greets, input: [Ada], shows: "Hello, {the name}"}]
""",
    **{
        f"specs/lab/{side}.yaml": f"points: 3\nchoose_one: side\nfunctions:\n  {side}():\n"
        "    checks: [{name: letter}]\n"
        for side in ("left", "right")
    },
    "specs/lab/bonus.yaml": """\
points: 1
extra_credit: true
functions:
  bonus(n):
    checks: [{name: adds one, call: bonus(1)}]
""",
    "reference/lab.py": SOLUTION,
    "student_template/lab.py": "def double(n):\n    pass\n",
}
# Right on every public case, and loud about the hidden one.
OVERFITTED = SOLUTION.replace("return n * 2", "print(n)\n    return n * 2 if n < 99 else 0")


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def other_python(version):
    """The real interpreter, not a shim, from PATH or pyenv."""
    return _find_python(version) or pytest.skip(f"needs python{version} on PATH or in pyenv")


@cache
def _find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    # Unlike Path.glob, this passes over a pyenv that belongs to another user.
    found = [*glob(f"{pyenv}/versions/{version}.*/bin/python"), shutil.which(f"python{version}")]
    for python in filter(None, found):
        code = "import sys; print(getattr(sys, '_base_executable', sys.executable))"
        asked = subprocess.run([python, "-c", code], capture_output=True, text=True)
        if asked.returncode == 0:
            return asked.stdout.strip()
    return None
