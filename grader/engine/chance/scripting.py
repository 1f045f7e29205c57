"""Gives the verdicts on a function's scripted checks. docs/fairness.md has the reasoning.

The function is right if one fair steering makes every case right. If none does, the best one
shows its mistakes, unless its way of drawing is beyond steering.
"""

from collections.abc import Sequence
from functools import partial

from grader.engine.chance.candidates import candidates
from grader.engine.chance.confirming import fails_whatever_is_drawn, verdict_under
from grader.engine.chance.doubts import is_better_counted, is_open_to_doubt
from grader.engine.chance.frequency import leave_to_chance
from grader.engine.chance.screening import Screen, Screened, choose_samples
from grader.engine.chance.sites import WRONG_VALUES, misfit_problem, sites_of
from grader.engine.chance.tapes import tape_for
from grader.engine.chance.trust import draws_once_each, exactly_right, is_evident, is_proved
from grader.engine.demands.demand import Failure, Subject
from grader.engine.model.draws import Pool, Site, Steering
from grader.engine.model.key import Check
from grader.engine.model.record import replace
from grader.engine.run.attempt import explained
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict

FINALISTS = 12
MOST_CODES = 4
CLEAR_LEAD = 3  # cases, which luck alone seldom gives a steering
Verdicts = dict[str, Verdict]  # by the check's name


def scripted_verdicts(session: Session, subject: Subject, checks: Sequence[Check]) -> Verdicts:
    """Judge the checks together, since one steering has to serve them all."""
    natural = _verdicts(session, subject, checks, Steering())
    open_checks = [check for check in checks if not fails_whatever_is_drawn(natural[check.name])]
    if all(natural[check.name].passed for check in open_checks):
        return natural
    screen = Screen(session, subject, choose_samples(open_checks, natural))
    ranked, is_exhaustive = _ranked(screen, open_checks, natural)
    surest = max(ranked, key=partial(exactly_right, screen))
    best, verdicts = _best(session, subject, open_checks, ranked, surest, natural)
    if not (failed := [check for check in open_checks if not verdicts[check.name].passed]):
        return natural | verdicts
    may_presume = is_exhaustive and not is_better_counted(open_checks, verdicts)
    is_sure = is_proved(screen, surest) or (may_presume and is_evident(screen, best))
    has_taken = is_sure and not is_open_to_doubt(open_checks, natural)
    is_one_each = has_taken or draws_once_each(screen, best)
    for check in failed:
        verdict = _told(verdicts[check.name], subject)
        if not has_taken and not fails_whatever_is_drawn(verdict):
            verdict = _unsteered(session, subject, check, verdict, is_one_each)
        # Where frequencies cannot tell, one draw each from the wrong values is a plain mistake.
        is_misfit = verdict.unsteered and any(site.misfit for site in sites_of(verdict.results))
        if is_misfit and is_exhaustive and is_one_each:
            verdict = replace(verdict, unsteered=False)
        elif has_taken and not any(runs[0].drawn.spare for runs in verdict.results):
            tapes = partial(tape_for, steering=best.steering)
            verdict = explained(verdict, session, subject, check, tapes)
        verdicts[check.name] = verdict
    return natural | verdicts


def _verdicts(
    session: Session, subject: Subject, checks: Sequence[Check], steering: Steering
) -> Verdicts:
    return {check.name: verdict_under(session, subject, check, steering) for check in checks}


def _ranked(
    screen: Screen, checks: Sequence[Check], natural: Verdicts
) -> tuple[list[Screened], bool]:
    """Screen the steerings, the best first. Also say whether every relabelling was considered."""
    sites = sites_of(runs for check in checks for runs in natural[check.name].results)
    screened = screen.try_out(candidates(sites, screen.subject, checks))
    is_exhaustive = True
    # An index into a list of words fits the script in whatever order the program lists them.
    ways = {
        pool: site.way
        for check in checks
        for site in sites_of(natural[check.name].results)
        if site.way in ("place", "remainder")
        if check.chance and 0 <= site.pool < len(check.chance.pools)
        if _has_no_order(site, pool := check.chance.pools[site.pool])
    }
    for pool in ways:
        names = list(dict.fromkeys(map(str, pool.items)))
        is_suited = max(s.score[0] for s in screened) == len(screen.samples)
        orders = [] if is_suited else screen.relabellings(names)
        screened += screen.try_out(orders[:FINALISTS]) if orders else []
        if ways[pool] == "place":  # an index of the wrong size is wrong in any order
            is_set = len(names) == len(pool.items)  # repeats may lie anywhere in a list
            is_exhaustive = is_exhaustive and orders is not None and len(ways) == 1 and is_set
    return sorted(screened, key=lambda each: each.score, reverse=True), is_exhaustive


def _has_no_order(site: Site, pool: Pool) -> bool:
    """Say whether the site's values may stand for the pool's outcomes in any order."""
    if pool.numbers:  # a few are codes; more are counted
        return site.way == "place" and (site.kind == "words" or len(pool.items) <= MOST_CODES)
    return not pool.is_test


def _best(
    session: Session,
    subject: Subject,
    checks: Sequence[Check],
    ranked: Sequence[Screened],
    surest: Screened,
    natural: Verdicts,
) -> tuple[Screened, Verdicts]:
    """Run the steerings that did best on all the cases, and keep the one that passes most."""
    plainest = next(each for each in ranked if each.steering == Steering())
    leaders = [each for each in ranked if each.score == ranked[0].score]
    is_flawless = ranked[0].score[0] == len(ranked[0].verdicts)
    sites = sites_of(runs for check in checks for runs in natural[check.name].results)
    steered = [site for site in sites if site.way != "free"]
    fits = bool(steered) and not any(site.misfit for site in steered)
    is_by_value = fits and all(site.way == "value" for site in steered)
    is_as_good = fits and ranked[0].score[0] < plainest.score[0] + CLEAR_LEAD
    if is_flawless:
        finalists = [*leaders[:FINALISTS], plainest]
    else:
        # By value, the student saw the very outcomes that the report names.
        finalists = [plainest] if is_as_good and is_by_value else [leaders[0], surest, plainest]
    tried = []
    for each in {each.steering: each for each in finalists}.values():
        is_natural = each is plainest
        verdicts = (
            dict(natural) if is_natural else _verdicts(session, subject, checks, each.steering)
        )
        passed = sum(verdicts[check.name].passed for check in checks)
        if passed == len(checks):
            return each, verdicts
        tried.append(((passed, is_natural and is_as_good), each, verdicts))
    _, best, verdicts = max(tried, key=lambda attempt: attempt[0])
    return best, verdicts


def _told(verdict: Verdict, subject: Subject) -> Verdict:
    """Where no draw took the script because each has the wrong values, say that instead."""
    sites = sites_of(verdict.results)
    misfits = [site for site in sites if site.misfit and (site.misfit.missing or site.misfit.extra)]
    if not misfits or any(site.way != "free" for site in sites) or fails_whatever_is_drawn(verdict):
        return verdict
    likeliest = min(misfits, key=lambda site: site.kind == "words")
    return replace(verdict, failure=Failure(misfit_problem(likeliest, subject)))


def _unsteered(
    session: Session, subject: Subject, check: Check, verdict: Verdict, is_one_each: bool
) -> Verdict:
    """Judge by frequency a check whose script may not have taken."""
    found = leave_to_chance(session, subject, check)
    if not found.problem:
        return (
            replace(verdict, failure=None)
            if found.is_complete
            else replace(verdict, unsteered=True)
        )
    # The function is wrong. If its draws took the script, that run is the clearer way to show it.
    seen = verdict.failure and verdict.failure.seen
    is_misfit = is_one_each and verdict.failure and verdict.failure.problem.cause == WRONG_VALUES
    drawn = seen.drawn if seen else None
    took_script = drawn and drawn.used and not any(site.misfit for site in drawn.sites)
    if is_misfit or took_script or (drawn and not drawn.total and not drawn.foreign):
        return verdict
    return replace(verdict, failure=Failure(found.problem, found.case))
