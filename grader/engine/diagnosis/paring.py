"""Pares a fix down to what it needs, since advice on a needless edit would be false."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from grader.engine.diagnosis.candidates import Candidate, Edit
from grader.engine.diagnosis.editor import Editor
from grader.engine.diagnosis.kinds import KINDS, REMOVALS
from grader.engine.model.record import replace

Successors = Callable[[Candidate], list[Candidate]]


def plainest(
    winner: Candidate, after: Successors, wins: Callable[[Candidate], bool], editor: Editor
) -> Candidate:
    """Return the winner with fewer edits, with removals for edits, and on fewer lines."""
    winner = next(filter(wins, _with_fewer_edits(winner, after)), winner)
    for edit in winner.edits:
        if KINDS[edit.kind].rarity:
            winner = next(filter(wins, _with_a_removal(winner, edit, after)), winner)
    for number, edit in enumerate(winner.edits):
        for line in edit.lines:
            if (lesser := _without_line(winner, number, line, editor)) and wins(lesser):
                winner = lesser
    return winner


def _with_fewer_edits(winner: Candidate, after: Successors) -> Iterator[Candidate]:
    for size in range(1, len(winner.edits)):
        for edits in combinations(winner.edits, size):
            yield from _made_of(edits, after)


def _with_a_removal(winner: Candidate, edit: Edit, after: Successors) -> Iterator[Candidate]:
    """Yield the winner with something taken out of a line, in place of the edit to that line."""
    wider = REMOVALS[: REMOVALS.index(edit.kind)] if edit.kind in REMOVALS else REMOVALS
    for rest in _made_of([each for each in winner.edits if each != edit], after):
        on_the_line = [each for each in after(rest) if each.edits[-1].lines == edit.lines]
        for kind in wider:
            yield from (each for each in on_the_line if each.edits[-1].kind == kind)


def _without_line(winner: Candidate, number: int, line: int, editor: Editor) -> Candidate | None:
    """Return the winner with one line as it was, if an edit of several lines alone changed it."""
    edits = list(winner.edits)
    others = tuple(each for each in edits[number].lines if each != line)
    if not others or sum(line in edit.lines for edit in edits) > 1:
        return None
    edits[number] = replace(edits[number], lines=others)
    changes = editor.with_line_restored(winner.changes, line)
    return Candidate(changes, tuple(edits)) if changes != winner.changes else None


def _made_of(edits: Sequence[Edit], after: Successors) -> list[Candidate]:
    candidates = [Candidate()]
    for edit in edits:
        further = [c for each in candidates for c in after(each)]
        alike = [c for c in further if replace(c.edits[-1], writes=edit.writes) == edit]
        # An edit that moves code writes it anew, with or without the other edits in it.
        candidates = [c for c in alike if c.edits[-1] == edit] or alike[:1]
    return candidates
