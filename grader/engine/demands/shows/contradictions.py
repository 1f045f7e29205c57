"""Output that holds every fact, and yet plainly says something false.

Sentences are not understood. Each rule rests on a wording whose meaning is already known: the
reference's, or the student's own in another case.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache

from grader.engine.demands.shows.templates import HOLE, Fact, FactLine
from grader.engine.model.values import show
from grader.engine.text.tokens import numbers_in, skeleton, tokens

# Numbers with only this between them can change places: "3 and 4", "2 x 7".
JOINER = r"(?i)[^\w:(]*(?:(?:and|or|x|times|plus|by|vs|is|equals|an?)\b[^\w:(]*)*"
NUMBER = r"(-?\d+(?:\.\d+)?)"
LONGEST_SENTENCE = 300
Complaint = tuple[str, str]  # the cause, and the rest of a sentence about the function
Moment = tuple[Sequence[FactLine], Sequence[str]]  # what must be shown, and the lines that were
Answer = tuple[Fact, Sequence[str]]


def swapped(templates: Sequence[str], moment: Moment) -> Complaint | None:
    """A line in the reference's very words, with the right numbers in each other's places."""
    wanted, shown = moment
    for template in templates:
        names = [name for name, style in HOLE.findall(template) if style != "label"]
        lines = [line.facts for line in wanted if [fact.name for fact in line.facts] == names]
        truths = [_grouped(template, [fact.value for fact in facts]) for facts in lines]
        for text in shown if len(names) > 1 and lines else ():
            match = len(text) <= LONGEST_SENTENCE and _wording(template).fullmatch(text)
            if not match or _grouped(template, match.groups()) in truths:
                continue
            for facts in lines:
                if sorted(match.groups()) == sorted(fact.value for fact in facts):
                    right = " and ".join(f"{fact.name} is {fact.value}" for fact in facts)
                    return "mixes up its numbers", f"shows {show(text)}, but {right}"
    return None


@cache
def _wording(template: str) -> re.Pattern[str]:
    """Whatever its case, spacing and plurals. With no word, a line has no known meaning."""
    parts = HOLE.split(template.strip())
    if not any(letter.isalpha() for text in parts[::3] for letter in text):
        return re.compile("(?!)")
    pattern = []
    for text, style in zip(parts[::3], [*parts[2::3], "end"], strict=True):
        for piece in re.findall(r"\w+|\S", text):
            pattern.append(re.escape(piece.removesuffix("s")) + "s?" * piece.isalpha())
        pattern.append({"label": r"\w+", "end": r"\D*"}.get(style, rf"(?<!\d){NUMBER}"))
    return re.compile(r"\s*".join(pattern), re.IGNORECASE)


def _grouped(template: str, values: Sequence[str]) -> list[list[str]]:
    """The values, apart from the order of those that are merely listed."""
    parts = HOLE.split(template)
    holes = zip(parts[::3], parts[2::3], strict=False)
    before = [text for text, style in holes if style != "label"]
    groups: list[list[str]] = []
    for text, value in zip(before, values, strict=True):
        if not groups or not re.fullmatch(JOINER, text):
            groups.append([])
        groups[-1].append(value)
    return [sorted(group) for group in groups]


def one_too_many(moment: Moment, holders: Collection[int]) -> Complaint | None:
    """A further line that is worded like the `holders`, which show the facts."""
    _, shown = moment
    forms = [(skeleton(text), len(numbers_in(text))) for text in shown]
    held = {forms[number] for number in holders}
    for number, text in enumerate(shown):
        if number not in holders and forms[number] in held:
            return "shows a line too many", f"shows a line too many, {show(text)}"
    return None


def lone_answer(moments: Sequence[Moment]) -> Answer | None:
    """A case's one-word answer, such as a letter grade. Of several, an old one may be echoed."""
    facts = ((f, shown) for wanted, shown in moments for line in wanted for f in line.facts)
    words = [(fact, shown) for fact, shown in facts if fact.value.isalpha()]
    return words[0] if len(words) == 1 else None


def another_answer(answer: Answer, examples: Collection[Answer]) -> Complaint | None:
    """All that the program shows for a different answer is here too: `if` for `elif`."""
    fact, shown = answer
    words = {example.value.casefold() for example, _ in examples}
    for other, lines in examples:
        named = words & {token.value for text in lines for token in tokens(text)}
        if other.name != fact.name or other.value == fact.value or not named:
            continue
        # Where several answers are named, it may be the numbers that choose among them.
        form = _without_numbers if len(named) == 1 else str
        ours = map(form, shown)
        if all(form(text) in ours for text in lines):  # in order, since `ours` is used up
            says = f"prints all that it prints when {fact.name} is {other.value}"
            return "shows another answer", f"{says}, but here it is {fact.value}"
    return None


def _without_numbers(text: str) -> str:
    return re.sub(NUMBER, "0", text)
