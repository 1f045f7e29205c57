"""Makes a set of the student's own objects iterate in the same order in every run.

Python hashes such an object by its address, which depends on all that the process did before.
Here the hash comes from the order in which the objects were first hashed.
"""

import builtins
from _weakref import ref
from typing import Any

DECORATOR = "__steady_hash__"  # `parsing` puts it on each of the student's classes
SCRAMBLER = 0x9E3779B97F4A7C15  # or sets would keep the order of insertion, which none may rely on


class Identities:
    """Gives the student's objects hashes that do not depend on their addresses."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[int, object]] = {}  # by address: the hash, and a hold on it
        self._given = 0
        vars(builtins)[DECORATOR] = self._decorate

    def restart(self) -> None:
        """Give out the same hashes again, for a fresh copy of the program."""
        self._given = 0

    def _decorate(self, cls: Any) -> Any:
        known, address_of = self._known, id

        def steady_hash(instance: Any) -> int:
            if entry := known.get(address_of(instance)):
                return entry[0]
            # A subclass may have a further base, which hashes by value or not at all.
            inherited: Any = super(cls, type(instance)).__hash__
            if inherited is object.__hash__:
                return self._give(instance, address_of(instance))
            if inherited is None:
                raise TypeError(f"unhashable type: {type(instance).__name__!r}")
            return int(inherited(instance))

        if cls.__hash__ is object.__hash__ and isinstance(cls, type):
            type.__setattr__(cls, "__hash__", steady_hash)
        return cls

    def _give(self, instance: object, address: int) -> int:
        self._given += 1
        number = self._given * SCRAMBLER % 2**64
        number = (number ^ number >> 29) * SCRAMBLER % 2**64 >> 34
        try:
            hold: object = ref(instance, lambda _: self._known.pop(address, None))
        except TypeError:  # it has __slots__. While it is kept, no other object gets its address.
            hold = instance
        self._known[address] = number, hold
        return number
