"""A spec's strategy as a Hypothesis strategy. Slow to import."""

import runpy
from pathlib import Path
from typing import Any

from hypothesis import strategies as st

from grader.engine.text.suggestion import suggestion
from grader.spec.scalars import literal
from grader.spec.strategies import StrategySpec


def hypothesis_strategy(
    spec: StrategySpec, folder: Path, as_typed: bool = False
) -> st.SearchStrategy[Any]:
    """Return a strategy for the values that `spec` allows.

    `folder` holds the specs. With `as_typed`, the values of a `one_of` stay text, as an answer to
    type must. Raises ValueError, with what to tell the instructor.
    """
    if spec.range:
        low, high = spec.range
        if isinstance(low, int) and isinstance(high, int):
            return st.integers(0, high - low).map(lambda step: low + step)
        # A thousand even steps: short enough to read in a report, and none absurdly small.
        return st.integers(0, 1000).map(lambda step: round(low + (high - low) * step / 1000, 9))
    if spec.one_of is not None:
        return st.sampled_from(spec.one_of if as_typed else literal(spec.one_of))
    if spec.tuple_ is not None:
        return st.tuples(*(hypothesis_strategy(part, folder, as_typed) for part in spec.tuple_))
    if spec.python:
        return _written_in_python(spec.python, folder)
    sizes = st.integers(0, spec.size[1] - spec.size[0]).map(lambda step: spec.size[0] + step)
    if spec.list_:
        item = hypothesis_strategy(spec.list_, folder, as_typed)
    else:
        item = st.sampled_from(spec.text or "")
    distinct = repr if spec.unique else None
    items = sizes.flatmap(lambda n: st.lists(item, min_size=n, max_size=n, unique_by=distinct))
    items = items.map(sorted) if spec.sorted else items
    return items if spec.list_ else items.map("".join)


def _written_in_python(function: str, folder: Path) -> st.SearchStrategy[Any]:
    file, _, name = function.partition(":")
    try:
        defined = runpy.run_path(str(folder / file))
        made = defined[name]() if name in defined else None
    except (Exception, SystemExit) as error:
        raise ValueError(f"{function} fails with {type(error).__name__}: {error}") from None
    if name not in defined:
        raise ValueError(f"{file} has no function {name}{suggestion(name, defined, 'write it')}")
    if not isinstance(made, st.SearchStrategy):
        raise ValueError(f"{function} must return a strategy, such as st.integers(1, 9)")
    return made
