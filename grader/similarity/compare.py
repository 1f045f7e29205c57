"""Ranks the pairs of a class by how alike their code is."""

import statistics
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product

from grader.engine.cores import cores
from grader.similarity.matching import Lines, Profile, matching_lines, similarity
from grader.similarity.rarity import Rarity, traits_of
from grader.similarity.reader import Files, read_units

STUDENTS_FOR_A_PROCESS = 200  # for fewer, one more is not worth starting
MIN_LISTED_PAIRS = 100
# A pair is likely at this many times the usual student's nearest match, within these bounds.
LIKELY_RATIO = 3
MIN_LIKELY, MAX_LIKELY = 0.3, 0.6
MIN_IDENTICAL_LINES = 30
MIN_LIKELY_LINES = 4  # fewer may well be the same by chance, however odd they are


@dataclass(frozen=True)
class Pair:
    """Two students, and the lines of each that match the other's."""

    student_a: str
    student_b: str
    similarity: float  # from 0 to 1
    likely: bool  # it stands out from the class, so a person should look
    lines_a: Lines
    lines_b: Lines


def similar_pairs(
    work: Mapping[str, Files],
    given: Sequence[str] = (),
    teams: Iterable[Collection[str]] = (),
) -> list[Pair]:
    """Return the pairs that are most alike, the likeliest copy first.

    `work` has each student's files, and `given` the source that everyone was handed. Two members
    of a team are never paired.
    """
    students = sorted(work)
    authors = _authors(students, teams)
    if len(authors) < 2:
        return []
    template = {str(number): text for number, text in enumerate(given)}
    digests: dict[str, int] = {}  # of the work that is too long to be the same by chance

    def files_of(student: str) -> Files:
        files = work[student]
        if len((text := "\n".join(files.values())).split("\n")) >= MIN_IDENTICAL_LINES:
            digests[student] = hash(text)
        return files

    submissions = chain([template], map(files_of, students))
    processes = min(cores(), 1 + len(students) // STUDENTS_FOR_A_PROCESS)
    handed_out, *read = read_units(submissions, processes)
    units = dict(zip(students, read, strict=True))
    common = traits_of(handed_out)
    rarity = Rarity([[u for student in team for u in units[student]] for team in authors], common)

    @lru_cache(maxsize=1000)  # profiles are many times the size of their units
    def profile(student: str) -> Profile:
        return Profile(units[student], rarity.weights)

    scores: dict[tuple[str, str], float] = {}
    for number, team in enumerate(authors):
        for student in team:
            others = [authors[other] for other in rarity.neighbours(number, units[student])]
            for a, b in map(sorted, product([student], chain(*others))):
                if (a, b) not in scores:
                    scores[a, b] = round(similarity(profile(a), profile(b)), 3)
    bar = _bar(scores)
    # Where a class shares most of its code, little of an exact copy is uncommon.
    for a, b in scores:
        if scores[a, b] and a in digests and digests[a] == digests.get(b):
            scores[a, b] = 1.0
    ranked = sorted((pair for pair in scores if scores[pair]), key=lambda p: (-scores[p], p))
    listed = max(MIN_LISTED_PAIRS, sum(score >= bar for score in scores.values()))
    pairs = []
    for a, b in ranked[:listed]:
        ours, theirs = matching_lines(profile(a), profile(b), common)
        likely = scores[a, b] >= bar and sum(map(len, ours.values())) >= MIN_LIKELY_LINES
        pairs.append(Pair(a, b, scores[a, b], likely, ours, theirs))
    return pairs


def _authors(students: Sequence[str], teams: Iterable[Collection[str]]) -> list[tuple[str, ...]]:
    """Return each team, joined with any that it overlaps, and each student who is in none."""
    team_of: dict[str, tuple[str, ...]] = {student: (student,) for student in students}
    for team in teams:
        joined = tuple(sorted({mate for member in team for mate in team_of.get(member, ())}))
        team_of.update(dict.fromkeys(joined, joined))
    return sorted(set(team_of.values()))


def _bar(scores: Mapping[tuple[str, str], float]) -> float:
    """Return the similarity from which a pair stands out from what chance gives in this class."""
    nearest: dict[str, float] = {}
    for pair in sorted(scores, key=scores.__getitem__):
        nearest.update(dict.fromkeys(pair, scores[pair]))
    usual = statistics.median_low(nearest.values() or [0])
    return min(MAX_LIKELY, max(MIN_LIKELY, LIKELY_RATIO * usual))
