"""The models of a case and a check. A field's docstring is its description in the JSON Schema."""
# ruff: noqa: RUF012  (pydantic copies a mutable default for each instance)

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_serializer, model_validator

from grader.engine.demands.returns import ANYTHING
from grader.engine.guest.values import encode
from grader.engine.model.values import outcome_name
from grader.spec.demands import (
    AnnouncesSpec,
    Calls,
    EstimateSpec,
    Law,
    Measures,
    ProbeSpec,
    Sample,
    Shows,
)
from grader.spec.document import Quoted
from grader.spec.scalars import (
    ONE_OR_MORE,
    Code,
    Date,
    Exact,
    ExceptionName,
    ExitStatus,
    Expression,
    FileName,
    FileNames,
    FunctionInFile,
    Model,
    PythonFile,
    Text,
    Words,
    literal,
    short_form,
)
from grader.spec.strategies import Strategy

REPEAT = "..."  # at the end of `input`: go round again, for as long as answers are asked for
TEMPLATED = ("files", "args")  # a case's options in which {name} stands for a generated value
COMPANIONS = {
    "law": ("sample",),
    "measure": ("sample",),
    "cards": ("estimate",),
    "count": ("generate",),
    "where": ("each", "generate"),
}
NOT_SAMPLED = {"announces", "chances", "dice", "draws", "estimate", "raises", "shows"}


class RunSettings(Model):
    """Keys that may be given for a case, for a check, or for all the checks of a function."""

    args: Words = []
    """The command line after the program's name."""
    exits: ExitStatus | None = None
    """The exit status, or `error` for any but 0."""
    eof: bool = False
    """The input ends after the answers in `input`."""
    today: Date = ""
    """The date on the clock, such as 2024-02-29, perhaps with a time, such as 18:30."""
    setup: Code = ""
    """Statements that run before `call`. The handout leaves them out, and so does `raises`."""

    def after(self, wider: "RunSettings") -> dict[str, str]:
        """Return `setup` with that of a check or function before it, if both have one."""
        return {"setup": f"{wider.setup}\n{self.setup}"} if wider.setup and self.setup else {}


class Settings(RunSettings):
    """Keys of a check that may also be given once for all the checks of a function."""

    hint: Text = ""
    """Advice to show with a failure."""
    shows: Shows | None = None
    """What must be shown: `numbers`, `anything`, `exactly`, or lines with {facts} marked."""
    always: dict[str, Expression] = {}
    """What must hold in every run: an expression for each demand."""
    announces: AnnouncesSpec | None = None
    """The game must end by telling who won, in any words."""
    calls: Calls = {}
    """Functions that must be called: `any` number of times, or the `same` as the reference."""
    probe: ProbeSpec | None = None
    """How to learn which draws give which outcome, where the reference hides that."""
    sides: int = Field(6, ge=2, le=30)
    """The faces of a die, where the reference does not draw them from 1 up."""
    outcomes: Words = Field(["yes", "no"], min_length=2, max_length=2)
    """What to call a chance's coming off, and its not coming off."""
    tolerance: float = Field(1e-9, ge=0, allow_inf_nan=False)
    """How far a float may be from the reference's."""
    any_order: bool = False
    """The returned list may be in any order."""
    seconds: float | None = Field(None, gt=0, le=600)
    """CPU time for one run, in place of the usual 2."""
    judge: FunctionInFile | None = None
    """A function that judges each run, in place of comparing the result and the files written."""
    arguments: Literal["unchanged", "changed"] | None = None
    """Whether the function must leave its arguments alone, or change them as the reference does."""
    needs: Words = []
    """Constructs, such as `while` or `recursion`, or names that the source must use."""
    forbids: Words = []
    """Constructs or names that the source may not use."""
    turtle: Literal["same", "shape"] | None = None
    """The lines drawn must be the reference's: in the `same` place, or its `shape` anywhere."""
    plot: Annotated[list[Literal["data", "title", "labels"]], ONE_OR_MORE] = []
    """What must match the reference's matplotlib figure: `data`, `title`, `labels`."""
    tests: PythonFile = ""
    """The module in the reference that this file of tests is about."""
    catches: PythonFile = ""
    """A faulty version of that module, beside the spec, on which some test must fail."""


class CaseSpec(RunSettings):
    """One run: what is called, what it is given, and what should come of it."""

    call: Code = ""
    """Python to run. Of several statements, the last gives the result."""
    input: Words = []
    """The answers to type. End with `...` to repeat them for as long as they are asked for."""
    dice: Words = []
    """The faces that the dice come up with."""
    chances: Words = []
    """How the chances come out."""
    draws: Words = []
    """The values that come up, one for each draw that the reference makes."""
    files: dict[FileName, Text] = {}
    """Files to put in the working folder, with their text."""
    returns: Any = None
    """The result, which then checks the reference too; or `anything`, not to compare it."""
    raises: ExceptionName = ""
    """The exception that must be raised."""

    def options(self) -> dict[str, Any]:
        """Return the keys that the case gives for its demands, as plain data."""
        given = self.model_fields_set & CaseSpec.model_fields.keys()
        return self.model_dump(
            mode="json", include=given - {"call", "input", "dice", "chances", "draws"}
        )

    @field_serializer("returns")
    def _plain_result(self, result: Any) -> Any:
        if result == ANYTHING and not isinstance(result, Quoted):
            return ANYTHING
        return {"value": encode(literal(result))}


def _table(data: Any) -> Any:
    if isinstance(data, dict):
        return [{"call": call, "returns": result} for call, result in data.items()]
    return data


Case = Annotated[CaseSpec, short_form(lambda call: {"call": call}, CaseSpec | str)]
Table = Annotated[list[Case], BeforeValidator(_table, list[Case] | dict[str, Any])]


class CheckSpec(Settings, CaseSpec):
    """Cases that pass or fail together, and what is demanded of them."""

    name: Text = ""
    """What the report calls it. By default, the call."""
    points: Exact | None = None
    """By default, an equal share of what the function has left."""
    hidden: bool = False
    """Left out of the kit. Students see only its name and verdict."""
    cases: Table = []
    """Several cases: a list of them, or a mapping from calls to results."""
    each: dict[str, Strategy] = {}
    """Every combination of these ranges and lists, by parameter."""
    generate: dict[str, Strategy] = {}
    """Values to generate, by parameter; also for `draws`, `dice`, `chances` and `input`."""
    count: int = Field(20, ge=1, le=2000)
    """How many cases to generate. By default 20, and up to 30 more that are small and quick."""
    where: Expression = "True"
    """A condition on the values of `each` and `generate`."""
    sample: Sample | None = None
    """Run each case this many times, and compare how often each outcome comes up."""
    measure: Measures = {"": "result"}
    """What counts as a sampled run's outcome: an expression, or several by name."""
    law: Law = {}
    """The chance of each outcome, or a list of equally likely ones. By default, the reference's."""
    estimate: EstimateSpec | None = None
    """The figure that a simulation must arrive at."""
    cards: Words = []
    """Shapes of hand, such as AAABB, that the stacked deck deals equally often."""
    writes: FileNames = []
    """Files that must be written as the reference writes them."""

    @property
    def only_reads_source(self) -> bool:
        """Whether the check has `needs` or `forbids`, and nothing to run."""
        about = self.model_fields_set - {"name", "points", "hidden", "hint"}
        return bool(about) and about <= {"needs", "forbids"}

    def plain_keys(self) -> dict[str, Any]:
        """Return the keys that demands are made from, as plain data."""
        return self.model_dump(mode="json", exclude={"cases", "each", "generate"})

    @field_serializer("law")
    def _plain_law(self, law: dict[Any, Fraction]) -> dict[str, str]:
        return {outcome_name(literal(outcome)): str(chance) for outcome, chance in law.items()}

    @model_validator(mode="after")
    def _keys_agree(self) -> "CheckSpec":
        given = self.model_fields_set
        for key, needed in COMPANIONS.items():
            if key in given and given.isdisjoint(needed):
                raise ValueError(f"`{key}` needs `{'` or `'.join(needed)}` beside it")
        turned_off = {"shows"} if self.shows and not self.shows.model_fields_set else set()
        if self.sample and (clashing := given & NOT_SAMPLED - turned_off):
            key = min(clashing)
            raise ValueError(f"`{key}` cannot go with `sample`; give it a check of its own")
        if self.law and sum(self.law.values()) != 1:
            raise ValueError(f"the chances in `law` add up to {sum(self.law.values())}, not 1")
        if self.law and len(self.measure) != 1:
            raise ValueError("a `law` is about one `measure`")
        if self.cards and self.estimate and self.estimate.within:
            raise ValueError("`cards` goes with an `estimate` of `chance`, `decimals` and `deals`")
        for shape in self.cards:
            if len(shape) != 5 or len(set(shape)) == 1:
                raise ValueError(f"{shape!r} is no hand of five cards; write one as AAABB")
        return self


Check = Annotated[CheckSpec, short_form(lambda call: {"call": call}, CheckSpec | str)]
