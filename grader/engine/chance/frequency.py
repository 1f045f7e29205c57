"""Judges scripted cases without steering: each must come about by itself, often enough.

A program with the reference's odds does what a script makes the reference do at least as often
as that script would come up by chance. Where the key says how often the reference does it, the two
must agree.
"""

from collections.abc import Sequence

from grader.engine.chance.exploring import LEEWAY, every_way
from grader.engine.chance.statistics import binomial_tail, two_sample_tail
from grader.engine.demands.demand import Failure, Subject
from grader.engine.demands.order import demands_of, first_failure
from grader.engine.model.draws import Pool
from grader.engine.model.key import Case, Check
from grader.engine.model.observations import Observation, Runs
from grader.engine.model.problem import Problem
from grader.engine.model.record import record, replace
from grader.engine.run.session import Session

HITS = "hits"  # in `Case.expected`: how many of the reference's unscripted runs pass the case
WALKED = "walked"  # there too, if that number comes from every way that its draws can come up
REFERENCE_RUNS, LEAST_RUNS = 1200, 400
RAREST = 1 / 300  # a rarer case would take too many runs
FIRST_HITS, ALL_HITS = 15, 80  # expected in the first runs, and in all
MOST_RUNS = 8000
MOST_CASES = 12  # that get runs of their own
MOST_COUNTED = 48  # with those that share their runs
NEARLY = 0.85  # of the expected hits. So many in the first runs settle the matter.
Odds = list[tuple[float, Case]]  # cases, each after the chance of its script


@record
class Frequencies:
    """What leaving a check's cases to chance has shown."""

    problem: Problem | None = None
    case: Case | None = None
    is_complete: bool = False  # every case was likely enough to be tested


def leave_to_chance(session: Session, subject: Subject, check: Check) -> Frequencies:
    """Run each likely case many times with no script, and count the runs that it describes."""
    assert check.chance
    if failure := wrong_odds(session, subject, check):
        return Frequencies(failure.problem, failure.case)
    pools = check.chance.pools
    scripted = sorted((c for c in check.cases if c.script), key=lambda c: -chance_of(c, pools))
    likely = [case for case in scripted if chance_of(case, pools) >= RAREST]
    groups = by_call(likely[:MOST_COUNTED])[:MOST_CASES]
    alpha = subject.alpha / 4 / max(MOST_CASES, sum(map(len, groups)))
    for number, cases in enumerate(groups):
        odds = [(chance_of(case, pools), case) for case in cases]
        if short := _exactly_short(session, subject, check, odds):
            return short
        found = _count(session.with_seed(str(number)), subject, check, odds, alpha)
        if not found.is_complete:
            return found
    return Frequencies(is_complete=all(HITS in case.expected for case in scripted[len(likely) :]))


def _exactly_short(
    session: Session, subject: Subject, check: Check, odds: Odds
) -> Frequencies | None:
    """Return a case that too few ways of the call's draws bring about, if they can all be run."""
    ways = exact_runs(session, check, odds[0][1])
    for chance, case in odds if ways else ():
        share = len(hits_among(ways, subject, check, case)) / len(ways)
        if share < (1 - LEEWAY) * chance:
            return Frequencies(_inexact(subject, share, chance), case)
    return None


def _count(
    session: Session, subject: Subject, check: Check, odds: Odds, alpha: float
) -> Frequencies:
    """Test cases of one call on the same runs: a few first, and more for those that fall short."""
    for look, wanted in (("first", FIRST_HITS), ("all", ALL_HITS)):
        size = min(MOST_RUNS, round(wanted / min(chance for chance, _ in odds)))
        runs = unscripted(session.with_seed(look), check, odds[0][1], size)
        short: Odds = []
        for chance, case in odds:
            hits, made = len(hits_among(runs, subject, check, case)), len(runs)
            if hits == made and chance < 1 and not _draws(session, check, case):
                message = (
                    f"{subject.function.label} must use chance here, but it makes no random draw."
                )
                return Frequencies(Problem("does not use chance", message), case)
            if look == "all" and hits < made * chance and binomial_tail(hits, made, chance) < alpha:
                problem = _too_seldom_or_often(subject, hits, made, chance, " or more")
                return Frequencies(problem, case)
            if hits < NEARLY * size * chance:
                short.append((chance, case))
        if not (odds := short):
            break
    return Frequencies(is_complete=len(runs) == size)


def wrong_odds(
    session: Session, subject: Subject, check: Check, steered: Sequence[Runs] = ()
) -> Failure | None:
    """Return a case that comes about by itself more or less often than it does in the reference.

    `steered` are the program's own runs of the cases, if those are known to be right.
    """
    own = {id(case): runs[0] for case, runs in zip(check.cases, steered, strict=False)}
    for cases in by_call([case for case in check.cases if HITS in case.expected]):
        is_exact = all(WALKED in case.expected for case in cases)
        ways = exact_runs(session, check, cases[0]) if is_exact else []
        fewest = min(case.expected[HITS] for case in cases)
        size = min(REFERENCE_RUNS, max(LEAST_RUNS, REFERENCE_RUNS * 2 * ALL_HITS // fewest))
        runs = ways or unscripted(session.with_seed("odds"), check, cases[0], size)
        for case in cases:
            usual = case.expected[HITS]
            expected = len(runs) * usual / REFERENCE_RUNS
            hits = _sure_hits(runs, expected, subject, check, case, own.get(id(case)))
            if hits is None:
                continue
            if ways and abs(hits - expected) > LEEWAY * expected:
                return Failure(_inexact(subject, hits / len(runs), usual / REFERENCE_RUNS), case)
            if two_sample_tail(hits, len(runs), usual, REFERENCE_RUNS) < _alpha(subject) / 2:
                problem = _too_seldom_or_often(subject, hits, len(runs), usual / REFERENCE_RUNS)
                return Failure(problem, case)
    return None


def _sure_hits(
    runs: Sequence[Observation],
    expected: float,
    subject: Subject,
    check: Check,
    case: Case,
    own: Observation | None,
) -> int | None:
    """Count the runs that pass the case. Return None if too many may do so only by accident.

    Wordy output can hold a case's facts by accident. So where output is read, the only hits that
    can be too many are those just like the program's `own` right run of the case.
    """
    hits = hits_among(runs, subject, check, case)
    if len(hits) <= expected or not any(demand.reads_output() for demand in demands_of(check)):
        return len(hits)
    alike = sum(_likeness(hit) == _likeness(own) for hit in hits) if own else 0
    return alike if alike > expected else None


def exact_runs(session: Session, check: Check, case: Case) -> list[Observation]:
    """Return equally likely runs that cover every way of a short call with no memory, or none."""
    runs = every_way(session, check, case)
    ends = list(map(_likeness, runs))
    return runs if ends == ends[::-1] else []


def by_call(cases: Sequence[Case]) -> list[list[Case]]:
    """Group the cases that differ only in their scripts, so that the same runs serve them all."""
    groups: dict[str, list[Case]] = {}
    for case in cases:
        options = {key: given for key, given in case.options.items() if key != "returns"}
        groups.setdefault(repr((case.call, case.setup, case.answers, options)), []).append(case)
    return list(groups.values())


def unscripted(session: Session, check: Check, case: Case, runs: int) -> list[Observation]:
    """Run the case's call so many times with no script, or fewer if the process is lost."""
    trials = session.trials(check, [(number, case) for number in range(runs)])
    results = session.run(replace(session.request(check, trials), keep_going=True))
    return [each[0] for each in results]


def hits_among(
    runs: Sequence[Observation], subject: Subject, check: Check, case: Case
) -> list[Observation]:
    """Return the runs that pass the case."""
    alike: dict[str, list[Observation]] = {}
    for seen in runs:
        alike.setdefault(_likeness(seen), []).append(seen)
    alone = replace(check, cases=(case,))
    passing = (each for each in alike.values() if not first_failure(subject, alone, [(each[0],)]))
    return [seen for each in passing for seen in each]


def _likeness(seen: Observation) -> str:
    return repr((seen.value, seen.stop, seen.error, seen.output, seen.asked, seen.readings))


def _alpha(subject: Subject) -> float:
    """Return one case's share of the check's chance of failing correct work."""
    return subject.alpha / 4 / MOST_CASES


def chance_of(case: Case, pools: Sequence[Pool]) -> float:
    """Return the chance of the case's script, or 0 where that is not known."""
    chance = 1.0
    gone: dict[int, list[str]] = {}
    for step, outcome in enumerate(case.script):
        index = case.origins.pool_of(step)
        pool = pools[index]
        if pool.is_test or chance < RAREST:
            return 0
        taken = gone[index] = gone.get(index, []) if step in case.origins.following else []
        own, total = pool.weight(outcome), pool.total
        if own > taken.count(outcome):  # otherwise it is a repeat, which the reference draws again
            chance *= (own - taken.count(outcome)) / (total - (0 if pool.weights else len(taken)))
            taken.append(outcome)
    return chance


def _draws(session: Session, check: Check, case: Case) -> bool:
    ((seen, *_),) = session.observe(replace(check, cases=(case,)))
    return bool(seen.drawn.total or seen.drawn.foreign)


def _too_seldom_or_often(
    subject: Subject, hits: int, runs: int, chance: float, or_more: str = ""
) -> Problem:
    often = f"{hits:,}" if hits else "none"
    message = (
        f"Left to chance, {subject.function.label} did what these outcomes call for in {often} of"
        f" {runs:,} runs; about {round(runs * chance):,}{or_more} would be right."
    )
    return Problem("the odds are wrong", message)


def _inexact(subject: Subject, chance: float, wanted: float) -> Problem:
    message = (
        f"Taking every way that its draws can come up, {subject.function.label} does what these"
        f" outcomes call for {chance:.1%} of the time instead of {wanted:.1%}."
    )
    return Problem("the odds are wrong", message)
