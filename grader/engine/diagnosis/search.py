"""Looks for a few edits after which a function is right on every case: best first, and bounded."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count

from grader.engine.diagnosis.candidates import Candidate, Edit
from grader.engine.diagnosis.editor import Editor
from grader.engine.diagnosis.kinds import KINDS
from grader.engine.diagnosis.paring import plainest
from grader.engine.diagnosis.tryout import LOST, NO_RESULT, WRONG, Run, Tryout
from grader.engine.model.record import record

MOST_RARITY = 7  # beyond it, a candidate may be right but no longer explains the mistake
PANEL = 20  # cases that candidates are ranked on
PROBES = 4  # failing cases, on one of which a candidate must do better to get that far
BATCH = 150
MOST_REFUTED = 6  # by the fresh cases, which would otherwise be fresh no longer
# Steps for one run: at first, the bounds of what ranking allows, and for a likely winner.
FIRST_STEPS, FEWEST_STEPS, MOST_STEPS, AMPLE_STEPS = 20_000, 400, 10_000, 200_000
LOSS_FOR_AN_EDIT, LOSS_FOR_RARITY = 0.08, 0.02


@record
class Ranked:
    """A candidate, and what it did on some cases."""

    candidate: Candidate
    runs: dict[int, Run]  # by case

    @property
    def failing(self) -> list[int]:
        """The cases that it gets wrong."""
        return [case for case, run in self.runs.items() if run.loss]

    def loss(self, cases: Sequence[int]) -> float:
        """Return how wrong it is on average, on those of the cases that it has run."""
        losses = [self.runs[case].loss for case in cases if case in self.runs]
        return sum(losses) / len(losses)


class Search:
    """The search for one function. It is the same on every machine, as it counts steps."""

    def __init__(self, editor: Editor, tryout: Tryout, most_edits: int) -> None:
        self._editor, self._tryout, self._most_edits = editor, tryout, most_edits
        [self._start] = self._ranked([Candidate()], tryout.known, FIRST_STEPS)
        failing = self._start.failing
        passing = [case for case in tryout.known if case not in failing]
        self._panel = _spread(failing, max(PANEL // 2, PANEL - len(passing)))
        self._panel += _spread(passing, PANEL - len(self._panel))
        self._steps = min(max(FEWEST_STEPS, 3 * tryout.longest), MOST_STEPS)
        self._refuted = 0
        self._successors: dict[tuple[Edit, ...], list[Candidate]] = {}

    def winners(self, allowance: int) -> Iterator[Candidate]:
        """Yield candidates that are right on every case, until `allowance` steps are spent."""
        order = count()
        queue = [(0.0, next(order), self._start)] if self._start.failing else []
        texts, behaviours = set[object](), set[object]()
        while queue:
            parent = heapq.heappop(queue)[-1]
            successors = [c for c in self._after(parent.candidate) if self._explains(c)]
            new = [each for each in successors if _key(each) not in texts]
            texts.update(map(_key, new))
            for at in range(0, len(new), BATCH):
                if not self._tryout.has_room(allowance) or self._refuted > MOST_REFUTED:
                    return
                for ranked in self._promising(parent, new[at : at + BATCH]):
                    if not ranked.failing:
                        if not self._tryout.has_room(2 * allowance):
                            return
                        ranked = self._examined(ranked.candidate)
                    if not ranked.failing:
                        yield plainest(ranked.candidate, self._after, self._wins, self._editor)
                    elif (
                        len(ranked.candidate.edits) < self._most_edits
                        and _behaviour(ranked) not in behaviours
                    ):
                        behaviours.add(_behaviour(ranked))
                        heapq.heappush(queue, (self._rank(ranked), next(order), ranked))

    def classics(self) -> list[Edit]:
        """Return the classic mistakes that the failing runs bear out, at most one for each line."""
        if not self._start.failing:
            return []
        suspects = [c for c in self._after(Candidate()) if KINDS[c.edits[0].kind].classic]
        # What a run does may depend on the runs before it, so the start is run in the same way.
        start, *tried = self._ranked([Candidate(), *suspects[:BATCH]], self._panel, self._steps)
        found: list[Edit] = []
        for ranked in sorted(tried, key=lambda ranked: ranked.loss(self._panel)):
            edit = ranked.candidate.edits[0]
            is_new = all(e.kind != edit.kind and e.lines[0] != edit.lines[0] for e in found)
            if is_new and _bears_out(start, ranked):
                found.append(edit)
        return found

    def _explains(self, candidate: Candidate) -> bool:
        """Say whether its edits could be told as the student's mistakes, were it to be right."""
        edit = candidate.edits[-1]
        if candidate.rarity > MOST_RARITY or sum(len(e.lines) > 1 for e in candidate.edits) > 1:
            return False
        if not KINDS[edit.kind].classic or all(run is LOST for run in self._start.runs.values()):
            return True
        # An earlier edit may have made this mistake.
        firsts = (each.edits[0] for each in self._after(Candidate()))
        return any(KINDS[first.kind].classic and first.lines == edit.lines for first in firsts)

    def _after(self, candidate: Candidate) -> list[Candidate]:
        if candidate.edits not in self._successors:
            types = self._tryout.types(candidate, self._panel, self._steps // 4)
            self._successors[candidate.edits] = self._editor.successors(candidate, types)
        return self._successors[candidate.edits]

    def _ranked(
        self, candidates: Sequence[Candidate], cases: Sequence[int], steps: int
    ) -> list[Ranked]:
        pairs = zip(candidates, self._tryout.run(candidates, cases, steps), strict=True)
        return [Ranked(each, dict(zip(cases, runs, strict=True))) for each, runs in pairs]

    def _promising(self, parent: Ranked, candidates: list[Candidate]) -> list[Ranked]:
        """Rank those that do better than their parent somewhere, or may with one more edit."""
        probes = _probes(parent)
        probed = self._ranked(candidates, probes, self._steps)
        kept = [ranked.candidate for ranked in probed if _is_progress(parent, ranked)]
        return self._ranked(kept, self._panel, self._steps)

    def _rank(self, ranked: Ranked) -> float:
        candidate = ranked.candidate
        doubtful = sum(KINDS[edit.kind].rarity > 0 for edit in candidate.edits)
        return (
            ranked.loss(self._panel)
            + LOSS_FOR_AN_EDIT * doubtful
            + LOSS_FOR_RARITY * candidate.rarity
        )

    def _examined(self, candidate: Candidate) -> Ranked:
        """Run a likely winner on every case. Any that it fails join the panel."""
        [ranked] = self._ranked([candidate], self._tryout.known, AMPLE_STEPS)
        if not ranked.failing:
            [on_fresh] = self._ranked([candidate], self._tryout.fresh, AMPLE_STEPS)
            ranked = Ranked(candidate, ranked.runs | on_fresh.runs)
            self._refuted += bool(ranked.failing)
        self._panel += [case for case in _spread(ranked.failing, 2) if case not in self._panel]
        return ranked

    def _wins(self, candidate: Candidate) -> bool:
        [ranked] = self._ranked([candidate], self._panel, self._steps)
        return not ranked.failing and not self._examined(candidate).failing


def _spread(cases: Sequence[int], most: int) -> list[int]:
    """Return at most so many of the cases, evenly spaced from the first."""
    if len(cases) <= most:
        return list(cases)
    return [cases[n * len(cases) // most] for n in range(most)]


def _probes(ranked: Ranked) -> list[int]:
    """Choose a few failing cases, which fail in as many different ways as possible."""
    by_cause = {ranked.runs[case].cause: case for case in reversed(ranked.failing)}
    by_result = {ranked.runs[case].likeness: case for case in ranked.failing}
    spread = (*_spread(list(by_result.values()), PROBES), *_spread(ranked.failing, PROBES))
    return list(dict.fromkeys([*by_cause.values(), *spread]))[:PROBES]


def _is_progress(parent: Ranked, probed: Ranked) -> bool:
    pairs = [(parent.runs[case], run) for case, run in probed.runs.items()]
    if any(after.loss < before.loss or before is LOST for before, after in pairs):
        return True
    # One mistake can hide another, so a usual edit need only make a difference, and do no harm.
    rarity = KINDS[probed.candidate.edits[-1].kind].rarity
    differs = any(after.likeness != before.likeness for before, after in pairs)
    is_harmless = all(after.loss == before.loss for before, after in pairs)
    is_first = not parent.candidate.edits
    return differs and (rarity == 0 or (is_harmless and rarity <= 1 + is_first))


def _bears_out(start: Ranked, edited: Ranked) -> bool:
    """Say whether the runs show that the edit undoes a mistake."""
    kind, cases = edited.candidate.edits[0].kind, list(start.runs)
    before, after = start.runs, edited.runs
    if KINDS[kind].classic == "changes":
        changes = any(before[case].likeness != after[case].likeness for case in start.failing)
        mends = any(not after[case].loss for case in start.failing)
        return mends or (changes and edited.loss(cases) <= start.loss(cases))
    better = [case for case in cases if after[case].loss < before[case].loss]
    helped = [case for case in better if before[case].loss > WRONG or not after[case].loss]
    if kind == "prints instead of returning":  # and is not merely a print for finding bugs
        helped = [
            case for case in helped if before[case].cause in NO_RESULT and not after[case].loss
        ]
    return bool(helped) and all(after[case].loss <= before[case].loss for case in cases)


def _key(candidate: Candidate) -> object:
    return frozenset(candidate.changes.items())


def _behaviour(ranked: Ranked) -> object:
    if all(run is LOST for run in ranked.runs.values()):
        return _key(ranked.candidate)
    return tuple(run.likeness for run in ranked.runs.values())
