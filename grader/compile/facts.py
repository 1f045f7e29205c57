"""Picks the facts out of what the reference printed."""

import re
from functools import cache

from grader.engine.judge.facts import stages
from grader.engine.judge.tokens import TOKEN
from grader.engine.model.key import HOLE, Fact, FactLine
from grader.engine.model.requests import Observation
from grader.spec.checks import AnnouncesSpec, ShowsSpec

NUMBER = r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d+)?)(?!\w)"
NUMBER_OR_WORD = r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d_]+)(?!\w)"


@cache
def _pattern(template: str) -> re.Pattern[str]:
    parts = HOLE.split(template.strip())
    holes = [NUMBER_OR_WORD if style in (None, "label") else NUMBER for style in parts[2::3]]
    pairs = zip(parts[::3], [*holes, ""], strict=True)
    return re.compile("".join(re.escape(text) + hole for text, hole in pairs))


def fact_lines(shows: ShowsSpec, seen: Observation) -> tuple[FactLine, ...]:
    found = []
    for stage, lines in enumerate(stages(seen)):
        for line in lines:
            matches = [(t, m) for t in shows.facts for m in _pattern(t).finditer(line)]
            found += [_marked(stage, template, match) for template, match in matches]
            if shows.numbers and not matches:
                numbers = [match[0] for match in TOKEN.finditer(line) if match["digits"]]
                found.append(FactLine(stage, tuple(Fact("the number", n) for n in numbers)))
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
    return any(_pattern(template).search(line) for lines in stages(seen) for line in lines)


def never_printed(template: str) -> str:
    return (
        f"the reference never prints {template!r}; copy a line that it does, with {{facts}} marked"
    )


def winner(announces: AnnouncesSpec, seen: Observation) -> str:
    match = _pattern(announces.win).search("\n".join(stages(seen)[-1]))
    if match is None:
        return ""
    return match[1] if announces.players else "you"
