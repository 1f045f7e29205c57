"""Finds the list that a random index is meant for, as in `deck.pop(randrange(len(deck)))`."""

from collections.abc import Iterator, Sequence
from types import FrameType

from grader.engine.guest.instruments.chance.population import (
    MOST_LISTED,
    Population,
    population_of,
    respelled,
)


def list_indexed(
    frames: Sequence[FrameType], size: int, pools: Sequence[Population]
) -> Population | None:
    """Return a list of that size, within the drawing code's reach, that holds a pool's things."""
    for value in _in_reach(frames) if size <= MOST_LISTED else ():
        if isinstance(value, list | tuple | str) and len(value) == size:
            listed = population_of(value)
            for pool in pools:
                names = respelled(listed, pool).names()
                if 2 * sum(bool(pool.places(name)) for name in names) > len(names):
                    return listed
    return None


def _in_reach(frames: Sequence[FrameType]) -> Iterator[object]:
    for frame in frames[:2]:
        names = frame.f_locals
        used = {*frame.f_code.co_names, *frame.f_code.co_varnames, *frame.f_code.co_freevars}
        for scope in (names, getattr(names.get("self"), "__dict__", {}), frame.f_globals):
            yield from [value for name, value in scope.items() if name in used]
        yield from frame.f_code.co_consts
