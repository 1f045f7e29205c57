"""Pictures of turtle drawings."""

from collections.abc import Sequence

from grader.engine.model.picture import HEIGHT, WIDTH, Picture, Stroke, Text
from grader.engine.pictures.lines import Line, box_of
from grader.engine.pictures.motions import Motion

MARGIN = 24
MOST_POINTS = 8000  # of one picture's lines, and again of its marks
FINEST = 1.0  # a line goes on through points that are closer than this on the page


def sketches(
    drawings: Sequence[tuple[Sequence[Line], Sequence[Line]]], in_place: bool
) -> tuple[Picture, ...]:
    """Picture each drawing with its marked parts, at one scale; `in_place`, with the origin."""
    everything = [(0j, 0j), *(line for lines, _ in drawings for line in lines)]
    boxes = [box_of(everything if in_place else lines) for lines, _ in drawings]
    across = max((high - low).real for low, high in boxes) / (WIDTH - 2 * MARGIN)
    up = max((high - low).imag for low, high in boxes) / (HEIGHT - 2 * MARGIN)
    scale = 1 / (max(across, up) or 1)
    pictures = []
    for (lines, marked), box in zip(drawings, boxes, strict=True):
        origin = complex(WIDTH, HEIGHT) / 2 - scale * sum(box).conjugate() / 2
        to_page = Motion(scale, origin, mirrors=True)
        strokes, is_whole = _strokes(to_page.of_lines(lines), marked=False)
        strokes += _strokes(to_page.of_lines(marked), marked=True)[0]
        texts = [] if is_whole else [Text(WIDTH / 2, 14, "only the first lines are shown")]
        if in_place:
            x, y = round(origin.real, 1), round(origin.imag, 1)
            strokes[:0] = [Stroke("axis", (0, y, WIDTH, y)), Stroke("axis", (x, 0, x, HEIGHT))]
            texts.append(Text(x, y + 14, "(0, 0)"))
        pictures.append(Picture(tuple(strokes), tuple(texts)))
    return tuple(pictures)


def _strokes(lines: Sequence[Line], *, marked: bool) -> tuple[list[Stroke], bool]:
    """Chain lines that meet. Also say whether there was room for all."""
    paths: list[list[complex]] = []
    points = 0
    for start, end in lines:
        if points >= MOST_POINTS:
            break
        if not paths or abs(paths[-1][-1] - start) > 1e-6:
            paths.append([start, end])
            points += 2
        elif abs(paths[-1][-1] - paths[-1][-2]) < FINEST:
            paths[-1][-1] = end
        else:
            paths[-1].append(end)
            points += 1
    flat = (
        tuple(round(n, 1) for point in path for n in (point.real, point.imag)) for path in paths
    )
    return [Stroke("line", numbers, marked) for numbers in flat], points < MOST_POINTS
