"""Gives each fact a token or a line of its own, whenever there is a way to."""

from collections import deque
from collections.abc import Sequence
from typing import Generic, TypeVar

Thing = TypeVar("Thing")


class Allotment(Generic[Thing]):
    """Things that serve one claim each. A claim is the list of the things that would do."""

    def __init__(self) -> None:
        self.given: dict[Thing, Sequence[Thing]] = {}  # each with the claim that it serves

    def give_one_of(self, claim: Sequence[Thing]) -> bool:
        """Serve the claim, moving others to their other choices if need be. Say if that worked."""
        came_from: dict[Thing, Thing | None] = {}  # the thing whose claim would move to this one
        waiting: deque[tuple[Sequence[Thing], Thing | None]] = deque([(claim, None)])
        asked = {id(claim)}  # equal facts share one list, which is gone through once
        while waiting:
            choices, leaving = waiting.popleft()
            for thing in choices:
                came_from.setdefault(thing, leaving)
                if thing not in self.given:
                    while (previous := came_from[thing]) is not None:
                        self.given[thing], thing = self.given[previous], previous
                    self.given[thing] = claim
                    return True
                if id(holder := self.given[thing]) not in asked:
                    asked.add(id(holder))
                    waiting.append((holder, thing))
        return False
