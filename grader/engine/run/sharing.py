"""The guests that one submission's checks share. docs/security.md says what sharing keeps.

A shared guest can only show that a check passes. Any other verdict comes from a fresh process.
"""

from collections.abc import Iterator
from contextlib import suppress

from grader.engine.sandbox.channel import Guest, GuestLost
from grader.engine.sandbox.launcher import Sandbox

TIDYING_SECONDS = 1.0


class Inconclusive(Exception):
    """A run in a shared guest was stopped, so the check has to start again in fresh ones."""


class GuestPool:
    """Idle guests that have served the same audience. Several threads may use it."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._idle: list[Guest] = []
        self._unused: list[Guest] = []  # they have run no student code

    def take(self) -> Guest:
        """Return a guest that says it is as good as new, or else a new one."""
        for guest in _drained(self._idle):
            if _is_ready(guest):
                return guest
            guest.close()
        return self.take_unused()

    def take_unused(self) -> Guest:
        """Return a guest that has run no student code."""
        return next(_drained(self._unused), None) or self._sandbox.start()

    def keep_unused(self, guest: Guest) -> None:
        """Take in a guest that has only read the submission's text."""
        self._unused.append(guest)

    def keep(self, guest: Guest) -> None:
        """Take back a guest that was asked to stay, and has given all of its answers."""
        self._idle.append(guest)

    def close(self) -> None:
        """End the idle guests."""
        for guest in (*_drained(self._idle), *_drained(self._unused)):
            guest.close()


class SharedGuests:
    """One submission's pools. A guest that has seen a hidden case never runs a visible one."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.visible, self.hidden = GuestPool(sandbox), GuestPool(sandbox)
        self.is_open = sandbox.shares

    def close(self) -> None:
        """Give every later check a fresh process."""
        self.is_open = False
        self.visible.close()
        self.hidden.close()


def _drained(guests: list[Guest]) -> Iterator[Guest]:
    """Take the guests off a list, from which other threads may be taking too."""
    with suppress(IndexError):
        while True:
            yield guests.pop()


def _is_ready(guest: Guest) -> bool:
    try:
        return bool(guest.receive(TIDYING_SECONDS) == {"ready": True})
    except GuestLost:
        return False
