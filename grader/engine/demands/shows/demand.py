"""What must be shown: facts in any words, or else text as it stands."""

import re
from collections.abc import Sequence

from grader.engine.demands.demand import CheckDraft, Context, Demand, Failure, ReferenceFault, Tried
from grader.engine.demands.same_text import compare_text
from grader.engine.demands.shows.capture import fact_lines, is_printed
from grader.engine.demands.shows.facts import Dialogue, FactReader
from grader.engine.demands.shows.templates import FactLine, Layout
from grader.engine.model.key import Case, Check
from grader.engine.model.plain import from_plain
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.model.values import show


@record
class Shown:
    """What the reference showed in one case."""

    lines: tuple[FactLine, ...] = ()
    text: str = ""  # only where it is demanded exactly


@record
class Shows(Demand):
    """The output must hold the facts that the reference's does, at the same moments."""

    key = "shows"
    layout: Layout
    numbers: bool = False
    anything: bool = False
    exactly: bool = False
    pattern: str = ""

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        given = draft.keys["shows"]
        if not given or draft.keys["sample"]:
            return None
        ways = {way: given[way] for way in ("numbers", "anything", "exactly", "pattern")}
        layout = Layout(
            tuple(given["facts"]), given["line_each"], given["in_order"], given["no_more"]
        )
        return cls(layout, **ways) if layout.templates or any(ways.values()) else None

    def reads_output(self) -> bool:
        return True

    def expect(self, reference: Tried, context: Context) -> Shown:
        seen = reference.seen
        if self._judge_text(seen.output, seen.output, "it"):
            unfit = f"prints {show(seen.output)}, which does not satisfy `shows`"
            raise ReferenceFault(f"{unfit}; change one")
        lines = fact_lines(self.layout.templates, self.numbers, seen)
        return Shown(lines, seen.output if self.exactly else "")

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        # A line that is set on the function may be idle in one check, but not in all of them.
        templates = self.layout.templates
        showing = [each for each in siblings if self.key in each.case.expected]
        idle = [t for t in templates if not any(is_printed(t, each.seen) for each in showing)]
        if not any(is_printed(t, each.seen) for t in templates for each in context.tried):
            idle = list(templates)
        if idle:
            advice = "copy a line that it does, with {facts} marked"
            raise ValueError(f"the reference never prints {idle[0]!r}; {advice}")
        if self.numbers and not any(self.shown(case).lines for case in context.check.cases):
            raise ValueError("the reference shows no number here; change `shows`")
        return self

    def explain(self, check: Check) -> str:
        lines = [line for case in check.cases for line in self.shown(case).lines]
        names = dict.fromkeys(fact.name for line in lines for fact in line.facts)
        ways = [f"show {', '.join(names)}, in any words"] if names else []
        ways += ["print the reference's very text"] if self.exactly else []
        ways += [f"print text that matches {self.pattern}"] if self.pattern else []
        return " and ".join(ways) or "print something"

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        reader = self._reader(context.tried)
        for index, tried in enumerate(cases):
            case, seen = tried.case, tried.seen
            text = case.expected[self.key]["text"]
            if problem := self._judge_text(text, seen.output, context.who):
                return Failure(problem, case, seen)
            if problem := reader.problem(index, context.who, context.subject.waived):
                return Failure(problem, case, seen, is_relative=True)
        return None

    def shown(self, case: Case) -> Shown:
        """Return what the reference showed in the case."""
        return from_plain(Shown, case.expected[self.key])

    def names_shown(self, cases: Sequence[Tried]) -> frozenset[str]:
        """Return the names of the facts that some case showed the first time it had to."""
        return self._reader(cases).names_shown()

    def _reader(self, cases: Sequence[Tried]) -> FactReader:
        dialogues = [Dialogue(each.case.answers, self.shown(each.case).lines) for each in cases]
        return FactReader(self.layout, dialogues, [each.seen for each in cases])

    def _judge_text(self, expected: str, output: str, who: str) -> Problem | None:
        if not output.strip() and (self.anything or expected.strip()):
            return Problem("prints nothing", f"{who} printed nothing.")
        if self.pattern and not re.search(self.pattern, output, re.MULTILINE):
            message = f"What {who} printed does not have the form that the exercise asks for."
            return Problem("wrong text", message, f"text matching {self.pattern}", show(output))
        return compare_text(expected, output, f"what {who} printed") if self.exactly else None
