"""Draws as typed records: what a run drew, and the tape that decides what comes up."""

from typing import Literal

from grader.engine.model.record import record


@record
class DrawType:
    """A kind of draw. Types are told apart so that a random greeting does not use up a die."""

    kind: Literal["index", "word", "float", "any"]  # "any" stands for those with no track
    size: int = 0  # how many things an index or a word is drawn from


FLOAT = DrawType("float")
ANY = DrawType("any")


@record
class Track:
    """The numbers, from 0 to 1, that the draws of one type take in turn."""

    type: DrawType
    numbers: tuple[float, ...]


Tape = tuple[Track, ...]


@record
class Stack:
    """Hands to put in every deck of cards that is drawn from."""

    shapes: tuple[str, ...]
    places: tuple[int, ...]
    seed: str
    by_suit: bool = True  # where cards are numbers: a suit at a time, or else a rank at a time


@record
class DrawCount:
    """How many draws of one type were made."""

    type: DrawType
    count: int


@record
class Drawn:
    """What a run drew."""

    made: tuple[DrawCount, ...] = ()
    used: tuple[DrawCount, ...] = ()  # by track of the tape
    pile: int = 0  # the largest collection shuffled or picked from
    stacked: int = 0  # hands dealt from the stacked deck
    foreign: bool = False  # a source of chance that is not on the tape was loaded

    @property
    def counts(self) -> dict[DrawType, int]:
        """How many draws there were of each type."""
        return {each.type: each.count for each in self.made}

    @property
    def total(self) -> int:
        """How many draws there were in all."""
        return sum(each.count for each in self.made)
