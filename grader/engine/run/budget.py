"""What one submission may cost in all, so that it cannot hold up a class."""

import math
import threading
from collections import defaultdict

from grader.engine.model.key import Key
from grader.engine.model.requests import SECONDS

RUNAWAY_SECONDS = 20.0  # for runs that had to be stopped, beyond those of its worst mistake
SPARE_SECONDS = 90.0  # for all of its work, beyond the time of one run for each check


class OutOfBudget(Exception):
    """The submission has cost more than it may."""


class Budget:
    """Shared by a submission's threads. Whether it runs out does not depend on their order."""

    def __init__(self, seconds: float = math.inf, runaway_seconds: float = math.inf) -> None:
        self._seconds, self._runaway_seconds = seconds, runaway_seconds
        self._runaways: defaultdict[str, float] = defaultdict(float)  # by the function at fault
        self._spares_one = runaway_seconds > 0  # with none allowed, not even one is
        self._lock = threading.Lock()

    def spend(self, seconds: float = 0) -> None:
        """Charge for time that a guest used. Raises `OutOfBudget` once either limit is passed."""
        with self._lock:
            self._seconds -= seconds
            is_spent = min(self._seconds, self._runaway_seconds + self._worst()) < 0
        if is_spent:
            raise OutOfBudget

    def spend_on_runaway(self, seconds: float, stuck_in: str = "") -> None:
        """Charge for a run that was stopped, and was computing in the function `stuck_in` if any.

        The function that costs most in this way is free, so that one endless loop is a plain
        failure however many checks run into it.
        """
        with self._lock:
            self._runaway_seconds -= seconds
            if stuck_in:
                self._runaways[stuck_in] += seconds
        self.spend()

    def _worst(self) -> float:
        return max(self._runaways.values(), default=0) if self._spares_one else 0


def budget_for(key: Key) -> Budget:
    """Return the budget of one submission."""
    checks = (c for e in key.exercises for f in e.functions for c in f.checks)
    return Budget(SPARE_SECONDS + sum(c.seconds or SECONDS for c in checks), RUNAWAY_SECONDS)
