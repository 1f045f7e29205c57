"""Draws from a Hypothesis strategy, with nothing but a seed to decide what comes up.

Hypothesis is fed seeded bytes, because its own search also draws on whatever modules are loaded.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from hypothesis import given, settings
from hypothesis.internal.conjecture.providers import BytestringProvider

BYTES = 4096
OPEN_RANGE = 2**64  # how far Hypothesis goes beyond the one end that a range has


def draw(strategy: Any, seed: str, tries: int, keep: Callable[[Any], bool]) -> None:
    """Offers values to `keep`, the simplest first, until it returns True or the tries are up."""
    enough = False

    @settings(database=None, deadline=None)
    @given(strategy)
    def offer(value: Any) -> None:
        nonlocal enough
        enough = keep(value)

    source = Random(seed)
    with _ranges_counted_from_zero():
        feed = offer.hypothesis.fuzz_one_input
        feed(bytes(BYTES))
        for _ in range(tries):
            if enough:
                break
            feed(source.randbytes(BYTES))


@contextmanager
def _ranges_counted_from_zero() -> Iterator[None]:
    """Given bytes, Hypothesis 6.168 draws nothing from 100..110, and nothing negative from -5..5.

    Python 3.10 is stuck with that. This does what 6.177 does, so that both give the same cases.
    """
    original = BytestringProvider.draw_integer

    def draw_integer(self: Any, min_value: Any = None, max_value: Any = None, **_: Any) -> Any:
        if min_value is None:
            min_value = -(2**127) if max_value is None else max_value - OPEN_RANGE
            max_value = 2**127 - 1 if max_value is None else max_value
        span = OPEN_RANGE if max_value is None else max_value - min_value
        return min_value + original(self, 0, span)

    BytestringProvider.draw_integer = draw_integer  # type: ignore[method-assign]
    try:
        yield
    finally:
        BytestringProvider.draw_integer = original  # type: ignore[method-assign]
