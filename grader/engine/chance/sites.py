"""The places where a program drew, and what to say of one that draws from the wrong things."""

from collections.abc import Iterable

from grader.engine.demands.demand import Subject
from grader.engine.model.draws import Misfit, Site
from grader.engine.model.observations import Runs
from grader.engine.model.problem import Problem

WRONG_VALUES = "draws from the wrong values"
ENDS = "random.randint includes both of its ends; random.randrange and range stop one short."


def sites_of(results: Iterable[Runs]) -> list[Site]:
    """Return each site once, as the run that tells most about it saw it."""
    found: dict[str, Site] = {}
    for site in (site for runs in results for site in runs[0].drawn.sites):
        if site.name not in found or _worth(site) > _worth(found[site.name]):
            found[site.name] = site
    return list(found.values())


def lacks_outcomes(site: Site) -> bool:
    """Say whether a steered site cannot give some outcome, or gives one too seldom or often."""
    misfit = site.misfit
    return bool(site.way != "free" and misfit and (misfit.missing or misfit.uneven))


def has_extras(site: Site) -> bool:
    """Say whether a steered site can give what is no outcome. That is right if it draws again."""
    return bool(site.way != "free" and site.misfit and site.misfit.extra)


def misfit_problem(site: Site, subject: Subject) -> Problem:
    """Tell the student how the site's values differ from those that are asked for."""
    assert site.misfit
    who = subject.function.label
    location = subject.survey.location(site.file, site.line)
    return Problem(WRONG_VALUES, f"{who} {_account(site, site.misfit)}", location=location)


def _account(site: Site, misfit: Misfit) -> str:
    if misfit.are_repeats and misfit.missing:
        return "cannot draw the same value twice, but repeats must be possible. Draw each afresh."
    if misfit.are_repeats:
        advice = "Use random.sample, or draw again after a repeat"
        return f"can draw the same value twice, but there must be no repeats. {advice}."
    if misfit.uneven and not misfit.extra:
        return f"draws {misfit.uneven} with the wrong odds: it is not as likely as it should be."
    faults = [f"{_listed(misfit.missing)} never comes up"] if misfit.missing else []
    if misfit.extra and site.way == "remainder":
        faults.append("there are too many values")
    elif misfit.extra:
        faults.append(f"{_listed(misfit.extra)} can come up but should not")
    drawn_from = misfit.drawn_from
    if site.way == "remainder":  # the numbers are only an index, so it is their count that is wrong
        drawn_from = f"{site.size} values ({drawn_from})"
    advice = f" {ENDS}" if site.kind == "numbers" and " to " in misfit.drawn_from else ""
    return f"draws from {drawn_from} instead of {misfit.pool}: {', and '.join(faults)}.{advice}"


def _listed(names: tuple[str, ...]) -> str:
    return " or ".join(name[:40] for name in names)


def _worth(site: Site) -> tuple[bool, bool, bool]:
    return site.way != "free", lacks_outcomes(site), site.misfit is not None
