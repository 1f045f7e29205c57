"""The outcomes that a trial has still to give, in a queue for each pool."""

from collections import deque
from random import Random
from typing import Any

from grader.engine.guest.instruments.chance.population import Population

MOST_ADDED = 5000
FEW_POOLS = 6


class Script:
    """Outcomes of different pools are independent, so a program may draw them in any order."""

    def __init__(self, tape: dict[str, Any], pools: list[Population], luck: Random) -> None:
        self.outcomes: list[str] = list(tape["outcomes"])
        self.taken: list[str] = []
        self._pools, self._luck = pools, luck
        self._room = MOST_ADDED if tape["open_ended"] else 0
        self._following = set(tape["origins"]["following"])
        self._queues: dict[int, deque[int]] = {} if self.outcomes else {0: deque()}
        for step, pool in enumerate(tape["origins"]["pools"] or [0] * len(self.outcomes)):
            self._queues.setdefault(pool, deque()).append(step)
        # A draw that suits a pool which only other cases use is a spare one in this case.
        for pool in range(len(pools) if len(pools) <= FEW_POOLS else 0):
            self._queues.setdefault(pool, deque())
        self._gone: dict[int, tuple[str, ...]] = dict.fromkeys(self._queues, ())

    def pools(self, last_first: bool = False) -> list[int]:
        """Return the pools by which is due first, or last. Those that have run out follow."""
        if len(self._queues) == 1:
            return list(self._queues)
        due = sorted((queue[0], pool) for pool, queue in self._queues.items() if queue)
        spent = [pool for pool, queue in self._queues.items() if not queue]
        return [pool for _, pool in (due[::-1] if last_first else due)] + spent

    def peek(self, pool: int) -> str | None:
        """Return the pool's next outcome. An open-ended script makes one up."""
        queue = self._queues[pool]
        if not queue and self._room:
            self._room -= 1
            queue.append(len(self.outcomes))
            self.outcomes.append(self._luck.choice(self._pools[pool].names()))
        return self.outcomes[queue[0]] if queue else None

    def gone(self, pool: int) -> tuple[str, ...]:
        """Return what the reference had taken out of the pool when it drew the next outcome."""
        return self._gone[pool] if self.is_following(pool) else ()

    def is_following(self, pool: int) -> bool:
        """Say whether the pool's next outcome was drawn without putting the last one back."""
        queue = self._queues[pool]
        return bool(queue) and queue[0] in self._following

    def take(self, pool: int) -> None:
        """Move on to the pool's next outcome."""
        outcome = self.outcomes[self._queues[pool][0]]
        self._gone[pool] = (*self.gone(pool), outcome)
        self.taken.append(outcome)
        self._queues[pool].popleft()

    def upcoming(self, count: int) -> list[tuple[int, str]]:
        """Return the next outcomes in the reference's order, each after its pool."""
        steps = [(s, pool) for pool, queue in self._queues.items() for s in list(queue)[:count]]
        return [(pool, self.outcomes[step]) for step, pool in sorted(steps)[:count]]
