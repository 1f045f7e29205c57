"""What more runs of the reference tell about its odds, once its cases are answered."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.chance.estimating import require_safe
from grader.engine.chance.exploring import exact_laws
from grader.engine.chance.frequency import (
    HITS,
    MOST_CASES,
    RAREST,
    REFERENCE_RUNS,
    WALKED,
    by_call,
    chance_of,
    exact_runs,
    hits_among,
    unscripted,
)
from grader.engine.chance.tapes import run_rounds, tape_for
from grader.engine.demands.demand import Context, Subject, Tried
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.sample import EXACT_LAWS, Sample
from grader.engine.demands.shows.demand import Shows
from grader.engine.model.draws import Origins, Steering
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation
from grader.engine.run.session import Session

LONGEST_DEAL = 40  # outcomes of a case that are tested for being drawn again on a repeat
LONGEST_COUNTED, MOST_CALLS = 8, 3
TRIAL_RUNS, LEAST_HITS = 100, 30  # a case with fewer hits is too rare to compare
MOST_WALKED = 10  # draws in a run


def with_odds(session: Session, context: Context, has_sample: bool) -> Context:
    """Add odds and refused repeats to the cases. Raises ValueError for an unsafe estimate.

    `has_sample` says that a sampled check of the function tests its odds anyway.
    """
    check = context.check
    if estimate := Estimate.of(check):
        require_safe(session, check, estimate)
    if (sample := Sample.of(check)) and check.reference_draws <= MOST_WALKED:
        cases = tuple(_with_exact_laws(session, check, sample, case) for case in check.cases)
        check = replace(check, cases=cases)
    if check.chance and check.chance.kind != "chances":
        check = _with_redraws(session, context.subject, check)
    if check.chance and not has_sample:
        check = _with_hits(session, context, check)
    pairs = zip(context.tried, check.cases, strict=True)
    return replace(context, check=check, tried=[replace(each, case=case) for each, case in pairs])


def _with_hits(session: Session, context: Context, check: Check) -> Check:
    """Note how often the reference, left to chance, does as in each short case.

    A script's own chance will not do where it is unknown, or where other scripts end alike.
    """
    assert check.chance
    pools, subject, shows = check.chance.pools, context.subject, Shows.of(check)

    def count(runs: Sequence[Observation], case: Case) -> int:
        passing = hits_among(runs, subject, check, case)
        if not shows:
            return len(passing)
        # Its output may hold another case's facts by accident, as a student's need not.
        due = shows.shown(case)
        return sum(shows.expect(Tried(case, (seen,)), context) == due for seen in passing)

    short = [case for case in check.cases if 0 < len(case.script) <= LONGEST_COUNTED]
    unweighed = [c for c in short if len(c.script) > 1 or chance_of(c, pools) < RAREST]
    found: dict[int, dict[str, int]] = {}
    for cases in by_call(unweighed[:MOST_CASES])[:MOST_CALLS]:
        runs = ways = exact_runs(session, check, cases[0])
        if not ways:
            trial = unscripted(session, check, cases[0], TRIAL_RUNS)
            if all(count(trial, case) < 2 for case in cases):
                continue
            runs = unscripted(session.with_seed("hits"), check, cases[0], REFERENCE_RUNS)
        for case in cases if ways or len(runs) == REFERENCE_RUNS else ():
            if (hits := round(count(runs, case) * REFERENCE_RUNS / len(runs))) >= LEAST_HITS:
                found[id(case)] = {HITS: hits, WALKED: True} if ways else {HITS: hits}
    counted = (replace(c, expected=c.expected | found.get(id(c), {})) for c in check.cases)
    return replace(check, cases=tuple(counted))


def _with_exact_laws(session: Session, check: Check, sample: Sample, case: Case) -> Case:
    laws = exact_laws(session, check, sample, case) if sample.measures else {}
    return replace(case, expected=case.expected | {EXACT_LAWS: laws}) if laws else case


def _with_redraws(session: Session, subject: Subject, check: Check) -> Check:
    """Mark the outcomes before which the reference would refuse a repeat, and draw again.

    To a student, that is the same as drawing from what is left.
    """
    steps = [(case, step) for case in check.cases for step in _after_another(case)]
    if not _redrawn(session, subject, check, steps[:4]):
        return check
    redrawn = _redrawn(session, subject, check, steps)
    cases = []
    for case in check.cases:
        following = {*case.origins.following, *(step for each, step in redrawn if each is case)}
        cases.append(
            replace(case, origins=replace(case.origins, following=tuple(sorted(following))))
        )
    return replace(check, cases=tuple(cases))


def _after_another(case: Case) -> list[int]:
    pools = tuple(map(case.origins.pool_of, range(len(case.script))))
    steps = range(1, min(len(pools), LONGEST_DEAL))
    return [s for s in steps if pools[s] == pools[s - 1] and s not in case.origins.following]


def _redrawn(
    session: Session, subject: Subject, check: Check, steps: Sequence[tuple[Case, int]]
) -> list[tuple[Case, int]]:
    """Return the steps before which a repeat of the last outcome changes nothing."""
    doubled = [_doubled(case, step) for case, step in steps]
    rounds = [[(case, tape_for(case, Steering()))] for case in doubled]
    verdicts = run_rounds(session, subject, check, rounds) if rounds else []
    found = []
    for (case, step), verdict in zip(steps, verdicts, strict=True):
        drawn = verdict.results[0][0].drawn if verdict.passed else None
        if drawn and drawn.used == len(case.script) + 1 and not drawn.beyond:
            found.append((case, step))
    # A loop that waits for one outcome takes a repeat as it takes anything else: it is no refusal.
    others = [_doubled(case, step, _unused(check, case, step)) for case, step in found]
    rounds = [[(case, tape_for(case, Steering()))] for case in others]
    verdicts = run_rounds(session, subject, check, rounds) if rounds else []
    return [
        (case, step)
        for (case, step), verdict in zip(found, verdicts, strict=True)
        if verdict.results and verdict.results[0][0].drawn.used <= len(case.script)
    ]


def _unused(check: Check, case: Case, step: int) -> str:
    assert check.chance
    pool = check.chance.pools[case.origins.pool_of(step)]
    return next(
        (str(item) for item in pool.items if str(item) not in case.script), case.script[step]
    )


def _doubled(case: Case, step: int, outcome: str | None = None) -> Case:
    """Put an outcome before the step: by default, the one before it again."""
    origins = case.origins
    script = (*case.script[:step], outcome or case.script[step - 1], *case.script[step:])
    pools = (*origins.pools[: step + 1], *origins.pools[step:])
    following = tuple(each + (each >= step) for each in origins.following)
    return replace(case, script=script, origins=Origins(pools, following, origins.opening))
