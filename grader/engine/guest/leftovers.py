"""Looks for what a request has left behind in a guest that is to serve another.

Contained code should leave nothing. This is the second line, for what its allow-list overlooks.
"""

import _thread
import builtins
import gc
import os
import sys

from grader.engine.guest.containment import LIBRARIES

WATCHED = ("builtins", "os", *sorted(LIBRARIES))


class Baseline:
    """The guest's state once it is rigged for a request, before any student code has run."""

    def __init__(self) -> None:
        libraries = (vars(sys.modules[name]) for name in WATCHED if name in sys.modules)
        self._libraries = [(namespace, dict(namespace)) for namespace in libraries]
        self._builtins = set(vars(builtins))
        self._main = sys.modules["__main__"]
        self._surroundings = _surroundings()

    def restore(self) -> bool:
        """Undo what running a program is meant to change. Say whether all is as it was."""
        for name in vars(builtins).keys() - self._builtins:  # a tester's, or a notebook's
            del vars(builtins)[name]
        sys.modules["__main__"] = self._main
        sys.argv[:] = [""]
        gc.collect()  # a module and its functions hold on to each other
        return (
            all(namespace == copy for namespace, copy in self._libraries)
            and _surroundings() == self._surroundings
            and _thread._count() <= 1  # the watchdog
        )


def _surroundings() -> object:
    return os.getcwd(), os.listdir(), sys.gettrace(), sys.getprofile(), gc.isenabled()
