"""Compares two turtle drawings, and says how they differ."""

from collections.abc import Sequence
from contextlib import suppress

from grader.engine.model.problem import Problem
from grader.engine.pictures.fitting import Fitting
from grader.engine.pictures.lines import Effort, Line, TooIntricate, box_of, length, uncovered
from grader.engine.pictures.motions import Motion
from grader.engine.pictures.sketches import sketches

REACH = 0.75  # so 141 will do for a diagonal of 141.42, and 101 will not for a side of 100
REACH_SHARE = 0.02  # of a small drawing's size
HINT_WORK = 400_000


def compare_drawings(
    expected: Sequence[Line], drawn: Sequence[Line], in_place: bool, tolerance: float, who: str
) -> Problem | None:
    """Return how the drawing differs: where it is, or else wherever it fits best."""
    if not expected or not drawn:
        return _one_is_blank(expected, drawn, who)
    reach = tolerance or min(REACH, REACH_SHARE * length(box_of(expected)))
    effort, motion = Effort(), Motion()
    try:
        if not in_place:
            motion, fits = Fitting(expected, drawn, reach, effort).best()
            if fits:
                return None
        missing = uncovered(expected, motion.reverse().of_lines(drawn), reach, effort)
        extra = uncovered(drawn, motion.of_lines(expected), reach, effort)
    except TooIntricate:
        message = f"{who} drew so many lines that they could not be compared with the right ones."
        pictures = sketches([(expected, ()), (drawn, ())], in_place)
        return Problem("draws too much to compare", message, undecided=True, pictures=pictures)
    differs = bool(missing or extra)
    likeness = _likeness(expected, drawn, reach, in_place) if differs or not in_place else None
    if not differs and not likeness:
        return None
    cause, message = likeness or _account(missing, extra)
    if missing:
        message += f" Missing: {_described(missing, expected, reach, in_place)}."
    if extra:
        message += f" Extra: {_described(extra, drawn, reach, True)}."
    pictures = sketches([(expected, missing), (drawn, extra)], in_place)
    return Problem(cause, f"{who} {message}", pictures=pictures)


def _one_is_blank(expected: Sequence[Line], drawn: Sequence[Line], who: str) -> Problem | None:
    if not expected and not drawn:
        return None
    pictures = sketches([(expected, expected), (drawn, drawn)], True)
    if drawn:
        message = f"{who} drew lines, but here it should draw none."
        return Problem("draws extra lines", message, pictures=pictures)
    message = f"{who} drew no lines. Is the pen down, and does the code that draws get called?"
    return Problem("draws nothing", message, pictures=pictures)


def _likeness(
    expected: Sequence[Line], drawn: Sequence[Line], reach: float, in_place: bool
) -> tuple[str, str] | None:
    """Return a cause and its words, if only the drawing's place or size is wrong."""
    with suppress(TooIntricate):
        effort = Effort(HINT_WORK)
        fitting = Fitting(expected, drawn, reach, effort)
        if not fitting.may_fit:
            scaled = Motion(1 / fitting.scale).of_lines(drawn)
            if Fitting(expected, scaled, reach, effort).best()[1]:
                size = f"{fitting.scale:.4g} times the right size"
                return "draws it at the wrong size", f"drew the right shape, but {size}."
        elif in_place and fitting.best()[1]:
            where = "in the wrong place, or turned or mirrored"
            return "draws it in the wrong place", f"drew the right shape, but {where}."
    return None


def _account(missing: Sequence[Line], extra: Sequence[Line]) -> tuple[str, str]:
    if not extra:
        return "leaves lines out", "left out part of the drawing."
    if not missing:
        advice = "To move without drawing, call penup() first."
        return "draws extra lines", f"drew all that it should, and more. {advice}"
    return "draws other lines", "left out part of the drawing, and drew lines that do not belong."


def _described(gaps: Sequence[Line], lines: Sequence[Line], reach: float, placed: bool) -> str:
    """Name the line that holds the longest gap. A gap's own ends are blurred by the reach."""
    longest = max(gaps, key=length)
    line = min(lines, key=lambda line: _detour(line, longest))
    on_it = [gap for gap in gaps if gap is longest or _detour(line, gap) <= 1e-6 * length(line)]
    # Each line that crosses it covers a little of it.
    is_whole = length(line) - sum(map(length, on_it)) <= 4 * reach * len(on_it)
    part = "a line" if is_whole else "part of a line"
    where = f"from {_point(line[0])} to {_point(line[1])}"
    others = ", among others" if len(gaps) > len(on_it) else ""
    return f"{part} {where if placed else f'{_number(length(line))} long'}{others}"


def _detour(line: Line, gap: Line) -> float:
    return sum(abs(end - line[0]) + abs(line[1] - end) - length(line) for end in gap)


def _point(point: complex) -> str:
    return f"({_number(point.real)}, {_number(point.imag)})"


def _number(number: float) -> str:
    return f"{round(number, 1) + 0.0:g}"
