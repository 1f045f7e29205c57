"""A candidate is the student's file with some edits made to it."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from grader.engine.diagnosis.kinds import KINDS
from grader.engine.model.record import field, record

ALIKE = 0.7  # lines that share so much are taken for one line, changed
Piece = tuple[int, int]  # its first and last line, in the file as it was handed in
Changes = Mapping[Piece, str]  # the new text of each piece, ending in a newline


@record
class Edit:
    """One change that was made, as the student is told of it."""

    kind: str
    lines: tuple[int, ...]  # in the file as it was handed in
    about: str
    writes: str  # the new code, without its surroundings

    @property
    def advice(self) -> str:
        """What is wrong at the first of its lines."""
        advice = KINDS[self.kind].advice.format(self.about)
        *others, last = map(str, self.lines[1:] or (0,))
        if last == "0":
            return advice
        where = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
        return f"{advice} The same goes for {where}."


@record
class Candidate:
    """The pieces that differ from the student's, and the edits that made them so."""

    changes: dict[Piece, str] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()

    @property
    def rarity(self) -> int:
        """How unusual its mistakes are, all together."""
        return sum(KINDS[edit.kind].rarity for edit in self.edits)


def text_of(piece: Piece, text: str) -> str:
    """Return a piece of a file's text."""
    return "\n".join(text.split("\n")[piece[0] - 1 : piece[1]]) + "\n"


def changed_text(text: str, changes: Changes) -> str:
    """Return a file's text with new pieces in it."""
    lines = text.split("\n")
    for (first, last), new in sorted(changes.items(), reverse=True):
        lines[first - 1 : last] = new.removesuffix("\n").split("\n")
    return "\n".join(lines)


def origins(old: str, new: str) -> dict[int, int]:
    """Return the line of `old` that each line of `new` came from. Added lines are left out."""
    before, after = ([line.strip() for line in text.split("\n")] for text in (old, new))
    found: dict[int, int] = {}
    for tag, start, end, new_start, new_end in SequenceMatcher(
        None, before, after, False
    ).get_opcodes():
        if tag == "equal" or (tag == "replace" and end - start == new_end - new_start):
            found |= {new_start + n + 1: start + n + 1 for n in range(end - start)}
    lost = [n for n in range(1, len(before) + 1) if n not in found.values()]
    gained = [n for n in range(1, len(after) + 1) if n not in found]
    pairs = [
        (SequenceMatcher(None, before[old - 1], after[new - 1]).ratio(), new, old)
        for new in gained
        for old in lost
    ]
    for likeness, number, origin in sorted(pairs, reverse=True):
        if likeness >= ALIKE and number not in found and origin not in found.values():
            found[number] = origin
    return found
