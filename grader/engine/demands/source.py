"""Rules on the source. They cover a function and the student's own code that it uses."""

from collections.abc import Sequence

from grader.engine.demands.demand import CheckDraft, Context, Demand, Subject, Tried
from grader.engine.intake.survey import Usage
from grader.engine.model.key import Check
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.text.suggestion import suggestion

PHRASES = {
    "while": "a while loop",
    "for": "a for loop",
    "loop": "a loop",
    "if": "an if",
    "try": "try and except",
    "with": "a with statement",
    "lambda": "a lambda",
    "global": "a global statement",
    "break": "break",
    "continue": "continue",
    "import": "anything imported",
    "comprehension": "a comprehension",
    "slice": "a slice",
    "recursion": "recursion",
}


@record
class SourceRules(Demand):
    """The source must use all that it `needs`, and nothing that the spec `forbids`."""

    key = "source"
    needs: tuple[str, ...]
    forbids: tuple[str, ...]

    @classmethod
    def from_spec(cls, draft: CheckDraft) -> Demand | None:
        needs, forbids = tuple(draft.keys["needs"]), tuple(draft.keys["forbids"])
        return cls(needs, forbids) if needs or forbids else None

    def settle(self, context: Context, siblings: Sequence[Tried]) -> Demand:
        word = self._broken(context.subject)
        if word in self.forbids:
            raise ValueError(f"the reference uses `{word}`, which this check forbids; change one")
        if word:
            near = "; change one" if word in PHRASES else suggestion(word, PHRASES, "change one")
            raise ValueError(f"the reference does not use `{word}`, which this check needs{near}")
        return self

    def explain(self, check: Check) -> str:
        rules = [f"use {_phrase(word)}" for word in self.needs]
        return ", ".join(rules + [f"not use {_phrase(word)}" for word in self.forbids])

    def judge_source(self, subject: Subject) -> Problem | None:
        if not (word := self._broken(subject)):
            return None
        rule = f"{'must' if word in self.needs else 'may not'} use {_phrase(word)}"
        found = subject.survey.find(subject.function.name)
        location = subject.survey.location(found[0], found[1].line) if found else None
        return Problem(rule, f"{subject.function.label} {rule}.", location=location)

    def _broken(self, subject: Subject) -> str:
        """Return the first word that is needed and missing, or forbidden and there."""
        usage = subject.survey.usage.get(subject.function.name, Usage())
        broken = [word for word in self.needs if word not in usage.perhaps]
        broken += [word for word in self.forbids if word in usage.surely]
        return broken[0] if broken else ""


def _phrase(word: str) -> str:
    return PHRASES.get(word, f"`{word}`")
