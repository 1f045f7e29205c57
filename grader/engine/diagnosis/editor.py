"""Gets edits from the guest that parses the student's code."""

import re
from collections.abc import Collection, Mapping, Sequence

from grader.engine.diagnosis.candidates import Candidate, Changes, Edit, Piece, origins, text_of
from grader.engine.diagnosis.guests import start_guest
from grader.engine.model.plain import from_plain
from grader.engine.sandbox.launcher import Sandbox

SECONDS = 5.0
LONGEST_PIECE = 150  # lines
MOST_PIECES = 6
Types = Mapping[str, Sequence[str]]  # see `guest.search.variables`


class Editor:
    """Proposes edits to one function, and to the student's own helpers and values that it uses."""

    def __init__(
        self,
        sandbox: Sandbox,
        text: str,
        name: str,
        others: Collection[str],
        settled: Collection[Piece],
        forbidden: Collection[str],
    ) -> None:
        """`others` are functions, and `settled` pieces, to leave alone. No name means a program."""
        self._text = text
        self._forbidden = set(forbidden)
        self._guest = start_guest(
            sandbox, "editor", {"text": text, "name": name, "others": list(others)}
        )
        found = from_plain(tuple[tuple[int, ...], ...], self._guest.receive(SECONDS))
        pieces = [(first, last) for first, last in found if last - first < LONGEST_PIECE]
        self._pieces = [piece for piece in pieces if piece not in settled][:MOST_PIECES]

    def close(self) -> None:
        """End the guest."""
        self._guest.close()

    def successors(self, candidate: Candidate, types: Types) -> list[Candidate]:
        """Return the candidates that are one edit further on, the likeliest first."""
        found = []
        for piece in self._pieces:
            original = text_of(piece, self._text)
            text = candidate.changes.get(piece, original)
            self._guest.send({"text": text, "types": types})
            reply = self._guest.receive(SECONDS)
            came_from = origins(original, text)
            further = []
            for proposal in reply["edits"]:
                # A line that an earlier edit added holds no mistake of the student's.
                is_theirs = all(line in came_from for line in proposal["lines"])
                words = re.findall(r"\w+", proposal["writes"])
                if is_theirs and self._forbidden.isdisjoint(words):
                    lines = tuple(piece[0] - 1 + came_from[line] for line in proposal["lines"])
                    edit = Edit(proposal["kind"], lines, proposal["about"], proposal["writes"])
                    changes = candidate.changes | {piece: proposal["text"]}
                    further.append(Candidate(changes, (*candidate.edits, edit)))
            if not reply["compiles"]:
                return further  # nothing else can help until it does
            found += further
        return sorted(found, key=lambda successor: successor.rarity)

    def with_line_restored(self, changes: Changes, line: int) -> dict[Piece, str]:
        """Return the changes, with this line of the file as the student wrote it."""
        restored = dict(changes)
        for piece, text in changes.items():
            original, lines = text_of(piece, self._text), text.split("\n")
            for new, old in origins(original, text).items():
                if piece[0] - 1 + old == line:
                    lines[new - 1] = original.split("\n")[old - 1]
            restored[piece] = "\n".join(lines)
        return restored
