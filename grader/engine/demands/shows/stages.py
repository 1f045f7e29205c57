"""A run's output, divided by the answers that were typed, and cut to a size that can be read."""

import re
from collections.abc import Iterable
from itertools import islice

from grader.engine.model.observations import Observation
from grader.engine.text.tokens import lines_of

MOST_SOUGHT = 100
AROUND = 100  # characters kept on each side of what is sought
SPACE = re.compile(r"\s")


def stage_texts(seen: Observation) -> list[str]:
    """Return the text shown before the first answer, after it, after the second, and so on."""
    parts: list[list[str]] = [[]]
    for event in seen.events:
        if event.kind == "answer":
            parts.append([])
        elif event.kind in ("print", "prompt"):
            parts[-1].append(event.text)
    return ["".join(texts) for texts in parts]


def stages(seen: Observation) -> list[list[str]]:
    """Return the lines of each stage."""
    return [lines_of(text) for text in stage_texts(seen)]


def excerpt(text: str, most: int, sought: Iterable[str] = ()) -> str:
    """Return the text, or if it has over `most` characters, the parts most worth reading.

    Those are its start, its end, and the first places between them where something sought stands.
    """
    if len(text) <= most:
        return text
    head, tail = most // 2, len(text) - most // 2
    spans = [(0, head), (tail, len(text))]
    for value in map(re.escape, islice(sought, MOST_SOUGHT)):
        # The look behind comes second, so that `re` can skip ahead to the value itself.
        whole = re.compile(rf"{value}(?<![\w.]{value})(?!\w)")
        for found in islice(whole.finditer(text, head, tail), 2):
            spans.append((max(0, found.start() - AROUND), found.end() + AROUND))
    kept, reached = [], 0
    for start, end in sorted(spans):
        if start > reached:
            kept.append("\n")
            reached = _next_space(text, start)
        end = max(reached, _next_space(text, end))
        kept.append(text[reached:end])
        reached = end
    return "".join(kept)


def _next_space(text: str, place: int) -> int:
    """Return a place near this one at which to cut, so that no number is cut in two."""
    space = SPACE.search(text, place, place + AROUND // 2)
    return space.start() if space else place
