"""Finds the draws that make a student's dice or chances come up as scripted.

The probe is run on tapes that give every draw of one signature the same number, so all of its
dice come up alike. Each outcome then has a *block*, and blocks are joined into any script.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, takewhile
from operator import not_
from random import Random

from grader.engine.chance.distribution import against_law
from grader.engine.demands import expressions
from grader.engine.model.draws import ANY, FLOAT, DrawType, Tape, Track
from grader.engine.model.key import Chance, Check, Probe
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.run.session import Session
from grader.engine.text.tokens import numbers_in

GRID = 120  # divides evenly among the faces of every usual die
SCATTERED = 200
FAIRNESS_RUNS = 3000
VARIATIONS = 12
PROBE_DRAWS = 60  # for each die or chance; a tape on which the probe never ends is soon given up
LONGEST_THROW = 8
Block = dict[DrawType, float]


@record
class Steering:
    blocks: dict[str, Block]  # by outcome
    layout: tuple[bool, ...] = (True,)  # of a throw's draws, which count; the rest get filler
    harmless: frozenset[DrawType] = frozenset()  # signatures that were seen not to matter
    exact: bool = False  # each outcome is one draw of each signature, so a failure is real

    def tape(self, script: Sequence[str]) -> Tape:
        tracks: dict[DrawType, list[float]] = {}
        outcomes, slots = list(self.blocks), cycle(self.layout)
        for outcome in script:
            filler = outcomes[outcomes.index(outcome) - 1]
            for name in (*(filler for _ in takewhile(not_, slots)), outcome):
                for signature, u in self.blocks[name].items():
                    tracks.setdefault(signature, []).append(u)
        return tuple(Track(drawn, tuple(numbers)) for drawn, numbers in tracks.items())

    def accounts_for(self, seen: Observation) -> bool:
        known = self.harmless.union(*self.blocks.values())
        return all(s in known or s.kind == "word" for s in seen.drawn.counts)


@record
class Findings:
    steerings: tuple[Steering, ...] = ()
    unfair: Problem | None = None
    reveals_nothing: bool = False  # plain draws, yet no outcome: the fault is not in the dice


@record
class _Run:
    block: Block
    draws: dict[DrawType, int]
    finished: bool
    outcome: str | None  # None where the run did not finish, or told nothing


def plain_steering(chance: Chance | None) -> Steering:
    """Face k is the middle of the k-th part of the range; a chance is at one end or the other."""
    if chance is None:
        return Steering({})
    n = len(chance.outcomes)
    points = [(k + 0.5) / n for k in range(n)] if chance.kind == "dice" else [1e-6, 1 - 1e-6]
    tracks = (ANY, DrawType("word", n))  # the second is for choice(["heads", "tails"])
    pairs = zip(chance.outcomes, points, strict=True)
    return Steering({name: dict.fromkeys(tracks, u) for name, u in pairs})


def mirrored(steering: Steering) -> Steering:
    blocks = steering.blocks.items()
    return Steering({name: {s: 1 - u for s, u in block.items()} for name, block in blocks})


def probe(session: Session, check: Check, chance: Chance, alpha: float) -> Findings:
    assert chance.probe
    prober = _Prober(session, check.name, chance, chance.probe)
    # The ends come first: they are the safest draws for a chance, whatever its probability.
    grid = sorted(((k + 0.5) / GRID for k in range(GRID)), key=lambda u: -abs(u - 0.5))
    runs = on_grid = prober.run([{ANY: u} for u in grid])
    signatures = _types_drawn(runs)
    if not signatures:
        return Findings()
    if not set(chance.outcomes) <= {run.outcome for run in runs}:
        runs = runs + prober.scatter(signatures, SCATTERED)
    found = {run.outcome: run for run in runs[::-1] if run.outcome in chance.outcomes}
    chosen = {name: found[name] for name in chance.outcomes if name in found}
    if len(chosen) < len(chance.outcomes):
        return _incomplete(prober, runs, len(chosen), alpha)
    harmless = prober.harmless(chosen, signatures)
    if harmless is None:
        return Findings()
    counts = {n for run in chosen.values() for s, n in run.draws.items() if s not in harmless}
    blocks = {
        name: {s: u for s, u in run.block.items() if s not in harmless}
        for name, run in chosen.items()
    }
    steering = Steering(blocks, harmless=harmless, exact=counts == {prober.probe.draws})
    if not steering.exact:
        layouts = _layouts(max(counts, default=1), prober.probe.draws)
        steerings = tuple(replace(steering, layout=layout) for layout in layouts)
        return Findings(steerings, prober.unfairness(runs, alpha))
    faces = Counter(run.outcome for run in on_grid if run.outcome is not None)
    even = faces.keys() == set(chance.outcomes) and len(set(faces.values())) == 1
    return Findings((steering,), None if even else prober.unfairness(runs, alpha))


def _types_drawn(runs: list[_Run]) -> list[DrawType]:
    types = {drawn for run in runs for drawn in run.draws}
    return sorted(types, key=lambda drawn: (drawn == FLOAT, str(drawn.size), drawn.kind))


def _layouts(drawn: int, needed: int) -> list[tuple[bool, ...]]:
    """Spare draws may come once, with every throw or with every die, before it or after."""
    layouts: list[tuple[bool, ...]] = [(True,)]
    for length, width in ((drawn, needed), (drawn // needed, 1)):
        starts = range(length - width + 1) if length <= LONGEST_THROW else (0, length - width)
        layouts += [tuple(at <= n < at + width for n in range(length)) for at in starts]
    return list(dict.fromkeys(layouts))


def _incomplete(prober: "_Prober", runs: list[_Run], found: int, alpha: float) -> Findings:
    """Some outcome never came up: the die lacks a face, or the function mishandles one."""
    sides = len(prober.chance.outcomes)
    signatures = {s for run in runs for s in run.draws if s.kind != "word"}
    # A throw of like dice must end the run. Other probes may have good reason to draw on.
    counted = [run for run in runs if run.finished or prober.probe.outcome != "shown"]
    totals = {sum(run.draws.get(s, 0) for s in signatures) for run in counted}
    # With one ordinary draw for each die, the probe has seen all that can happen.
    ordinary = signatures in ({DrawType("index", sides)}, {FLOAT}) and totals == {
        prober.probe.draws
    }
    die_is_sound = ordinary and (signatures != {FLOAT} or len(counted) < len(runs))
    unfair = prober.unfairness(runs, alpha) if found > sides / 2 and not die_is_sound else None
    return Findings(unfair=unfair, reveals_nothing=ordinary)


@record
class _Prober:
    session: Session
    name: str
    chance: Chance
    probe: Probe

    def run(self, blocks: list[Block]) -> list[_Run]:
        """If the process is lost on the way, the list is short."""
        check = Check(f"{self.name}/probe", "0", ())
        untaped = self.session.trials(check, [(n, self.probe.case) for n in range(len(blocks))])
        trials = [
            replace(trial, tape=tuple(Track(s, (u,)) for s, u in block.items()), loop=True)
            for trial, block in zip(untaped, blocks, strict=True)
        ]
        reads = self.probe.outcome == "shown" or expressions.uses_output([self.probe.outcome])
        request = self.session.request(check, trials)
        request = replace(
            request, keep_going=True, most_draws=PROBE_DRAWS * self.probe.draws, reads_output=reads
        )
        seen = [runs[0] for runs in self.session.run(request)]
        return [
            _Run(
                {s: block[s] if s in block else block.get(ANY, 0.5) for s in o.drawn.counts},
                o.drawn.counts,
                o.finished,
                name,
            )
            for block, o, name in zip(blocks, seen, self._outcomes(seen), strict=False)
        ]

    def scatter(self, signatures: list[DrawType], count: int) -> list[_Run]:
        source = Random(f"{self.session.seed}/{count}")
        return self.run([{s: source.random() for s in signatures} for _ in range(count)])

    def harmless(
        self, chosen: dict[str, _Run], signatures: list[DrawType]
    ) -> frozenset[DrawType] | None:
        """The signatures that change no outcome, or None if the blocks do not always work."""
        trials: list[tuple[DrawType | None, str, Block]] = []
        for name, run in chosen.items():
            trials += [(None, name, run.block)] * 3
            for signature in run.block if len(signatures) > 1 else ():
                values = ((k + 0.5) / VARIATIONS for k in range(VARIATIONS))
                trials += [(signature, name, {**run.block, signature: u}) for u in values]
        runs = self.run([block for _, _, block in trials])
        matter = {
            varied
            for (varied, name, _), run in zip(trials, runs, strict=False)
            if run.outcome != name
        }
        if None in matter or len(runs) < len(trials):
            return None
        return frozenset(signatures if len(signatures) > 1 else ()) - matter

    def unfairness(self, earlier: list[_Run], alpha: float) -> Problem | None:
        """A die that makes two draws of one signature would get one number twice: no fair test."""
        counts = [n for run in earlier if run.finished for n in run.draws.values()]
        if self.chance.kind != "dice" or max(counts, default=0) > self.probe.draws:
            return None
        runs = self.scatter(_types_drawn(earlier), FAIRNESS_RUNS)
        faces = Counter(run.outcome for run in runs if run.outcome is not None)
        law = dict.fromkeys(self.chance.outcomes, 1 / len(self.chance.outcomes))
        problem = against_law(faces, law, "", "rolls", alpha)
        lead = f"The die that {self.session.function.label} rolls is not fair:"
        return problem and replace(problem, message=f"{lead} {problem.message}")

    def _outcomes(self, seen: list[Observation]) -> list[str | None]:
        if self.probe.outcome == "shown":
            return _faces_shown(seen, len(self.chance.outcomes))
        names = (
            expressions.measure(self.probe.outcome, self.probe.case, o).strip("'") for o in seen
        )
        return [
            name if o.finished and name != expressions.NOT_MEASURABLE else None
            for o, name in zip(seen, names, strict=True)
        ]


def _faces_shown(seen: list[Observation], sides: int) -> list[str | None]:
    """A run's face is the small number that it shows more often than other runs do."""
    candidates = range(sides + 3)
    shown = [Counter(numbers_in(o.output)) if o.finished else None for o in seen]
    finished = [counts for counts in shown if counts is not None]
    usual = {n: min((counts[n] for counts in finished), default=0) for n in candidates}

    def face(counts: Counter[float]) -> str | None:
        best = max(candidates, key=lambda n: (counts[n] - usual[n], 0 < n <= sides, -n))
        return str(best) if counts[best] > usual[best] else None

    return [None if counts is None else face(counts) for counts in shown]
