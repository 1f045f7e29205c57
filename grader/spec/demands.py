"""The models of the keys that hold keys of their own, such as `shows`, and their short forms.

A field's docstring is its description in the JSON Schema.
"""
# ruff: noqa: RUF012  (pydantic copies a mutable default for each instance)

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from grader.engine.demands.returns import ANYTHING
from grader.engine.demands.shows.templates import HOLE
from grader.engine.text.suggestion import suggestion
from grader.spec.scalars import (
    Code,
    Exact,
    Expression,
    Model,
    Pattern,
    Words,
    literal,
    short_form,
)

WAYS_TO_SHOW = ("numbers", ANYTHING, "exactly")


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
Calls = Annotated[CallRules, short_form(_any_calls, CallRules | list[str] | str)]
