"""A candidate is the student's file with some edits made to it."""

from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches

from grader.engine.diagnosis.kinds import KINDS
from grader.engine.model.record import field, record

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
    left = {line: n for n, line in enumerate(before, 1) if n not in found.values()}
    for number, line in enumerate(after, 1):
        if number not in found and (close := get_close_matches(line, left, 1, 0.7)):
            found[number] = left.pop(close[0])
    return found
