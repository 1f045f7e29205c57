"""A drawing or a chart as plain data, on a page whose origin is at the top left."""

from typing import Literal

from grader.engine.model.record import record

WIDTH, HEIGHT = 320, 240


@record
class Stroke:
    """Points that are joined, filled in, or each shown as a dot."""

    kind: Literal["line", "area", "dots", "axis"]
    points: tuple[float, ...]  # x, y, x, y and so on
    marked: bool = False  # the other picture differs here


@record
class Text:
    """Words in a picture. They may be a student's."""

    x: float
    y: float
    text: str
    align: Literal["middle", "end", "upright"] = "middle"
    marked: bool = False


@record
class Picture:
    """What was drawn, or should have been."""

    strokes: tuple[Stroke, ...]
    texts: tuple[Text, ...] = ()
