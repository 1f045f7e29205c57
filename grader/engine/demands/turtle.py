"""The lines that a turtle draws. The geometry is imported late, as few checks need it."""

from collections.abc import Mapping, Sequence

from grader.engine.demands.demand import CheckDraft, Context, Demand, Tried, must_raise
from grader.engine.model.key import Case, Check, Function
from grader.engine.model.observations import Observation
from grader.engine.model.picture import Picture
from grader.engine.model.plain import Plain
from grader.engine.model.problem import Problem, count
from grader.engine.model.record import record

LEAST_TOLERANCE = 1e-3  # a smaller one is meant for floats


@record
class TurtleDrawing(Demand):
    """The lines must be the reference's: `in_place`, or up to moving, turning and mirroring."""

    key = "turtle"
    is_costly = True
    in_place: bool
    tolerance: float = 0  # how far off a line may be, if the spec says

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        rule, tolerance = draft.keys["turtle"], draft.keys["tolerance"]
        if not rule or not draft.cases:
            return None
        if draft.keys["sample"]:
            raise ValueError("`turtle` cannot go with `sample`; give it a check of its own")
        return cls(rule == "same", tolerance if tolerance >= LEAST_TOLERANCE else 0)

    def instruments(self, case: Case, function: Function) -> Mapping[str, Plain]:
        return {self.key: None}

    def expect(self, reference: Tried, context: Context) -> Plain:
        return reference.seen.readings[self.key]

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        if not any(each.case.expected.get(self.key) for each in siblings):
            raise ValueError(
                "the reference draws no line for `turtle` to compare;"
                " dots, stamps, text and fills do not count"
            )
        return self

    def explain(self, check: Check) -> str:
        where = "in the same place" if self.in_place else "anywhere, turned or mirrored"
        return f"draw the reference's lines and no others, {where}"

    def explain_case(self, case: Case) -> list[str]:
        return [f"draws {count(len(case.expected[self.key]) // 4, 'line')}"]

    def pictures(self, case: Case) -> tuple[Picture, ...]:
        from grader.engine.pictures.lines import read_lines
        from grader.engine.pictures.sketches import sketches

        lines = read_lines(case.expected[self.key])
        return sketches([(lines, ())], self.in_place) if lines else ()

    def judge_run(self, case: Case, seen: Observation, context: Context) -> Problem | None:
        reading = seen.readings.get(self.key)
        if must_raise(case) or reading == case.expected[self.key]:
            return None
        from grader.engine.pictures.drawings import compare_drawings
        from grader.engine.pictures.lines import read_lines

        expected, drawn = read_lines(case.expected[self.key]), read_lines(reading)
        return compare_drawings(expected, drawn, self.in_place, self.tolerance, context.who)
