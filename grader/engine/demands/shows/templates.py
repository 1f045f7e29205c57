"""A spec's lines, with holes for the facts, and the facts that they capture."""

import re

from grader.engine.model.record import record

HOLE = re.compile(r"\{([^{}:]+)(?::(label|text|\.\d+f))?\}")  # a fact's name, then its style


@record
class Fact:
    """A number, a word or a run of characters that the reference showed."""

    name: str
    value: str
    decimals: int | None = None  # where the spec fixes them
    is_text: bool = False

    def describe(self, whose: str = "") -> str:
        """Name the fact and give its value, for a message."""
        name = f"{self.name} for {whose}" if whose else self.name
        if self.decimals is None:
            return f"{name} ({self.value})"
        places = f"{self.decimals} decimal place{'' if self.decimals == 1 else 's'}"
        return f"{name} ({self.value}, to {places})"


@record
class FactLine:
    """The facts on one line of the reference's output, shown after `stage` answers."""

    stage: int
    facts: tuple[Fact, ...]
    label: str = ""
    template: str = ""  # under `numbers`, the line itself with its numbers left out


@record
class Layout:
    """How the facts must be laid out."""

    templates: tuple[str, ...] = ()
    line_each: bool = False
    in_order: bool = False
    no_more: bool = False


def split_template(template: str) -> tuple[list[str], list[tuple[str, str]]]:
    """Return the texts before, between and after the holes, and each hole's name and style."""
    template = template.strip()
    return HOLE.split(template)[::3], HOLE.findall(template)


def has_words(template: str) -> bool:
    """Say whether the template has a word of its own, outside its holes."""
    return any(map(str.isalpha, HOLE.sub("", template)))
