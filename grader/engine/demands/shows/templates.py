"""A spec's lines, with holes for the facts, and the facts that they capture."""

import re

from grader.engine.model.record import record

HOLE = re.compile(r"\{([^{}:]+)(?::(label|\.\d+f))?\}")  # marks a fact: its name, then its style


@record
class Fact:
    """A number or word that the reference showed."""

    name: str
    value: str
    decimals: int | None = None  # where the spec fixes them


@record
class FactLine:
    """The facts on one line of the reference's output, shown after `stage` answers."""

    stage: int
    facts: tuple[Fact, ...]
    label: str = ""


@record
class Layout:
    """How the facts must be laid out."""

    templates: tuple[str, ...] = ()
    line_each: bool = False
    in_order: bool = False
    no_more: bool = False
