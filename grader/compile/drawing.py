"""The values of a `python:` strategy, drawn by Hypothesis in a process of its own.

Hypothesis mixes in constants from the modules that are loaded, and keeps state between tests. In a
new process that loads nothing else, the seed alone decides what comes up.
"""

import math
import os
import pickle
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.compile.magnitude import largest_number
from grader.compile.strategies import hypothesis_strategy
from grader.spec.strategies import StrategySpec

EXAMPLES = 1000
OPEN_ENDED = 2**64  # a strategy that gives a larger number is taken to have no bound
SMALL = 1000
ENOUGH_SMALL = 30
LONGEST_LIST = 8
OF_EACH_LENGTH = 3

# Given with -c, so that it is not a module with constants of its own.
_DRAW = """
import pickle, runpy, sys
from hypothesis import HealthCheck, Phase, given, seed, settings

file, name, chosen_seed, examples = sys.argv[1:]
values = []

@seed(chosen_seed)
@settings(
    max_examples=int(examples), phases=[Phase.generate], database=None, deadline=None,
    derandomize=False, suppress_health_check=list(HealthCheck),
)
@given(runpy.run_path(file)[name]())
def collect(value):
    values.append(value)

try:
    collect()
    data = pickle.dumps(values)
except Exception as error:
    data = pickle.dumps(f"{type(error).__name__}: {error}")
with open("values", "wb") as output:
    output.write(data)
"""


def drawn_values(spec: StrategySpec, folder: Path, seed: str) -> list[Any]:
    """Return values of a `python:` strategy, the smallest first.

    Raises ValueError, with what to tell the instructor.
    """
    hypothesis_strategy(spec, folder)  # explains a function that is missing or gives no strategy
    file, _, name = str(spec.python).partition(":")
    path = (folder / file).resolve()
    return _drawn(path, path.read_bytes(), name, seed)


@lru_cache(maxsize=8)
def _drawn(path: Path, contents: bytes, name: str, seed: str) -> list[Any]:
    """Run Hypothesis. `contents` is only there so that an edited file is drawn from again."""
    command = [sys.executable, "-c", _DRAW, str(path), name, seed]
    with tempfile.TemporaryDirectory() as scratch:  # where Hypothesis leaves its caches
        environment = os.environ | {"PYTHONHASHSEED": "0"}
        ran = subprocess.run(
            [*command, str(EXAMPLES)], cwd=scratch, env=environment, capture_output=True
        )
        output = Path(scratch, "values")
        if not output.exists():
            cause = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise ValueError(f"`generate` fails with {cause or 'an early exit'}")
        values = pickle.loads(output.read_bytes())
    if isinstance(values, str):
        raise ValueError(f"`generate` fails with {values}")
    values.sort(key=largest_number)
    return _mostly_small(values) if largest_number(values[-1]) > OPEN_ENDED else list(values)


def _mostly_small(values: list[Any]) -> list[Any]:
    """Keep the small values, since a correct program may well count up to its argument.

    Long lists seldom hold only small numbers, so the smallest few of each length stay too.
    """
    count = max(sum(largest_number(value) <= SMALL for value in values), ENOUGH_SMALL)
    kept = values[:count]
    for value in values[count:]:
        is_list = isinstance(value, list) and len(value) <= LONGEST_LIST
        if is_list and math.isfinite(largest_number(value)):
            lengths = [len(other) for other in kept if isinstance(other, list)]
            if lengths.count(len(value)) < OF_EACH_LENGTH:
                kept.append(value)
    return kept
