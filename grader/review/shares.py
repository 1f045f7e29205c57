"""Divides the work between TAs, by student or by exercise."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.decisions.kinds import Split


@dataclass(frozen=True)
class Share:
    """What one TA looks after. Without a split, that is everything."""

    name: str = ""
    divided: str = ""
    owners: Mapping[str, str] | None = None
    names: Sequence[str] = ()

    def has_student(self, student: str) -> bool:
        """Whether any of this student's work falls to this TA."""
        return self.divided != "students" or self._owner(student) == self.name

    def has_part(self, part: str) -> bool:
        """Whether this exercise or rubric item falls to this TA."""
        return self.divided != "exercises" or self._owner(part) == self.name

    def has_whole(self, student: str) -> bool:
        """Whether this TA settles what concerns the student's work as a whole, such as a zero."""
        return not self.divided or self._owner(student) == self.name

    def _owner(self, name: str) -> str:
        """Return the TA who looks after a student or an item.

        What the split does not list, such as late work, goes to the same TA on every copy.
        """
        lot = zlib.crc32(ascii(name).encode()) % len(self.names)
        return (self.owners or {}).get(name, self.names[lot])


def share_of(split: Split | None, name: str) -> Share:
    """Return this TA's share; the whole class for someone who has none."""
    if split is None or name not in split.shares:
        return Share()
    owners = {each: owner for owner, share in split.shares.items() for each in share}
    return Share(name, split.divided, owners, sorted(split.shares))


def dealt(items: Sequence[str], names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Deal the items out in turn, so that the shares differ by one at most."""
    return {name: tuple(items[place :: len(names)]) for place, name in enumerate(names)}
