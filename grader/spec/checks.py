"""The model of a check. A field's docstring is its description in the JSON Schema."""
# ruff: noqa: RUF012  (pydantic copies a mutable default for each instance)

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_serializer, model_validator

from grader.engine.demands.returns import ANYTHING
from grader.engine.demands.shows.templates import HOLE
from grader.engine.guest.values import encode
from grader.engine.model.values import outcome_name
from grader.engine.text.suggestion import suggestion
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
    Pattern,
    PythonFile,
    Text,
    Words,
    literal,
    short_form,
)
from grader.spec.strategies import Strategy

REPEAT = "..."  # at the end of `input`: go round again, for as long as answers are asked for
TEMPLATED = ("files", "args")  # a case's options in which {name} stands for a generated value
WAYS_TO_SHOW = ("numbers", ANYTHING, "exactly")
COMPANIONS = {
    "law": ("sample",),
    "measure": ("sample",),
    "cards": ("estimate",),
    "count": ("generate",),
    "where": ("each", "generate"),
}
NOT_SAMPLED = {"announces", "chances", "dice", "draws", "estimate", "raises", "shows"}


class ShowsSpec(Model):
    """What a run must show on the screen."""

    facts: Words = []
    """Lines as the reference prints them, with {a name} in place of each fact to be shown."""
    numbers: bool = False
    """Every number that the reference shows must be shown."""
    anything: bool = False
    """Something must be printed."""
    exactly: bool = False
    """The text must be the reference's."""
    pattern: Pattern = ""
    """A regular expression that must be found in the text."""
    line_each: bool = False
    """Each line of facts needs a line of its own."""
    in_order: bool = False
    """Facts of the same name must come in the reference's order."""
    no_more: bool = False
    """With `line_each`: no further line may be worded like those."""

    @model_validator(mode="after")
    def _facts_are_marked(self) -> "ShowsSpec":
        if self.no_more and not self.line_each:
            raise ValueError("`no_more` needs `line_each` beside it")
        for line in self.facts:
            if all(style == "label" for _, style in HOLE.findall(line)):
                advice = "mark one as {its name}, or use `pattern` to demand the words themselves"
                raise ValueError(f"{line!r} has no fact{suggestion(line, WAYS_TO_SHOW, advice)}")
        return self


class ProbeSpec(Model):
    """A short call that reveals which of the student's draws give which outcome."""

    outcome: Expression
    """What the dice or chances came up as: an expression, or `shown` for the face on screen."""
    call: Code = ""
    """A call that draws as little as it can. By default, the function with no arguments."""
    input: Words = []
    """Answers for that call."""
    draws: int = Field(1, ge=1)
    """How many dice or chances the call takes when all come up alike."""


class AnnouncesSpec(Model):
    """How a game tells who won."""

    win: str
    """How the reference announces a win, with {player} where it names one."""
    players: Words = []
    """The players' names, in a game for several."""

    @model_validator(mode="after")
    def _names_the_player(self) -> "AnnouncesSpec":
        if self.players and not HOLE.search(self.win):
            raise ValueError("with `players`, put {player} in `win` where the winner is named")
        return self


class SampleSpec(Model):
    """How often a case is run, to count its outcomes."""

    runs: int = Field(ge=1, le=1_000_000)
    """How many times each case is run."""
    noun: str = "runs"
    """What to call those runs in a message."""


class EstimateSpec(Model):
    """A simulation's figure: a `value` and how near to come, or a share of hands of cards."""

    value: float | None = Field(None, allow_inf_nan=False)
    """The true figure."""
    within: float | None = Field(None, gt=0, allow_inf_nan=False)
    """How far from `value` a run's figure may be."""
    chance: Exact | None = None
    """For cards: the share of hands that should be counted."""
    decimals: int | None = Field(None, ge=1, le=10)
    """For cards: the decimal places of the printed percentage."""
    deals: int | None = Field(None, ge=10_000)
    """For cards: the least number of hands to deal."""
    mistakes: dict[Exact, str] = {}
    """For cards: what to say when the printed figure is near one of these shares."""

    @model_validator(mode="after")
    def _one_form(self) -> "EstimateSpec":
        given = {key for key in self.model_fields_set if getattr(self, key) is not None}
        if given != {"value", "within"} and given - {"mistakes"} != {"chance", "decimals", "deals"}:
            raise ValueError(
                "give `value` and `within`, or for cards `chance`, `decimals` and `deals`"
            )
        return self


def _shows(data: Any) -> dict[str, Any]:
    return {data: True} if data in WAYS_TO_SHOW else {"facts": data}


def _sample(text: Any) -> dict[str, Any]:
    runs, _, noun = str(text).partition(" ")
    return {"runs": runs, "noun": noun or "runs"}


def _equally_likely(data: Any) -> dict[str, Any]:
    outcomes = data if isinstance(data, list) else [data]
    names = (name if isinstance(name, str) else repr(literal(name)) for name in outcomes)
    return {name: Fraction(1, len(outcomes)) for name in names}


def _any_calls(names: Any) -> dict[str, Any]:
    return {str(name): "any" for name in (names if isinstance(names, list) else [names])}


Shows = Annotated[ShowsSpec, short_form(_shows, ShowsSpec | str | list[str])]
Sample = Annotated[SampleSpec, short_form(_sample, SampleSpec | int | str)]
Law = Annotated[dict[Any, Exact], short_form(_equally_likely, dict[str, Exact] | list[Any])]
Measures = Annotated[
    dict[str, Expression], short_form(lambda code: {"": code}, dict[str, str] | str)
]
CallRules = dict[str, Literal["any", "same"]]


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
    calls: Annotated[CallRules, short_form(_any_calls, CallRules | list[str] | str)] = {}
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
        if self.sample and given & NOT_SAMPLED:
            key = min(given & NOT_SAMPLED)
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
