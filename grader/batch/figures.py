"""The figures on the dashboard: the histogram, the pass rates and the commonest failures."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.batch.marks import Mark
from grader.batch.outcome import Failure
from grader.engine.text.wording import points

BINS = 10
MAX_FAILURES = 12


@dataclass(frozen=True)
class Bin:
    label: str
    count: int


@dataclass(frozen=True)
class PassRate:
    id: str
    title: str
    passed: int
    out_of: int


@dataclass(frozen=True)
class SharedFailure:
    example: Failure
    students: tuple[int, ...]  # places in the class's list


def histogram(scores: Sequence[float], max_score: float) -> list[Bin]:
    """Each bin starts at its label. The last has full marks and more."""
    width = (max_score or max(scores, default=0) or 1) / BINS
    counts = Counter(min(BINS, math.floor(round(score / width, 6))) for score in scores)
    return [
        Bin(points(round(index * width, 2)) + "+" * (index == BINS), counts[index])
        for index in range(BINS + 1)
    ]


def pass_rates(marks: Sequence[Mark], titles: Mapping[str, str]) -> list[PassRate]:
    """A choice is measured among those for whom it counts."""
    parts = [part for mark in marks if mark.outcome for part in mark.outcome.parts if part.counted]
    decided = Counter(part.id for part in parts if not part.pending)
    passed = Counter(part.id for part in parts if part.status == "passed")
    return [PassRate(name, title, passed[name], decided[name]) for name, title in titles.items()]


def commonest_failures(marks: Sequence[Mark]) -> list[SharedFailure]:
    groups: dict[tuple[str, ...], dict[int, Failure]] = defaultdict(dict)
    for place, mark in enumerate(marks):
        for failure in mark.outcome.failures if mark.outcome else ():
            kind = (failure.exercise, failure.function, failure.check, failure.cause)
            groups[kind][place] = failure
    largest = sorted(groups.values(), key=len, reverse=True)[:MAX_FAILURES]
    return [
        SharedFailure(Counter(group.values()).most_common(1)[0][0], tuple(group))
        for group in largest
    ]
