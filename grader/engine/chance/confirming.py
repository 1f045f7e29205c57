"""Gives a check's verdict under one steering, with no part of it left to luck."""

from collections.abc import Sequence
from functools import partial

from grader.engine.chance.distribution import against_law
from grader.engine.chance.frequency import wrong_odds
from grader.engine.chance.sites import (
    WRONG_VALUES,
    has_extras,
    lacks_outcomes,
    misfit_problem,
    sites_of,
)
from grader.engine.chance.tapes import run_rounds, tape_for
from grader.engine.demands.demand import Failure, Subject
from grader.engine.model.draws import Site, Steering
from grader.engine.model.key import Check
from grader.engine.model.problem import Problem
from grader.engine.model.record import replace
from grader.engine.run.attempt import attempt
from grader.engine.run.session import Session
from grader.engine.run.verdict import Verdict

# Spare draws are varied over about this many runs; more where they go on beyond the script.
SPARE_RUNS, BEYOND_RUNS = 40, 300
MOST_ROUNDS, MOST_OUTCOMES = 64, 6000
FILLERS = (0.0, 0.5, 0.999)
TALLY_EACH, LEAST_TALLY, MOST_TALLY = 60, 3000, 60_000
BEYOND = " It went on drawing after the scripted outcomes, and what it did depended on that."
Variation = dict[str, float | None]


def verdict_under(session: Session, subject: Subject, check: Check, steering: Steering) -> Verdict:
    """Run the check under the steering. It passes only if that is a fair mapping of its draws."""
    verdict = attempt(session, subject, check, partial(tape_for, steering=steering))
    if fails_whatever_is_drawn(verdict):
        return verdict
    sites = sites_of(verdict.results)
    if lacking := [site for site in sites if lacks_outcomes(site)]:
        return replace(verdict, failure=Failure(misfit_problem(lacking[0], subject)))
    if verdict.failure:
        return verdict
    failure = (
        _not_drawing(verdict, subject, check)
        or _failure_when_varied(session, subject, check, steering, verdict)
        or (
            wrong_odds(session, subject, check, verdict.results)
            if _has_unknown_odds(check)
            else None
        )
        or (_unfair_helper(session, subject, check, steering) if steering.helper else None)
    )
    return replace(verdict, failure=failure)


def fails_whatever_is_drawn(verdict: Verdict) -> bool:
    """Say whether the failure would stand under any steering."""
    if not (failure := verdict.failure):
        return False
    # Unexpected outcomes can make correct code ask again, but never crash or run on.
    seen = failure.seen
    is_broken = seen and (seen.stop not in ("", "input") or (seen.error and seen.stop != "input"))
    return failure.problem.undecided or bool(is_broken and _is_about_the_ending(failure))


def _is_about_the_ending(failure: Failure) -> bool:
    """Say whether the run's exception is the complaint, and one that no case asks for."""
    error = failure.seen and failure.seen.error
    return not error or (error.kind != "SystemExit" and failure.problem.cause.startswith("crashes"))


def _has_unknown_odds(check: Check) -> bool:
    """Say whether a steering leaves the odds untested, as it does for `random() < p`."""
    return bool(check.chance and any(pool.is_test for pool in check.chance.pools))


def _not_drawing(verdict: Verdict, subject: Subject, check: Check) -> Failure | None:
    who = subject.function.label
    for case, (seen, *_) in zip(check.cases, verdict.results, strict=True):
        if case.script and not seen.drawn.used:
            message = f"{who} must use chance here, but it made no random draw for the outcome."
            return Failure(Problem("does not use chance", message), case, seen)
        if seen.drawn.missed:
            message = f"{who} cannot draw these outcomes one after another. Can a value repeat?"
            return Failure(Problem(WRONG_VALUES, message), case, seen)
        if seen.drawn.seeded and check.chance and not check.chance.is_seeded:
            message = f"{who} sets a fixed seed, so it draws the same values every time."
            advice = "Take random.seed out of your functions."
            return Failure(Problem("sets a fixed seed", f"{message} {advice}"), case, seen)
    return None


def _failure_when_varied(
    session: Session, subject: Subject, check: Check, steering: Steering, first: Verdict
) -> Failure | None:
    """Run the cases again with all that the script leaves open set otherwise."""
    sites = sites_of(first.results)
    variations = _variations(check, first, sites)
    if not variations:
        return None
    rounds = [[(c, tape_for(c, steering, **varied)) for c in check.cases] for varied in variations]
    for varied, verdict in zip(
        variations, run_rounds(session, subject, check, rounds), strict=True
    ):
        if not (failure := verdict.failure):
            continue
        if "filler" in varied:
            site = next(filter(has_extras, sites))
            starts_again = failure.seen and failure.seen.drawn.beyond
            if site.misfit and site.misfit.are_repeats and starts_again:
                continue  # it throws away all that it drew when one is a repeat
            return Failure(misfit_problem(site, subject))
        if "edge" in varied:
            return Failure(_uneven(next(site for site in sites if site.is_coarse), subject))
        if failure.seen and failure.seen.drawn.beyond:
            problem = replace(failure.problem, message=failure.problem.message + BEYOND)
            return replace(failure, problem=problem)
        return failure
    return None


def _variations(check: Check, first: Verdict, sites: Sequence[Site]) -> list[Variation]:
    drawn = [runs[0].drawn for runs in first.results]
    variations: list[Variation] = []
    if any(each.spare for each in drawn):
        runs = BEYOND_RUNS if any(each.beyond for each in drawn) else SPARE_RUNS
        affordable = MOST_OUTCOMES // max(1, sum(each.total for each in drawn))
        variations += [{}] * max(1, min(runs // len(check.cases), MOST_ROUNDS, affordable))
    if any(site.is_coarse for site in sites):
        variations += [{"edge": 0.0}, {"edge": 1.0}]
    if any(map(has_extras, sites)):
        variations += [{"filler": filler} for filler in FILLERS]
        variations += [{"filler": 0, "fillers_each": 3}]  # one second try is not enough
    return variations


def _uneven(site: Site, subject: Subject) -> Problem:
    who = subject.function.label
    message = (
        f"{who} turns its random number into an outcome unevenly, so the odds are wrong:"
        " an outcome is missing, extra, or likelier than it should be."
    )
    location = subject.survey.location(site.file, site.line)
    return Problem("the odds are wrong", message, location=location)


def _unfair_helper(
    session: Session, subject: Subject, check: Check, steering: Steering
) -> Failure | None:
    """Test the odds of the steered helper, since steering would hide them."""
    assert check.chance
    case = next(case for case in check.cases if case.script)
    pool = check.chance.pools[case.origins.pool_of(0)]
    law = {name: pool.weight(name) / pool.total for name in map(str, pool.items)}
    calls = min(MOST_TALLY, max(LEAST_TALLY, TALLY_EACH * len(law)))
    (verdict,) = run_rounds(
        session, subject, check, [[(case, tape_for(case, steering, tally=calls))]]
    )
    tally = verdict.results[0][0].drawn.tally if verdict.results else {}
    if not tally or min(tally.values()) < 0:
        return verdict.failure
    if not (problem := against_law(tally, law, "", "calls", subject.alpha / 2)):
        return None
    lead = f"What {steering.helper}() draws is not fair:"
    return Failure(replace(problem, message=f"{lead} {problem.message}"))
