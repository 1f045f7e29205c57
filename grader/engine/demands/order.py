"""Every demand, in the order in which their complaints are worth hearing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.engine.demands.always import Always
from grader.engine.demands.announces.demand import Announces
from grader.engine.demands.arguments import Arguments
from grader.engine.demands.calls import Calls
from grader.engine.demands.catches import Catches
from grader.engine.demands.command_line import CommandLine
from grader.engine.demands.deals import Deals
from grader.engine.demands.demand import Context, Demand, Failure, Subject, Tried
from grader.engine.demands.ending import Ending, stopped
from grader.engine.demands.eof import EndOfInput
from grader.engine.demands.estimate import Estimate
from grader.engine.demands.exits import Exits
from grader.engine.demands.files import Files
from grader.engine.demands.input import ReadsInput
from grader.engine.demands.judge import CustomJudge
from grader.engine.demands.plot import Plot
from grader.engine.demands.returns import Returns
from grader.engine.demands.sample import Sample
from grader.engine.demands.setup import Setup
from grader.engine.demands.shows.demand import Shows
from grader.engine.demands.source import SourceRules
from grader.engine.demands.today import Today
from grader.engine.demands.turtle import TurtleDrawing
from grader.engine.demands.variable import Variable
from grader.engine.model.key import Check
from grader.engine.model.observations import Runs
from grader.engine.model.plain import ShapeError, to_plain

DEMANDS: tuple[type[Demand], ...] = (
    SourceRules,
    CommandLine,
    EndOfInput,
    Today,
    Variable,  # whose file runs before the setup
    Setup,
    Ending,
    Exits,
    Calls,
    ReadsInput,
    Returns,
    Always,
    CustomJudge,
    Arguments,
    Files,
    TurtleDrawing,
    Plot,
    Catches,
    Shows,
    Sample,
    Estimate,
    Deals,
    Announces,
)


def demands_of(check: Check) -> list[Demand]:
    """Return the check's demands, in order."""
    return [demand for kind in DEMANDS if (demand := kind.of(check))]


def with_demands(check: Check, demands: Iterable[Demand]) -> Check:
    """Return the check with these demands in place of its own."""
    return replace(check, demands={demand.key: to_plain(demand) for demand in demands})


def first_failure(subject: Subject, check: Check, results: Sequence[Runs]) -> Failure | None:
    """Return the failure of the earliest case that fails, by the earliest demand that it fails."""
    tried = [Tried(case, runs) for case, runs in zip(check.cases, results, strict=False)]
    context = Context(subject, check, tried)
    first = None
    for demand in demands_of(check):
        try:
            failure = demand.judge(tried, context) if tried else None
        except ShapeError:  # an instrument's reading was tampered with
            return Failure(stopped("garbage", context.who))
        if failure:
            first = failure
            place = next(n for n, each in enumerate(tried) if each.case is failure.case)
            tried = tried[:place]
    return first
