"""Chooses a check's generated rows: for their edges, their paths and the mutants they kill."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.compile.generating import Values, different_rows
from grader.compile.magnitude import item_count, largest_number
from grader.compile.sampling import Sampler
from grader.compile.selection.choosing import best_first
from grader.compile.selection.reference import reference_for
from grader.compile.selection.screening import Screened, Screening
from grader.compile.selection.traits import extent, traits
from grader.engine.demands.demand import Subject
from grader.engine.model.key import Case
from grader.engine.model.values import show
from grader.spec.checks import CheckSpec

EXTRA_CANDIDATES = 400
BRED_CANDIDATES = 200
MOST_ITEMS = 20_000  # fewer candidates are drawn if they are long lists
# Without `count`, cheap cases are added up to this many. They are those on which even a clumsy
# program is quick, so that they cannot push correct work over its time.
MOST_BY_DEFAULT = 200
# There are fewer where the reference prints, which is slow to judge, or returns floats, where each
# further case is a further chance that a right program rounds the other way.
MOST_INEXACT = 50
CHEAP_STEPS, CHEAP_NUMBER, CHEAP_ITEMS = 1000, 10_000, 100
FEW_RESULTS = 8  # as of a yes-or-no question, so that every trait is wanted with each of them
EXTREME, KILL, PATH, TRAIT = 12, 4, 2, 1  # how much each kind of trait counts


@dataclass(frozen=True)
class Selection:
    """The chosen rows, and what the instructor should know about those that were not."""

    rows: list[Values]
    advice: str = ""


def select_rows(
    check: CheckSpec,
    scripts: Collection[str],
    seed: str,
    folder: Path,
    subject: Subject,
    case_for: Callable[[Values], Case],
) -> Selection:
    """Choose the rows of a `generate`. Raises ValueError, with what to tell the instructor."""
    if not check.generate:
        return Selection([])
    evenly = different_rows(
        Sampler(check.generate, scripts, seed, folder, even=True).rows(), check.where
    )
    simplest = next(evenly)
    # The simplest row's script may be empty, so the names are looked at too.
    scripts_chance = any(name in scripts and name != "input" for name in check.generate)
    if check.sample or check.estimate or scripts_chance or case_for(simplest).script:
        # Chance decides what these cases do, and repeats would only end a game of dice early.
        return Selection([simplest, *islice(evenly, check.count - 1)])
    reference = reference_for(subject, f"{check.setup} {check.call}")
    sampler = Sampler(check.generate, scripts, seed, folder, reference.landmarks)
    rows = _candidates(different_rows(sampler.rows(), check.where), check.count)
    with Screening(reference, check.writes) as screening:
        screened = screening.add(list(map(case_for, rows)))
        if bred := _bred(sampler, check.where, rows, screened):
            rows += bred
            screened = screening.add(list(map(case_for, bred)))
        screening.try_mutants()
    crashes = [] if check.raises else _rare_crashes(screened)
    usable = [index for index in range(len(rows)) if index not in crashes]
    weights = _weights(rows, screened, set(reference.landmarks))
    weights[0]["the simplest"] = 10**6
    may_add = "count" not in check.model_fields_set and bool(screened)
    chosen = _best(usable, weights, check.count)
    if may_add:
        cheap = [i for i in usable if i in chosen or _is_cheap(rows[i], screened[i], check)]
        for index in chosen:
            weights[index]["chosen", index] = 10**6
        is_exact = all(run.is_exact for run in screened)
        chosen = _best(cheap, weights, MOST_BY_DEFAULT if is_exact else MOST_INEXACT)
    advice = ""
    if crashes:
        first = min(crashes, key=lambda index: (len(show(rows[index])), index))
        values = ", ".join(f"{name} = {show(value)}" for name, value in rows[first].items())
        advice = (
            f"the reference raises {screened[first].error} with {values}, so such cases are left"
            " out; correct it, or rule them out with `where`"
        )
    return Selection([rows[index] for index in sorted(chosen)], advice)


def _candidates(rows: Iterator[Values], count: int) -> list[Values]:
    found, items = [], 0
    for row in rows:
        found.append(row)
        items += item_count(list(row.values()))
        if len(found) >= count + EXTRA_CANDIDATES or (len(found) >= count and items > MOST_ITEMS):
            break
    return found


def _bred(
    sampler: Sampler, where: str, rows: Sequence[Values], screened: Sequence[Screened]
) -> list[Values]:
    """Return new rows that are like those with a rare answer, if there are few answers.

    Few drawn pairs of words are anagrams, and it is on those and their near misses that programs
    go wrong.
    """
    counts = Counter(run.result for run in screened)
    if len(rows) < EXTRA_CANDIDATES or not 1 < len(counts) <= FEW_RESULTS:
        return []
    rarities = [1 / counts[run.result] ** 2 for run in screened]
    return list(islice(different_rows(sampler.like(rows, rarities), where, rows), BRED_CANDIDATES))


def _rare_crashes(screened: Sequence[Screened]) -> set[int]:
    """Return the candidates to pass over, because the reference has no answer for them.

    If it crashes on the simplest, or on most, none is passed over and the check is refused.
    """
    crashes = {index for index, run in enumerate(screened) if run.error and run.finished}
    return crashes if 0 not in crashes and 2 * len(crashes) < len(screened) else set()


def _weights(
    rows: Sequence[Values], screened: Sequence[Screened], landmarks: Collection[float]
) -> list[dict[Hashable, int]]:
    results = [{"the result": run.value} for run in screened] or [{}] * len(rows)
    pairs = zip(rows, results, strict=True)
    weights = [dict.fromkeys(traits(row | result), TRAIT) for row, result in pairs]
    has_few_results = len({run.result for run in screened}) <= FEW_RESULTS
    for own, run in zip(weights, screened, strict=False):
        # Programs confuse 0, "" and [] with no answer, so those are wanted with every trait too.
        result = run.result if has_few_results or run.value in (0, "", []) else None
        if result is not None:
            own.update({(result, trait): TRAIT for trait in list(own)})
        # How often a block ran counts as 1, 2, 3, 4 to 7, 8 to 15 and so on.
        for block, times in run.blocks:
            own[result, block, times if times < 4 else times.bit_length() + 1] = PATH
        own.update({("kills", mutant): KILL for mutant in run.kills})
    for name in rows[0]:
        extents = [extent(row[name]) for row in rows]
        known = [each for each in extents if each is not None]
        extremes = (min(known), max(known)) if known else ()
        for own, each in zip(weights, extents, strict=True):
            # No mutant marks a boundary where both branches agree, yet students leave gaps there.
            if each in extremes or each in landmarks:
                own["extreme", name, each] = EXTREME
    return weights


def _best(eligible: list[int], weights: list[dict[Hashable, int]], count: int) -> set[int]:
    order = best_first([weights[index] for index in eligible])
    return {eligible[place] for place in islice(order, count)}


def _is_cheap(row: Values, run: Screened, check: CheckSpec) -> bool:
    values = list(row.values())
    is_small = largest_number(values) <= CHEAP_NUMBER and item_count(values) <= CHEAP_ITEMS
    ran = run.finished and bool(run.error) == bool(check.raises)
    return is_small and ran and run.steps <= CHEAP_STEPS
