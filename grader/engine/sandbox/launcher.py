"""Starts confined processes for student code.

Imports here are few and late, so that the clean interpreter boots while the caller does its own.
"""

from __future__ import annotations

import _thread
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from grader.engine.sandbox.channel import Guest, Supplier

FULL_PROTECTION = ("files", "network", "processes", "memory", "disk", "environment")
LOAD_CPU_SECONDS = 60.0
ENTRY = "grader.engine.guest.serve"


def boot_ahead() -> None:
    """Start the next sandbox's interpreter now, before it is known what to hide from its guests."""
    if _can_fork():
        from grader.engine.sandbox import booting

        booting.AHEAD[ENTRY] = booting.Server(ENTRY)


def _can_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("FAIRGRADE_PORTABLE", "0") in ("", "0")


class Sandbox:
    """A source of guests, which several threads may share.

    `private` paths stay unreadable even where they lie inside one of Python's libraries.
    `_entry` and `_without` let the doctor and the tests run probes, and turn guards off.
    `_fresh` gives every check a process of its own, for comparing with shared ones.
    """

    def __init__(
        self,
        private: Sequence[str] = (),
        *,
        _entry: str = ENTRY,
        _without: Collection[str] = (),
        _fresh: bool = False,
    ) -> None:
        self.shares = not _fresh
        self._supplier: Supplier
        self._loading = _thread.allocate_lock()
        self._loaded: dict[str, str] = {}
        if _can_fork():
            from grader.engine.sandbox.forked import ForkedSupplier

            self._supplier = ForkedSupplier(private, _entry, _without)
        else:
            from grader.engine.sandbox.spawned import SpawnedSupplier

            self._supplier = SpawnedSupplier(private, _entry, _without)

    @property
    def protections(self) -> tuple[str, ...]:
        """The names of the protections that guests are under."""
        return self._supplier.protections()

    @property
    def missing(self) -> tuple[str, ...]:
        """The protections of the full sandbox that this machine does not enforce."""
        return tuple(name for name in FULL_PROTECTION if name not in self.protections)

    def load(self, modules: Collection[str]) -> dict[str, str]:
        """Have every later guest start with these modules imported, at no cost to its limits.

        Returns the error of each that cannot be imported. They are imported before confinement,
        so their names must never come from a student.
        """
        with self._loading:
            if new := [module for module in modules if module not in self._loaded]:
                self._supplier.load([*self._loaded, *new])
                with self.start() as guest:
                    guest.send({"task": "import", "modules": new})
                    self._loaded |= guest.receive(LOAD_CPU_SECONDS)
            return {module: self._loaded[module] for module in modules if self._loaded[module]}

    def start(self) -> Guest:
        """Return a fresh, confined process. An error here is never the student's."""
        from grader.engine.sandbox.channel import Guest

        return Guest(self._supplier.take())

    def close(self) -> None:
        """Kill every guest and remove its files. Waiting and later calls raise `SandboxClosed`."""
        self._supplier.close()

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
