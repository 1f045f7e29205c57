"""How much to do at once on this machine."""

import os
import sys


def cores() -> int:
    """Count the cores that this process may use, which in a container may be few of them."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows waits on no more processes than that


def checks_at_once() -> int:
    """Return how many checks of one submission to run at once.

    More would only wait for its slowest function.
    """
    return min(cores(), 4)
