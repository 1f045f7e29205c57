"""Steers a function of the student's that returns one outcome, however it makes it.

The function is called until it returns the outcome that is due, and only that call is shown.
"""

import io
import sys
from collections.abc import Callable
from functools import update_wrapper
from types import FunctionType
from typing import TYPE_CHECKING, Any

from grader.engine.guest.instruments.chance.director import Director
from grader.engine.guest.instruments.chance.population import Population, name_of

if TYPE_CHECKING:
    from grader.engine.guest.instruments.chance.instrument import Chance

TRIES_EACH = 40  # for each thing in the pool, so that a fair function misses one time in e**40
MOST_TRIES = 50_000
MOST_TALLIED = 2000


def steer_helper(namespace: dict[str, Any], name: str, chance: "Chance") -> None:
    """Wrap the function of that name, unless it is wrapped already."""
    function = namespace.get(name)
    # A wrapper's attributes are copied to any that is put round it later.
    if type(function) is FunctionType and not hasattr(function, "is_steered"):
        namespace[name] = _steered(function, chance)


def _steered(function: Callable[..., Any], chance: "Chance") -> Callable[..., Any]:
    def steered(*arguments: Any, **keywords: Any) -> Any:
        director = chance.rig
        if not isinstance(director, Director) or not director.tape["steering"]["helper"]:
            return function(*arguments, **keywords)
        screen, allowance = sys.stdout, chance.left

        def call() -> tuple[Any, str]:
            sys.stdout = shown = io.StringIO()
            chance.left = allowance
            return function(*arguments, **keywords), shown.getvalue()

        chance.rig = None
        try:
            result, shown = _until_due(director, call)
        finally:
            sys.stdout, chance.rig = screen, director
        if shown:
            screen.write(shown)
        return result

    update_wrapper(steered, function)
    vars(steered)["is_steered"] = True
    return steered


def _until_due(director: Director, call: Callable[[], tuple[Any, str]]) -> tuple[Any, str]:
    index = director.script.pools()[0]
    pool, outcome = director.pools[index], director.script.peek(index)
    site = director.site("numbers", pool.size)
    site |= {"way": "helper", "pool": index}
    for _ in range(0 if director.tally else director.tape["tally"]):
        name = _spelled(call()[0], pool)
        if name in director.tally or len(director.tally) < MOST_TALLIED:
            director.tally[name] = director.tally.get(name, 0) + 1
    if outcome is None or not site.get("is_plain", True):
        director.count_spare(is_beyond=True)
        return call()
    rarity = sum(map(pool.weight, pool.names())) / (pool.weight(outcome) or 1)
    for _ in range(min(MOST_TRIES, round(TRIES_EACH * rarity))):
        result, shown = call()
        if _spelled(result, pool) == outcome:
            director.script.take(index)
            return result, shown
    site["is_plain"] = False
    director.count_spare(is_beyond=False)
    return call()


def _spelled(result: object, pool: Population) -> str:
    """Name a result as the pool does, whatever its letter case."""
    name = name_of(result)
    spellings = (name, name.lower(), name.upper(), name.title())
    return next((spelling for spelling in spellings if pool.places(spelling)), name[:80])
