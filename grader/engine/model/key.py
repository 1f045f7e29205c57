"""The answer key: every case, with what the reference did. Plain data, so it can travel."""

import re
from dataclasses import field
from typing import Any, Literal

from grader.engine.model.record import record

# Points and chances are text such as "32/11", which Fraction reads exactly.
Exact = str
Tagged = Any  # a value as `guest.values.encode` writes it
HOLE = re.compile(r"\{([^{}:]+)(?::(label|\.\d+f))?\}")  # marks a fact: its name, then its style


@record
class Fact:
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
class Expected:
    value: Tagged = None
    raises: str = ""
    lines: tuple[FactLine, ...] = ()
    text: str = ""
    winner: str = ""  # a player's name; in a game for one, "you" or nobody
    calls: dict[str, int] = field(default_factory=dict)
    arguments: Tagged = None
    files: dict[str, str] = field(default_factory=dict)
    tallies: dict[str, dict[str, int]] = field(default_factory=dict)  # by measure, then outcome


@record
class Case:
    call: str = ""  # an expression, whose value is the result; empty for a whole program
    setup: str = ""  # statements that run before it
    answers: tuple[str, ...] = ()
    endless: bool = False  # the answers repeat for as long as they are asked for
    script: tuple[str, ...] = ()  # faces of dice, or outcomes of chances
    files: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Tagged] = field(default_factory=dict)
    expected: Expected = field(default_factory=Expected)


@record
class Probe:
    """A short run whose `outcome` reveals what its `draws` dice or chances came up as."""

    case: Case
    outcome: str  # an expression, or "shown"
    draws: int = 1


@record
class Chance:
    kind: Literal["dice", "chances"]
    outcomes: tuple[str, ...]
    probe: Probe | None = None


@record
class Shows:
    templates: tuple[str, ...] = ()  # the reference's lines, with holes for the facts
    anything: bool = False
    exactly: bool = False
    pattern: str = ""
    line_each: bool = False
    in_order: bool = False
    no_more: bool = False


@record
class Sample:
    runs: int
    noun: str
    measures: dict[str, str]  # expressions, by what to call them
    law: dict[str, Exact] = field(default_factory=dict)


@record
class Estimate:
    """A percentage that a program prints after dealing at least `deals` hands."""

    chance: Exact
    decimals: int
    deals: int
    cards: tuple[str, ...] = ()
    mistakes: dict[Exact, str] = field(default_factory=dict)


@record
class Check:
    name: str
    points: Exact
    cases: tuple[Case, ...]
    hidden: bool = False
    hint: str = ""
    compares_value: bool = False
    tolerance: float = 1e-9
    any_order: bool = False
    chance: Chance | None = None
    shows: Shows | None = None
    players: tuple[str, ...] | None = None  # set where a winner is announced; empty for one player
    sample: Sample | None = None
    estimate: Estimate | None = None
    always: dict[str, str] = field(default_factory=dict)  # expressions, by what they demand
    judge: str = ""  # "file.py:function", in Key.judges
    calls: dict[str, Literal["any", "same"]] = field(default_factory=dict)
    arguments: Literal["", "unchanged", "changed"] = ""
    writes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()
    seconds: float | None = None
    reference_draws: int = 0  # the most in any one run


@record
class Function:
    name: str
    kind: Literal["function", "class", "program"]
    signature: str
    checks: tuple[Check, ...]
    source: str = ""  # the reference's, for follow-through; a kit has none
    contains: tuple[str, ...] = ()  # the other functions that come with that source

    @property
    def label(self) -> str:
        return f"{self.name}()" if self.kind == "function" else self.name


@record
class Exercise:
    id: str
    title: str
    files: tuple[str, ...]  # where to look, in order
    functions: tuple[Function, ...]
    extra_credit: bool = False
    group: str = ""


@record
class Key:
    id: str
    title: str
    seed: int
    files: tuple[str, ...]  # the main file first
    exercises: tuple[Exercise, ...]
    forgive: bool = True
    follow_through: bool = True
    provided: dict[str, str] = field(default_factory=dict)
    judges: dict[str, str] = field(default_factory=dict)
    digest: str = ""

    @property
    def testers(self) -> tuple[str, str]:
        """The kit's two modules, which students import but do not hand in."""
        return f"{self.id}tester", "autotester_base"
