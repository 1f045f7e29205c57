"""Runs the reference on scripted cases, and learns what it draws each outcome from."""

from collections.abc import Iterator
from dataclasses import replace

from grader.compile.cases import Draft
from grader.engine.chance.sites import sites_of
from grader.engine.chance.tapes import tape_for
from grader.engine.demands.demand import ReferenceFault, must_raise
from grader.engine.demands.expressions import measure
from grader.engine.model.draws import EVERY_SITE, Learnt, Origins, Pool, Steering, Tape
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.model.record import record
from grader.engine.run.session import Session
from grader.engine.text.tokens import numbers_in


@record
class Probe:
    """A short run whose `outcome` tells what the reference's `draws` came up as."""

    case: Case
    outcome: str  # an expression, or "shown"
    draws: int


def reference_tapes(session: Session, check: Check, probe: Probe | None) -> Iterator[Tape]:
    """Yield the ways in which the reference may take a script, as tapes with no outcomes yet."""
    if not (chance := check.chance):
        yield Tape()
        return
    if chance.kind == "draws" or (chance.kind == "dice" and not probe):
        for one_from_shuffle in (False, True):
            for from_back in (False, True):
                steering = Steering(from_back=from_back)
                yield Tape(
                    steering=steering, learning=chance.kind, one_from_shuffle=one_from_shuffle
                )
    if chance.kind != "draws":
        steerings = [Steering(), Steering(free=("words",))]
        yield from (
            Tape(steering=s) for s in ([_probed(session, check, probe)] if probe else steerings)
        )


def with_script(draft: Draft, seen: Observation, tape: Tape, pools: list[Pool]) -> Case:
    """Return the case with the script that the reference took. New pools are added to `pools`."""
    case, drawn = draft.case, seen.drawn
    learnt = drawn.learnt or Learnt()
    scripted = len(case.script)
    is_cut_short = drawn.used < scripted and not (draft.open_script and drawn.used)
    if is_cut_short and learnt.refused:
        wanted = case.script[drawn.used]
        raise ReferenceFault(
            f"draws from {learnt.refused}, so it cannot draw {wanted!r}; change one"
        )
    for site in sites_of([(seen,)]):
        if site.way != "free" and site.misfit:
            unlike = f"draws from {site.misfit.drawn_from}, not {site.misfit.pool}"
            raise ReferenceFault(f"{unlike}; set `sides`, or use `draws`")
    is_unused = drawn.used < scripted and not draft.open_script
    has_crashed = seen.error and seen.error.kind != "SystemExit" and not must_raise(case)
    if (is_unused or drawn.beyond) and not seen.stop and not has_crashed:
        made = drawn.used + drawn.beyond
        raise ReferenceFault(
            f"draws {made} times, but {scripted} outcomes are scripted; make them agree"
        )
    if not tape.learning:
        if strangers := [name for name in case.script if name not in pools[0]]:
            raise ReferenceFault(f"cannot draw {strangers[0]!r}; change it, or set `sides`")
        opening = sum(site.opening for site in drawn.sites if site.way != "free")
        script = learnt.outcomes if draft.open_script else case.script
        return replace(case, script=script, origins=Origins(opening=min(opening, len(script))))
    pools += [pool for pool in learnt.pools if pool not in pools]
    indexes = tuple(pools.index(learnt.pools[own]) for own in learnt.origins.pools)
    origins = replace(learnt.origins, pools=indexes if any(indexes) else ())
    return replace(case, script=learnt.outcomes, origins=origins)


def _probed(session: Session, check: Check, probe: Probe) -> Steering:
    """Find the steering under which the probe tells each outcome that is scripted for it."""
    chance = check.chance
    assert chance
    outcomes = [str(item) for item in chance.pools[0].items]
    cases = tuple(replace(probe.case, script=(name,) * probe.draws) for name in outcomes)
    bare = Check(f"{check.name}/probe", "0", cases, chance=chance)
    ways = (Steering(), Steering(free=("words",)), Steering("remainder"), Steering("place"))
    for steering in (*ways, *(replace(way, mirrored=(EVERY_SITE,)) for way in ways)):
        trials = session.trials(bare, list(enumerate(cases)))
        taped = [replace(t, tape=tape_for(c, steering)) for t, c in zip(trials, cases, strict=True)]
        request = replace(session.request(bare, taped), keep_going=True, reads_output=True)
        runs = [seen for seen, *_ in session.run(request)]
        told = zip(outcomes, runs, strict=False)
        if len(runs) == len(outcomes) and all(_tells(probe, seen, name) for name, seen in told):
            return steering
    raise ValueError("the `probe` cannot steer the reference; check its `outcome` and `draws`")


def _tells(probe: Probe, seen: Observation, outcome: str) -> bool:
    if probe.outcome == "shown":
        return outcome.isdecimal() and int(outcome) in numbers_in(seen.output)
    return seen.finished and measure(probe.outcome, probe.case, seen).strip("'") == outcome
