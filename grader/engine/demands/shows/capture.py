"""Picks the facts out of what the reference printed."""

import re
from collections.abc import Sequence
from functools import cache

from grader.engine.demands.shows.facts import stages
from grader.engine.demands.shows.templates import HOLE, Fact, FactLine
from grader.engine.model.observations import Observation
from grader.engine.text.tokens import TOKEN

NUMBER = r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d+)?)(?!\w)"
NUMBER_OR_WORD = r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d_]+)(?!\w)"


@cache
def line_pattern(template: str) -> re.Pattern[str]:
    """Compile a template into a pattern with a group for each hole."""
    parts = HOLE.split(template.strip())
    holes = [NUMBER_OR_WORD if style in (None, "label") else NUMBER for style in parts[2::3]]
    pairs = zip(parts[::3], [*holes, ""], strict=True)
    return re.compile("".join(re.escape(text) + hole for text, hole in pairs))


def fact_lines(templates: Sequence[str], numbers: bool, seen: Observation) -> tuple[FactLine, ...]:
    """Capture the facts of each template, and with `numbers` those of every other line."""
    found = []
    for stage, lines in enumerate(stages(seen)):
        for line in lines:
            matches = [(t, m) for t in templates for m in line_pattern(t).finditer(line)]
            found += [_marked(stage, template, match) for template, match in matches]
            if numbers and not matches:
                digits = [match[0] for match in TOKEN.finditer(line) if match["digits"]]
                found.append(FactLine(stage, tuple(Fact("the number", n) for n in digits)))
    return tuple(line for line in found if line.facts)


def _marked(stage: int, template: str, match: re.Match[str]) -> FactLine:
    holes = list(zip(HOLE.findall(template), match.groups(), strict=True))
    facts = tuple(
        Fact(name, value, int(style[1:-1]) if style else None)
        for (name, style), value in holes
        if style != "label"
    )
    return FactLine(stage, facts, next((v for (_, style), v in holes if style == "label"), ""))


def is_printed(template: str, seen: Observation) -> bool:
    """Say whether some line of the run fits the template."""
    return any(line_pattern(template).search(line) for lines in stages(seen) for line in lines)
