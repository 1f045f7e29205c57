"""What must be shown: facts in any words, or else text as it stands."""

import re
from collections.abc import Iterable, Sequence

from grader.engine.demands.demand import CheckDraft, Context, Demand, Failure, ReferenceFault, Tried
from grader.engine.demands.same_text import compare_text
from grader.engine.demands.shows.capture import fact_lines
from grader.engine.demands.shows.evidence import unproven
from grader.engine.demands.shows.facts import judge_facts, names_shown
from grader.engine.demands.shows.layout import Complaint
from grader.engine.demands.shows.moments import Dialogue, Moment, read_moments, when
from grader.engine.demands.shows.precision import Precision, is_unrounded
from grader.engine.demands.shows.reference import may_round, require_no_prompt, require_printed
from grader.engine.demands.shows.templates import Fact, FactLine, Layout
from grader.engine.model.key import Case, Check
from grader.engine.model.plain import from_plain
from grader.engine.model.problem import Problem
from grader.engine.model.record import record, replace
from grader.engine.model.values import show

DEFAULT_TOLERANCE = 1e-9  # the spec's, which only allows for the way that floats are stored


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
    precision: Precision = Precision()
    numbers: bool = False
    anything: bool = False
    exactly: bool = False
    pattern: str = ""
    needs_contrast: bool = False  # a fact never varies in this check, but does in the function

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        given, tolerance = draft.keys["shows"], draft.keys["tolerance"]
        if not given or draft.keys["sample"]:
            return None
        ways = {way: given[way] for way in ("numbers", "anything", "exactly", "pattern")}
        layout = Layout(
            tuple(given["facts"]), given["line_each"], given["in_order"], given["no_more"]
        )
        precision = Precision(tolerance if tolerance > DEFAULT_TOLERANCE else 0.0)
        return cls(layout, precision, **ways) if layout.templates or any(ways.values()) else None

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
        showing = [each for each in siblings if self.key in each.case.expected]
        require_printed(self.layout.templates, context.tried, showing)
        require_no_prompt(self.layout.templates, showing)
        own, every = context.check.cases, [each.case for each in showing]
        if self.numbers and not self.facts(own):
            raise ValueError("the reference shows no number here; change `shows`")
        precision = replace(
            self.precision,
            is_rounded=any("." in fact.value for fact in self.facts(own)) and may_round(context),
            unrounded=tuple(sorted({f.name for f in self.facts(every) if is_unrounded(f)})),
        )
        needs_contrast = bool(self.constant_facts(own) - self.constant_facts(every))
        return replace(self, precision=precision, needs_contrast=needs_contrast)

    def explain(self, check: Check) -> str:
        names = dict.fromkeys(fact.name for fact in self.facts(check.cases))
        manners = {
            "in any words": True,
            "on lines of their own": self.layout.line_each,
            "in order": self.layout.in_order,
            "with no further such line": self.layout.no_more,
            f"to within {self.precision.tolerance:g}": bool(self.precision.tolerance),
        }
        what = ["every number that the reference does" if n == "the number" else n for n in names]
        how = [manner for manner, holds in manners.items() if holds]
        ways = [f"show {' and '.join(what)}, {', '.join(how)}"] if names else []
        ways += ["print the reference's very text"] if self.exactly else []
        ways += [f"print text that matches {self.pattern}"] if self.pattern else []
        return " and ".join(ways) or "print something"

    def explain_case(self, case: Case) -> list[str]:
        shown = self.shown(case)
        lines = [f"prints {show(shown.text)}"] if self.exactly else []
        for line in shown.lines:
            facts = " and ".join(fact.describe(line.label) for fact in line.facts)
            lines.append(f"shows {facts}{when(case, line.stage)}")
        return lines

    def judge(self, cases: Sequence[Tried], context: Context) -> Failure | None:
        for tried in cases:
            text = tried.case.expected[self.key]["text"]
            if problem := self._judge_text(text, tried.seen.output, context.who):
                return Failure(problem, tried.case, tried.seen)
        found = judge_facts(self.layout, self._moments(cases), context.subject.waived)
        return _failure(found, cases, context.who)

    def judge_beside(
        self, cases: Sequence[Tried], others: Sequence[Tried], who: str
    ) -> Failure | None:
        """Fail cases that passed by themselves, if `others` show that they did so by accident."""
        moments = self._moments([*cases, *others])
        own = [moment for case in moments[: len(cases)] for moment in case]
        rest = [moment for case in moments[len(cases) :] for moment in case]
        return _failure(unproven(own, rest, ()), cases, who)

    def shown(self, case: Case) -> Shown:
        """Return what the reference showed in the case."""
        return from_plain(Shown, case.expected[self.key])

    def facts(self, cases: Iterable[Case]) -> list[Fact]:
        """Return every fact that is due in the cases."""
        return [fact for case in cases for line in self.shown(case).lines for fact in line.facts]

    def constant_facts(self, cases: Iterable[Case]) -> set[Fact]:
        """Return the facts that are true whenever one of their name is due."""
        due: dict[str, dict[tuple[int, int], set[Fact]]] = {}
        for number, case in enumerate(cases):
            for line in self.shown(case).lines:
                for fact in line.facts:
                    due.setdefault(fact.name, {}).setdefault((number, line.stage), set()).add(fact)
        return {fact for sets in due.values() for fact in set.intersection(*sets.values())}

    def names_shown(self, cases: Sequence[Tried]) -> frozenset[str]:
        """Return the names of the facts that some case showed the first time it had to."""
        return names_shown(self._moments(cases))

    def _moments(self, cases: Sequence[Tried]) -> list[list[Moment]]:
        dialogues = [Dialogue(t.case, self.shown(t.case).lines, t.seen) for t in cases]
        return read_moments(dialogues, self.precision)

    def _judge_text(self, expected: str, output: str, who: str) -> Problem | None:
        if not output.strip() and (self.anything or expected.strip()):
            return Problem("prints nothing", f"{who} printed nothing.")
        if self.pattern and not re.search(self.pattern, output, re.MULTILINE):
            message = f"What {who} printed does not have the form that the exercise asks for."
            return Problem("wrong text", message, f"text matching {self.pattern}", show(output))
        return compare_text(expected, output, f"what {who} printed") if self.exactly else None


def _failure(
    found: tuple[Moment, Complaint] | None, cases: Sequence[Tried], who: str
) -> Failure | None:
    if not found:
        return None
    moment, complaint = found
    seen = next(tried.seen for tried in cases if tried.case is moment.case)
    problem = Problem(complaint.cause, f"{who} {complaint.message}.")
    return Failure(problem, moment.case, seen, is_relative=True)
