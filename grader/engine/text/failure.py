"""One failed check as text: what went wrong, and the run that shows it."""

from grader.engine.model.report import Bar, CheckResult, Evidence, Fix, Location, Note
from grader.engine.text.chart import chart
from grader.engine.text.dialogue import Line, dialogue
from grader.engine.text.difference import MAX_BEFORE, Excerpt, first_difference
from grader.engine.text.style import Paint, Tone, columns, hanging, padded, wrapped
from grader.engine.text.visible import one_line, shortened, visible
from grader.engine.text.wording import amount, diff_lines, explanation, place

INDENT = 2
LABEL_WIDTH = 11
BAR_WIDTH = 24
MAX_SOURCE_LENGTH = 160


def failure_lines(check: CheckResult, paint: Paint) -> list[str]:
    """Return the lines that explain a check: its message, evidence, mistakes and hint."""
    details = _evidence(check.evidence, paint) if check.evidence else []
    details += [line for mistake in check.mistakes for line in _mistake(mistake, paint)]
    details += _prose("Hint", check.hint)
    return wrapped(explanation(check), INDENT) + ([""] if details else []) + details


def fix_lines(fix: Fix, paint: Paint) -> list[str]:
    """Return the lines that show a fix: what it takes out of the code, and what it puts in."""
    tones: dict[str, Tone] = {"-": "bad", "+": "good"}
    shown = [
        paint(shortened(visible(line), MAX_SOURCE_LENGTH), tones.get(line[:1], "quiet"))
        for line in diff_lines(fix)
    ]
    return _field("A fix", [f"With this change, {one_line(fix.function)} passes:", *shown])


def location_lines(location: Location, paint: Paint) -> list[str]:
    """Return a place in the student's file, and under it the code that is there."""
    source = one_line(shortened(location.source.strip(), MAX_SOURCE_LENGTH))
    return [one_line(place(location)), *(["    " + paint(source, "strong")] if source else [])]


def _mistake(mistake: Note, paint: Paint) -> list[str]:
    where = location_lines(mistake.location, paint) if mistake.location else []
    return _field("Look at", where + wrapped(mistake.message, INDENT + LABEL_WIDTH))


def _evidence(evidence: Evidence, paint: Paint) -> list[str]:
    screen = [_dialogue_line(line, paint) for line in dialogue(evidence.transcript)]
    return [
        *_prose("We ran", evidence.call),
        *_prose("With", evidence.chance),
        *_field("Screen", screen),
        *_comparison(evidence.expected, evidence.actual, paint),
        *_field("Counts", _chart(evidence.distribution)),
        *_field("Your code", location_lines(evidence.location, paint) if evidence.location else []),
    ]


def _field(label: str, lines: list[str]) -> list[str]:
    return hanging(f"{label}:".ljust(LABEL_WIDTH), lines)


def _prose(label: str, text: str) -> list[str]:
    return _field(label, wrapped(text, INDENT + LABEL_WIDTH))


def _dialogue_line(line: Line, paint: Paint) -> str:
    if line.left_out:
        return paint(f"... {amount(line.left_out, 'line')} left out ...", "quiet")
    text = paint("| ", "quiet") + visible(line.shown)
    if line.typed is None:
        return text
    remark = "  <- typed" if line.typed else "  <- just Enter"
    return text + paint(f"[{one_line(line.typed)}]", "typed") + paint(remark, "quiet")


def _comparison(expected: str, actual: str, paint: Paint) -> list[str]:
    difference = first_difference(expected, actual)
    if difference is None:
        return _prose("Expected", expected) + _prose("Got", actual)
    got = _excerpt(difference.actual, "bad", paint)
    *above, start = difference.actual.before.split("\n")
    column = columns(one_line(start))
    words = wrapped(difference.description, INDENT + LABEL_WIDTH + min(column, MAX_BEFORE) + 2)
    pointer = [paint(line, "bad") for line in hanging(" " * column + "^ ", words)]
    got[len(above) + 1 : len(above) + 1] = pointer
    return _field("Expected", _excerpt(difference.expected, "good", paint)) + _field("Got", got)


def _excerpt(excerpt: Excerpt, tone: Tone, paint: Paint) -> list[str]:
    *above, start = map(one_line, excerpt.before.split("\n"))
    end, *below = map(one_line, excerpt.after.split("\n"))
    return [*above, start + paint(one_line(excerpt.differing), tone) + end, *below]


def _chart(bars: tuple[Bar, ...]) -> list[str]:
    if not bars:
        return []
    scaled = chart(bars)
    labels = [shortened(one_line(row.label), 20) for row in scaled.rows]
    width = max(map(columns, labels))
    lines = [f"{'':{width}}  {'# yours, | expected':{BAR_WIDTH + 1}} {'yours':>8} {'expected':>9}"]
    for label, row in zip(labels, scaled.rows, strict=True):
        length = round(row.observed_length * BAR_WIDTH) or int(row.observed_length > 0)
        bar = ("#" * length).ljust(BAR_WIDTH)
        mark = round(row.expected_length * BAR_WIDTH)
        drawn = f"{bar[:mark]}|{bar[mark:]}"
        lines.append(f"{padded(label, width)}  {drawn} {row.observed:>8} {row.expected:>9}")
    if scaled.left_out:
        lines.append(f"... and {amount(scaled.left_out, 'more outcome')}")
    return lines
