"""Turns a run's events into the lines that the student would have seen on the screen."""

from collections.abc import Iterable

from grader.engine.model.record import record
from grader.engine.model.report import Event
from grader.engine.text.visible import shortened

FIRST_LINES = 8
LAST_LINES = 10  # more of the end, which is where a run goes wrong
MAX_LINE_LENGTH = 160


@record
class Line:
    """One line of the screen: what the program showed, and what was typed after it."""

    shown: str = ""
    typed: str | None = None  # the answer that ended this line
    left_out: int = 0  # if not 0, this stands for that many lines


def dialogue(events: Iterable[Event]) -> list[Line]:
    """Return the lines on the screen. Of a long run, the middle is left out."""
    lines = _screen(events)
    left_out = len(lines) - FIRST_LINES - LAST_LINES
    if left_out < 2:
        return [_line(*line) for line in lines]
    return [
        *(_line(*line) for line in lines[:FIRST_LINES]),
        Line(left_out=left_out),
        *(_line(*line) for line in lines[-LAST_LINES:]),
    ]


def _screen(events: Iterable[Event]) -> list[tuple[str, str | None]]:
    lines: list[tuple[str, str | None]] = []
    since_answer: list[str] = []
    for event in events:
        if event.kind in ("print", "prompt"):
            since_answer.append(event.text)
        elif event.kind == "answer":
            *whole, prompt = "".join(since_answer).split("\n")
            lines += [(text, None) for text in whole]
            lines.append((prompt, event.text.removesuffix("\n")))
            since_answer.clear()
    if rest := "".join(since_answer):
        lines += [(text, None) for text in rest.removesuffix("\n").split("\n")]
    return lines


def _line(shown: str, typed: str | None) -> Line:
    return Line(shortened(shown, MAX_LINE_LENGTH), typed and shortened(typed, MAX_LINE_LENGTH))
