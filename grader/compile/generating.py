"""Values for `each` and `generate`: the same ones for the same seed."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice, product
from pathlib import Path
from types import CodeType
from typing import Any

from grader.compile.sampling import Sampler
from grader.engine.model.values import outcome_name
from grader.spec.scalars import literal
from grader.spec.strategies import StrategySpec

MOST_COMBINATIONS = 5000
PATIENCE = 600  # tries in a row that give nothing new
FIRST_PATIENCE = 5000
Values = dict[str, Any]


def every_combination(
    specs: Mapping[str, StrategySpec], where: str, scripts: Collection[str]
) -> list[Values]:
    """Return every row of `each` that satisfies `where`.

    The values of `scripts` stay as they were typed; any others are read as Python.
    """
    choices = {name: _choices(spec, name in scripts) for name, spec in specs.items()}
    if math.prod(map(len, choices.values())) > MOST_COMBINATIONS:
        raise ValueError(f"`each` gives over {MOST_COMBINATIONS:,} cases; use `generate` for some")
    found = (dict(zip(choices, row, strict=True)) for row in product(*choices.values()))
    if kept := [values for values in found if satisfies(where, values)]:
        return kept
    raise ValueError("no values satisfy `where`; loosen it")


def _choices(spec: StrategySpec, as_typed: bool) -> Any:
    if spec.one_of is not None:
        return spec.one_of if as_typed else literal(spec.one_of)
    if spec.range and all(isinstance(end, int) for end in spec.range):
        return range(spec.range[0], spec.range[1] + 1)[: MOST_COMBINATIONS + 1]
    raise ValueError("`each` takes lists and ranges of whole numbers; use `generate` for the rest")


def generated(
    specs: Mapping[str, StrategySpec],
    where: str,
    scripts: Collection[str],
    count: int,
    seed: str,
    folder: Path,
) -> list[Values]:
    """Return `count` different rows of values, or as many as can be found; the simplest first.

    Raises ValueError, with what to tell the instructor.
    """
    return list(islice(different_rows(Sampler(specs, scripts, seed, folder).rows(), where), count))


def different_rows(
    rows: Iterable[Values], where: str, known: Iterable[Values] = ()
) -> Iterator[Values]:
    """Yield the rows that satisfy `where` and are not `known`, until new ones stop coming up.

    Raises ValueError if there is none at all.
    """
    seen = set(map(outcome_name, known))
    fruitless = 0
    for row in rows:
        name = outcome_name(row)  # a set's repr varies
        if name not in seen and satisfies(where, row):
            seen.add(name)
            fruitless = 0
            yield row
        elif (fruitless := fruitless + 1) > (PATIENCE if seen else FIRST_PATIENCE):
            break
    if not seen:
        raise ValueError(
            "no values could be generated; loosen `where` or `unique`, or lower `size`"
        )


def satisfies(where: str, values: Values) -> bool:
    """Say whether `where` holds for a row. Raises ValueError if it fails."""
    try:
        return bool(eval(_compiled(where), {"math": math} | values))
    except Exception as error:
        raise ValueError(f"`where` fails with {type(error).__name__}: {error}") from None


@cache
def _compiled(where: str) -> CodeType:
    return compile(where, "<where>", "eval")
