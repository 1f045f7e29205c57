"""Values for `each` and `generate`: the same ones for the same seed."""

import math
from collections.abc import Collection, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from grader.engine.model.values import outcome_name
from grader.spec.scalars import literal
from grader.spec.strategies import StrategySpec

MOST_COMBINATIONS = 5000
TRIES_FOR_EACH = 30
Values = dict[str, Any]


def every_combination(
    specs: Mapping[str, StrategySpec], where: str, scripts: Collection[str]
) -> list[Values]:
    """The values of `scripts` stay as they were typed; any others are read as Python."""
    choices = {name: _choices(spec, name in scripts) for name, spec in specs.items()}
    if math.prod(map(len, choices.values())) > MOST_COMBINATIONS:
        raise ValueError(f"`each` gives over {MOST_COMBINATIONS:,} cases; use `generate` for some")
    found = (dict(zip(choices, row, strict=True)) for row in product(*choices.values()))
    if kept := [values for values in found if _satisfies(where, values)]:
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
    from hypothesis import strategies  # slow to import, and many specs generate nothing

    from grader.compile.drawing import draw
    from grader.compile.strategies import hypothesis_strategy

    found: dict[str, Values] = {}
    each = {
        name: hypothesis_strategy(spec, folder, name in scripts) for name, spec in specs.items()
    }

    def keep(values: Values) -> bool:
        if _satisfies(where, values):
            found.setdefault(outcome_name(values), values)  # a set's repr varies
        return len(found) >= count

    try:
        draw(strategies.fixed_dictionaries(each), seed, TRIES_FOR_EACH * count, keep)
    except ValueError:
        raise
    except Exception as error:
        raise ValueError(f"`generate` fails with {type(error).__name__}: {error}") from None
    if not found:
        raise ValueError(
            "no values could be generated; loosen `where` or `unique`, or lower `size`"
        )
    return list(found.values())


def _satisfies(where: str, values: Values) -> bool:
    try:
        return bool(eval(where, {"math": math} | values))
    except Exception as error:
        raise ValueError(f"`where` fails with {type(error).__name__}: {error}") from None
