"""The figures on the dashboard: the histogram, the pass rates and the commonest failures."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.batch.gradebook.final import FinalGrade
from grader.batch.run.scorecard import Failure
from grader.engine.text.wording import points

BINS = 10
MAX_FAILURES = 12


@dataclass(frozen=True)
class Bin:
    """One bar of the histogram."""

    label: str
    count: int


@dataclass(frozen=True)
class PassRate:
    """How many students passed every check of an exercise."""

    id: str
    title: str
    passed: int
    out_of: int


@dataclass(frozen=True)
class SharedFailure:
    """One kind of failure, and the students who have it."""

    example: Failure
    students: tuple[int, ...]  # places in the class's list


def histogram(scores: Sequence[float], max_score: float) -> list[Bin]:
    """Count the scores in bins. Each starts at its label; the last has full marks and more."""
    width = (max_score or max(scores, default=0) or 1) / BINS
    counts = Counter(min(BINS, math.floor(round(score / width, 6))) for score in scores)
    return [
        Bin(points(round(index * width, 2)) + "+" * (index == BINS), counts[index])
        for index in range(BINS + 1)
    ]


def pass_rates(grades: Sequence[FinalGrade], titles: Mapping[str, str]) -> list[PassRate]:
    """Return each exercise's pass rate. A choice is measured among those for whom it counts."""
    parts = [
        part
        for grade in grades
        if grade.scorecard
        for part in grade.scorecard.parts
        if part.counted
    ]
    decided = Counter(part.id for part in parts if not part.pending)
    passed = Counter(part.id for part in parts if part.status == "passed")
    return [PassRate(name, title, passed[name], decided[name]) for name, title in titles.items()]


def commonest_failures(grades: Sequence[FinalGrade]) -> list[SharedFailure]:
    """Group the students whose code did the same wrong thing on the same call, most first."""
    groups: dict[Failure, list[int]] = defaultdict(list)
    for place, grade in enumerate(grades):
        for failure in dict.fromkeys(grade.scorecard.failures if grade.scorecard else ()):
            groups[failure].append(place)
    largest = sorted(groups, key=lambda failure: -len(groups[failure]))[:MAX_FAILURES]
    return [SharedFailure(failure, tuple(groups[failure])) for failure in largest]
