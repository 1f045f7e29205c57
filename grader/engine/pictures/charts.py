"""Pairs a run's charts with the reference's, and says how they differ."""

from collections.abc import Collection, Sequence

from grader.engine.guest.charts import MOST_POINTS
from grader.engine.model.picture import Picture
from grader.engine.model.problem import Problem, count
from grader.engine.pictures.chart import Chart
from grader.engine.pictures.chart_data import Mismatch, data_mismatch, same_words
from grader.engine.pictures.diagrams import diagram

Differences = dict[str, Mismatch]  # by the part of the chart: data, title, x_label or y_label
TEXTS = {"title": "title", "x_label": "label of the x axis", "y_label": "label of the y axis"}
AFTER_SHOW = "Set it before plt.show(), which ends a figure."


def compare_charts(
    expected: Sequence[Chart],
    actual: Sequence[Chart],
    aspects: Collection[str],
    tolerance: float,
    who: str,
) -> Problem | None:
    """Return the first difference. Each expected chart needs one of its own, in any order."""
    if "data" in aspects and any(chart.is_too_large for chart in actual):
        message = f"{who} plotted over {MOST_POINTS:,} points in a chart, far more than it should."
        return Problem("plots too much", message)
    table = [[_differences(e, a, aspects, tolerance) for a in actual] for e in expected]
    owners: dict[int, int] = {}
    unpaired = [row for row in range(len(expected)) if not _pair(row, table, owners, set())]
    extra = [column for column in range(len(actual)) if column not in owners]
    made = f"{who} made {count(len(actual), 'chart')}, but it should make {len(expected)}."
    if not unpaired and not extra:
        return None
    if not unpaired:
        # Beside the right charts, it may be a harmless try-out or a second guess.
        pictures = Picture(()), diagram(actual[extra[0]])
        return Problem("makes an extra chart", made, undecided=bool(expected), pictures=pictures)
    row = unpaired[0]
    if not extra:
        message = made if actual else f"{who} made no chart, or cleared it without showing it."
        pictures = diagram(expected[row]), Picture(())
        return Problem("leaves a chart out", message, pictures=pictures)
    column = min(extra, key=lambda column: ("data" in table[row][column], len(table[row][column])))
    found = table[row][column]
    data = found.get("data", Mismatch("", ""))
    opening = f"{who} did not draw the right chart." if len(actual) == len(expected) else made
    message = " ".join([opening, *(each.sentence for each in found.values())])
    got = actual[column]
    if "data" not in found and not (got.title or got.x_label or got.y_label):
        message += f" {AFTER_SHOW}"
    pictures = diagram(expected[row], data.expected, found), diagram(got, data.actual, found)
    return Problem(next(iter(found.values())).cause, message, pictures=pictures)


def _pair(
    row: int, table: list[list[Differences]], owners: dict[int, int], tried: set[int]
) -> bool:
    """Find the expected chart a match, if need be by moving an earlier one to another."""
    for column, differences in enumerate(table[row]):
        if not differences and column not in tried:
            tried.add(column)
            if column not in owners or _pair(owners[column], table, owners, tried):
                owners[column] = row
                return True
    return False


def _differences(
    expected: Chart, actual: Chart, aspects: Collection[str], tolerance: float
) -> Differences:
    """Compare what is asked for. A text that the reference does not have is free."""
    found = {}
    if "data" in aspects and (mismatch := data_mismatch(expected, actual, tolerance)):
        found["data"] = mismatch
    for part, noun in TEXTS.items():
        wanted, got = getattr(expected, part), getattr(actual, part)
        offered = actual.titles if part == "title" else [got]
        is_asked = wanted and ("title" if part == "title" else "labels") in aspects
        if is_asked and not any(same_words(wanted, text) for text in offered):
            sentence = f"The {noun} is {repr(got) if got else 'missing'}; it should be {wanted!r}."
            found[part] = Mismatch(f"gets the {noun} wrong", sentence)
    return found
