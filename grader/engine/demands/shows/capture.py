"""Picks the facts out of what the reference printed."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from grader.engine.demands.shows.stages import stages
from grader.engine.demands.shows.templates import Fact, FactLine, split_template
from grader.engine.model.observations import Observation
from grader.engine.text.tokens import TOKEN

NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d\d)?"
WORD = r"[^\W\d_]+"
Span = tuple[int, int]


@cache
def line_pattern(template: str) -> re.Pattern[str]:
    """Compile a template into a pattern with a group for each hole."""
    texts, holes = split_template(template)
    pattern = re.escape(texts[0])
    for number, (_, style) in enumerate(holes):
        before, after = texts[number], texts[number + 1]
        is_last = number == len(holes) - 1 and not after
        pattern += _hole_pattern(style, before, after, is_last) + re.escape(after)
    return re.compile(pattern)


def fact_lines(templates: Sequence[str], numbers: bool, seen: Observation) -> tuple[FactLine, ...]:
    """Capture the facts of each template, and with `numbers` those of every other line."""
    found = []
    for stage, lines in enumerate(stages(seen)):
        for line in lines:
            marked = [
                each
                for template in templates
                for each in captured(template, line, stage, _taken(templates, template, line))
            ]
            found += marked or ([_every_number(line, stage)] if numbers else [])
    return tuple(line for line in found if line.facts)


def captured(
    template: str, line: str, stage: int = 0, taken: Collection[Span] = ()
) -> Iterator[FactLine]:
    """Yield the facts of each place where the line fits the template, unless all are `taken`."""
    texts, holes = split_template(template)
    for match in line_pattern(template).finditer(line):
        if taken and all(span in taken for span in _spans(template, match)):
            continue
        facts, label = [], ""
        for (name, style), before, value in zip(holes, texts, match.groups(), strict=False):
            if style == "label":
                label = label or _full_label(before, value)
            else:
                decimals = int(style[1:-1]) if style.startswith(".") else None
                facts.append(Fact(name, value, decimals, is_text=style == "text"))
        yield FactLine(stage, tuple(facts), label, template)


def _taken(templates: Sequence[str], template: str, line: str) -> set[Span]:
    """Return where wordier templates find facts: "Total: {sum}" is not "{day:label}: {pay}" too."""
    wordier = (other for other in templates if _fixed_length(other) > _fixed_length(template))
    return {
        s for t in wordier for match in line_pattern(t).finditer(line) for s in _spans(t, match)
    }


@cache
def _fixed_length(template: str) -> int:
    return sum(map(len, split_template(template)[0]))


def _spans(template: str, match: re.Match[str]) -> list[Span]:
    holes = enumerate(split_template(template)[1], 1)
    return [match.span(number) for number, (_, style) in holes if style != "label"]


def is_printed(template: str, seen: Observation) -> bool:
    """Say whether some line of the run fits the template."""
    return any(line_pattern(template).search(line) for lines in stages(seen) for line in lines)


def _hole_pattern(style: str, before: str, after: str, is_last: bool) -> str:
    if style == "text":
        return r"\s*(\S.*)" if is_last else r"\s*(\S.*?)"
    # A number may touch a letter only if the template gives that letter, as in "{weight}kg".
    start = "" if before[-1:].isalpha() else r"(?<![\w.])"
    end = "" if after[:1].isalpha() else r"(?!\w)"
    word = "" if style.startswith(".") else rf"|(?<![\w.]){WORD}(?!\w)"
    return f"({start}{NUMBER}{end}{word})"


def _full_label(before: str, value: str) -> str:
    """Return a label with the word before it, if it is a number: a bare 1 may be any figure."""
    word = re.search(rf"({WORD})[ #]*$", before)
    return f"{word[1]} {value}" if word and value.isdecimal() else value


def _every_number(line: str, stage: int) -> FactLine:
    figures = [match[0] for match in TOKEN.finditer(line) if match["digits"]]
    wording = TOKEN.sub(lambda match: "" if match["digits"] else match[0], line)
    facts = tuple(Fact("the number", figure) for figure in figures)
    return FactLine(stage, facts, template=" ".join(wording.split()))
