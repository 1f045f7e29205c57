"""The charts that matplotlib draws. Their comparison is imported late, as few checks need it."""

from collections.abc import Mapping, Sequence

from grader.engine.demands.demand import (
    CheckDraft,
    Context,
    Demand,
    ReferenceFault,
    Tried,
    must_raise,
)
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation
from grader.engine.model.picture import Picture
from grader.engine.model.plain import Plain
from grader.engine.model.problem import Problem, count
from grader.engine.model.record import record

FIELDS = {"data": ("series",), "title": ("titles",), "labels": ("x_label", "y_label")}


@record
class Plot(Demand):
    """Each of the reference's charts must be made, and agree with it in these `aspects`."""

    key = "plot"
    is_costly = True
    aspects: tuple[str, ...]
    tolerance: float = 1e-9

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        if not draft.keys["plot"] or not draft.cases:
            return None
        if draft.keys["sample"]:
            raise ValueError("`plot` cannot go with `sample`; give it a check of its own")
        return cls(tuple(dict.fromkeys(draft.keys["plot"])), draft.keys["tolerance"])

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {self.key: [case.setup, case.call, list(case.answers)]}

    def expect(self, reference: Tried, context: Context) -> Plain:
        charts = reference.seen.readings[self.key]
        for chart in charts if "data" in self.aspects else ():
            if chart.get("is_too_large"):
                raise ReferenceFault("plots too many points to compare; use a smaller case")
            if not chart["series"]:
                raise ReferenceFault(
                    "makes a chart with no bars, lines, dots or pie; take `data` out of `plot`"
                )
        return charts

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        charts = [chart for each in siblings for chart in each.case.expected.get(self.key, ())]
        if not charts:
            raise ValueError("the reference makes no chart for `plot` to compare")
        for aspect in self.aspects:
            if not any(chart[name] for chart in charts for name in FIELDS[aspect]):
                raise ValueError(f"the reference's chart has no {aspect}; take it out of `plot`")
        return self

    def explain(self, check: Check) -> str:
        return f"make the reference's charts, alike in {', '.join(self.aspects)}"

    def explain_case(self, case: Case) -> list[str]:
        from grader.engine.pictures.chart import read_charts

        lines = []
        for chart in read_charts(case.expected[self.key]):
            values = count(sum(len(series.points) for series in chart.series), "value")
            words = {
                "data": f"{chart.kinds} for {values}",
                "title": f"the title {chart.title!r}",
                "labels": f"the labels {chart.x_label!r} and {chart.y_label!r}",
            }
            lines.append(f"plots {', '.join(words[aspect] for aspect in self.aspects)}")
        return lines

    def pictures(self, case: Case) -> tuple[Picture, ...]:
        from grader.engine.pictures.chart import read_charts
        from grader.engine.pictures.diagrams import diagram

        return tuple(map(diagram, read_charts(case.expected[self.key])))

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        if must_raise(case):
            return None
        from grader.engine.pictures.chart import read_charts
        from grader.engine.pictures.charts import compare_charts

        expected, actual = map(read_charts, (case.expected[self.key], seen.readings.get(self.key)))
        return compare_charts(expected, actual, self.aspects, self.tolerance, context.who)
