"""How a spec describes the values to generate."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from grader.spec.scalars import FunctionInFile, Model, Range, Text, short_form

KINDS = ("range", "one_of", "list_", "text", "tuple_", "python")


def _short(data: Any) -> dict[str, Any]:
    if isinstance(data, list):
        return {"one_of": data}
    return {"python" if ".py:" in str(data) else "range": data}


class StrategySpec(Model):
    """The values that one parameter may take."""

    range: Range | None = None
    """Numbers from one end to the other: `1..100`, or `0.0..1.0` for floats."""
    one_of: list[Any] | None = Field(None, min_length=1)
    """One of these values."""
    list_: "Strategy | None" = Field(None, alias="list")
    """A list of such values."""
    text: Text | None = None
    """Text made of these characters."""
    tuple_: "list[Strategy] | None" = Field(None, alias="tuple")
    """A tuple with one value from each of these."""
    python: FunctionInFile | None = None
    """A function that returns a Hypothesis strategy."""
    size: Range = (0, 8)
    """How long a list or text is."""
    sorted: bool = False
    """The list or text is in ascending order."""
    unique: bool = False
    """No value is in the list or text twice."""

    @model_validator(mode="after")
    def _one_kind(self) -> "StrategySpec":
        if sum(getattr(self, kind) is not None for kind in KINDS) != 1:
            raise ValueError("give exactly one of range, one_of, list, text, tuple and python")
        if self.text == "":
            raise ValueError("`text` needs the characters to choose from, as in `text: abc`")
        for key in self.model_fields_set & {"size", "sorted", "unique"}:
            if self.list_ is None and self.text is None:
                raise ValueError(f"`{key}` goes with `list` or `text`")
        if not all(isinstance(end, int) and end >= 0 for end in self.size):
            raise ValueError("a size is made of whole numbers, from 0 up")
        return self


Strategy = Annotated[StrategySpec, short_form(_short, StrategySpec | str | float | list[Any])]
StrategySpec.model_rebuild()
