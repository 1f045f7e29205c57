"""Every demand, in the order in which their complaints are worth hearing."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module

from grader.engine.demands.demand import Context, Demand, Failure, Subject, Tried
from grader.engine.demands.ending import stopped
from grader.engine.model.key import Check
from grader.engine.model.observations import Runs
from grader.engine.model.plain import ShapeError, to_plain
from grader.engine.model.record import replace

# Each one's key, and its class within this package. It is imported only if a check has it.
DEMANDS = {
    "source": "source.SourceRules",
    "args": "command_line.CommandLine",
    "eof": "eof.EndOfInput",
    "today": "today.Today",
    "variable": "variable.Variable",  # whose file runs before the setup
    "setup": "setup.Setup",
    "ending": "ending.Ending",
    "exits": "exits.Exits",
    "calls": "calls.Calls",
    "input": "input.ReadsInput",
    "returns": "returns.Returns",
    "always": "always.Always",
    "judge": "judge.CustomJudge",
    "arguments": "arguments.Arguments",
    "files": "files.Files",
    "turtle": "turtle.TurtleDrawing",
    "plot": "plot.Plot",
    "catches": "catches.Catches",
    "shows": "shows.demand.Shows",
    "sample": "sample.Sample",
    "estimate": "estimate.Estimate",
    "deals": "deals.Deals",
    "announces": "announces.demand.Announces",
}


@cache
def demand_class(key: str) -> type[Demand]:
    """Return the class of the demand that has this key."""
    module, _, name = DEMANDS[key].rpartition(".")
    kind: type[Demand] = getattr(import_module(f"grader.engine.demands.{module}"), name)
    return kind


def demands_of(check: Check) -> list[Demand]:
    """Return the check's demands, in order."""
    kinds = [demand_class(key) for key in DEMANDS if key in check.demands]
    return [demand for kind in kinds if (demand := kind.of(check))]


def rests_on_chance(check: Check) -> bool:
    """Say whether the check is scripted, or has a demand whose verdict is statistical."""
    return bool(check.chance) or any(demand_class(key).rests_on_chance for key in check.demands)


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
