"""Output that holds every fact, and yet plainly says something false.

Each rule rests on a wording whose meaning is already known: the reference's, or the student's own
in another case.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from grader.engine.demands.shows.labels import LONGEST_LINE, mixed_up
from grader.engine.demands.shows.layout import Complaint
from grader.engine.demands.shows.moments import Moment
from grader.engine.demands.shows.templates import Fact, has_words, split_template

# Numbers with only this between them can change places: "3 and 4", "2 x 7".
JOINER = r"(?i)[^\w:(]*(?:(?:and|or|x|times|plus|by|vs|is|equals|an?)\b[^\w:(]*)*"
NUMBER = r"(-?\d+(?:\.\d+)?)"
MOST_EXAMPLES = 30


class Answer(NamedTuple):
    """A case's one-word answer, such as a letter grade, and the moment at which it is due."""

    fact: Fact
    moment: Moment


def misplaced(templates: Sequence[str], moment: Moment) -> Complaint | None:
    """Complain of a line in the reference's very words whose numbers have changed places."""
    for template in filter(has_words, templates):
        due = [x.facts for x in moment.due if x.template == template and len(x.facts) > 1]
        if not due:
            continue
        by_values = {tuple(sorted(fact.value for fact in facts)): facts for facts in due}
        truths = {_grouped(template, [fact.value for fact in facts]) for facts in due}
        for line in moment.lines:
            match = len(line.text) <= LONGEST_LINE and _wording(template).fullmatch(line.text)
            facts = match and by_values.get(tuple(sorted(match.groups())))
            if match and facts and _grouped(template, match.groups()) not in truths:
                return mixed_up([line.text], facts)
    return None


def another_answer(cases: Sequence[Sequence[Moment]]) -> tuple[Moment, Complaint] | None:
    """Complain of a case that also shows all that another answer does, as with `if` for `elif`."""
    answers = [answer for answer in map(_lone_answer, cases) if answer]
    examples: dict[Fact, Moment] = {}
    for fact, moment in answers:
        examples.setdefault(fact, moment)
    words = {fact.value.casefold() for fact in examples}
    for fact, moment in answers:
        for other, example in islice(examples.items(), MOST_EXAMPLES):
            if other.name == fact.name and other != fact and _includes(moment, example, words):
                says = f"prints all that it prints when {fact.name} is {other.value}"
                message = f"{says}, but here it is {fact.value}"
                return moment, Complaint("shows another answer", message)
    return None


def _lone_answer(moments: Sequence[Moment]) -> Answer | None:
    """Return the case's answer if it has just one. Of several, an old one may be echoed."""
    words = [Answer(f, moment) for moment in moments for f in moment.facts if f.value.isalpha()]
    return words[0] if len(words) == 1 else None


def _includes(moment: Moment, example: Moment, answers: Collection[str]) -> bool:
    """Say whether the moment shows the example's lines, in their order."""
    if len(example.lines) > len(moment.lines):
        return False
    named = {t.value for line in example.lines for t in line.tokens if t.value in answers}
    # Where several answers are named, it may be the numbers that choose among them.
    form = _without_numbers if len(named) == 1 else str
    ours = (form(line.text) for line in moment.lines)
    return bool(named) and all(form(line.text) in ours for line in example.lines)


def _without_numbers(text: str) -> str:
    return re.sub(NUMBER, "0", text)


@cache
def _wording(template: str) -> re.Pattern[str]:
    """Return a pattern for the template's words, whatever their case, spacing and plurals."""
    texts, holes = split_template(template)
    fillings = [r"\w+" if style == "label" else rf"(?<!\d){NUMBER}" for _, style in holes]
    pattern = []
    for text, filling in zip(texts, [*fillings, r"\D*"], strict=True):
        for piece in re.findall(r"\w+|\S", text):
            pattern.append(re.escape(piece.removesuffix("s")) + "s?" * piece.isalpha())
        pattern.append(filling)
    return re.compile(r"\s*".join(pattern), re.IGNORECASE)


def _grouped(template: str, values: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """Return the values, apart from the order of those that are merely listed."""
    texts, holes = split_template(template)
    before = [text for text, (_, style) in zip(texts, holes, strict=False) if style != "label"]
    groups: list[list[str]] = []
    for text, value in zip(before, values, strict=True):
        if not groups or not re.fullmatch(JOINER, text):
            groups.append([])
        groups[-1].append(value)
    return tuple(tuple(sorted(group)) for group in groups)
