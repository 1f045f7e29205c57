"""The answer key: every case, with what the reference did. Plain data, so it can travel."""

from typing import Any, Literal

from grader.engine.model.draws import Origins, Pool
from grader.engine.model.plain import Plain
from grader.engine.model.record import field, record
from grader.engine.model.report import RubricItem

Exact = str  # points and chances are text such as "32/11", which Fraction reads exactly
Tagged = Any  # a value as `guest.values.encode` writes it


@record
class Case:
    """One call, or one run of a program, with what it is given and what the reference did."""

    call: str = ""  # an expression, whose value is the result; empty for a whole program
    setup: str = ""  # statements that run before it
    answers: tuple[str, ...] = ()
    endless: bool = False  # the answers repeat for as long as they are asked for
    script: tuple[str, ...] = ()  # the outcomes of chance, in order
    origins: Origins = Origins()
    options: dict[str, Plain] = field(default_factory=dict)  # its other spec keys, for demands
    variables: dict[str, Tagged] = field(default_factory=dict)  # arguments and generated values
    result: Tagged = None  # what the reference returned
    expected: dict[str, Plain] = field(default_factory=dict)  # by the key of each demand
    generated: bool = False  # by `each` or `generate`, and not written out in the spec


@record
class Chance:
    """What the scripts of a check's cases are made of."""

    kind: Literal["dice", "chances", "draws"]
    pools: tuple[Pool, ...] = ()
    is_seeded: bool = False  # the reference itself sets a fixed seed


@record
class Check:
    """Cases that pass or fail as a whole, and what is demanded of them."""

    name: str
    points: Exact
    cases: tuple[Case, ...]
    demands: dict[str, Plain] = field(default_factory=dict)  # each demand's settings, by its key
    hidden: bool = False
    hint: str = ""
    chance: Chance | None = None
    seconds: float | None = None
    reference_draws: int = 0  # the most in any one run
    spares: str = ""  # further cases, worth no points; see `diagnosis.spares`
    may_share: bool = False  # a guest with other checks, as far as its own code goes


@record
class Function:
    """A function, class, variable or whole program that the spec asks for."""

    name: str
    kind: Literal["function", "class", "program", "variable"]
    signature: str
    checks: tuple[Check, ...]
    source: str = ""  # the reference's, for follow-through; a kit has none
    contains: tuple[str, ...] = ()  # the other functions that come with that source
    tests: str = ""  # of a file of tests: the module under test, which the checks supply

    @property
    def label(self) -> str:
        """What messages call it."""
        return f"{self.name}()" if self.kind == "function" else self.name


@record
class Exercise:
    """One spec file: functions that are scored together."""

    id: str
    title: str
    files: tuple[str, ...]  # where to look, in order
    functions: tuple[Function, ...]
    extra_credit: bool = False
    group: str = ""


@record
class Package:
    """A library that the work may use."""

    requirement: str  # as pip takes it
    modules: tuple[str, ...]  # which must be there
    parts: tuple[str, ...] = ()  # further modules of it that are worth importing ahead
    hidden: bool = False  # only hidden checks use it, so a kit does without


@record
class Key:
    """A whole assignment, compiled."""

    id: str
    title: str
    seed: int
    files: tuple[str, ...]  # the main file first
    exercises: tuple[Exercise, ...]
    forgive: bool = True
    follow_through: bool = True
    provided: dict[str, str] = field(default_factory=dict)
    digest: str = ""
    draw_seed: str = ""  # made one-way from `seed`, which must never reach a guest
    packages: tuple[Package, ...] = ()
    rubric: tuple[RubricItem, ...] = ()
    diagnosis: Literal["none", "place", "fix"] = "place"  # what students are told of a mistake

    @property
    def testers(self) -> tuple[str, str]:
        """The kit's two modules, which students import but do not hand in."""
        return f"{self.id}tester", "autotester_base"
