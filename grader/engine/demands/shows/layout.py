"""Looks for a moment's facts among its lines, laid out as the spec asks."""

import re
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.engine.demands.shows.moments import Moment, Sighting, token_of
from grader.engine.demands.shows.templates import Fact, FactLine, Layout
from grader.engine.model.record import replace
from grader.engine.model.values import show
from grader.engine.text.tokens import numbers_in, skeleton


class Complaint(NamedTuple):
    """What is wrong with some output."""

    cause: str
    message: str  # goes on from the function's name


def missing(fact: Fact, message: str) -> Complaint:
    """Make the complaint that a fact is not shown."""
    return Complaint(f"does not show {fact.name}", message)


def judge_layout(layout: Layout, moment: Moment, waived: Collection[str]) -> Complaint | None:
    """Return what is missing or out of place at this moment. `waived` facts need not be shown."""
    due = list(moment.due)
    if waived:
        due = [replace(x, facts=tuple(f for f in x.facts if f.name not in waived)) for x in due]
    holders: dict[int, int] = {}
    found = _each_on_a_line(due, moment, holders) if layout.line_each else _anywhere(due, moment)
    if not found and layout.in_order:
        found = _in_order(due, moment)
    if not found and layout.no_more:
        found = _one_too_many(moment, holders)
    return found


def _anywhere(due: Sequence[FactLine], moment: Moment) -> Complaint | None:
    """Find a token for each fact. A token serves one line, whose equal facts may share it."""
    labels = {line.label for line in due if line.label}
    owners = _owners(labels, moment) if labels else []
    used: set[Sighting] = set()
    first_templates: dict[tuple[Fact, str], str] = {}
    # The fussiest choose first: lines with a label, and facts with fixed decimals.
    for line in sorted(due, key=lambda line: not line.label):
        distinct: dict[float | str, Fact] = {}
        for fact in sorted(line.facts, key=lambda fact: fact.decimals is None):
            # What the reference says again in other words has to be shown only once.
            if first_templates.setdefault((fact, line.label), line.template) == line.template:
                distinct.setdefault(token_of(fact).value, fact)
        for fact in distinct.values():
            free = (at for at in moment.find(fact) if at not in used)
            if line.label:
                free = (at for at in free if line.label in (owners[at.line] or [line.label]))
            if (sighting := next(free, None)) is None:
                return missing(fact, f"does not show {fact.describe(line.label)}")
            used.add(sighting)
    return None


def _owners(labels: Collection[str], moment: Moment) -> list[set[str]]:
    """Return the labels that each line names. One that names none may be anybody's."""
    owners = []
    for line in moment.lines:
        words = set(re.findall(r"[^\W\d_]+", line.text))
        numbered = re.findall(r"([^\W\d_]+)[ #]*(\d+)", line.text.casefold())
        names = {f"{word} {number}" for word, number in numbered}
        owners.append({each for each in labels if each in words or each.casefold() in names})
    return owners


def _each_on_a_line(
    due: Sequence[FactLine], moment: Moment, holders: dict[int, int]
) -> Complaint | None:
    """Find a line for each line of facts, and fill in `holders`: which each has been given to."""
    by_facts: dict[tuple[Fact, ...], list[int]] = {}
    choices = []
    # A table's rows are taken before a title that happens to hold the same numbers.
    alike = Counter(line.wording for line in moment.lines)
    for index, line in enumerate(due):
        if line.facts not in by_facts:
            holding = _lines_holding(line.facts, moment)
            by_facts[line.facts] = sorted(holding, key=lambda n: -alike[moment.lines[n].wording])
        choices.append(by_facts[line.facts])
        if line.facts and not _give_line(index, choices, holders):
            facts = " and ".join(fact.describe() for fact in line.facts)
            return missing(line.facts[-1], f"shows no line of its own with {facts}")
    return None


def _lines_holding(facts: Sequence[Fact], moment: Moment) -> list[int]:
    """Return the lines that have a separate token for each of the facts."""
    rarest = min(map(moment.find, facts), key=len, default=[])
    holding = []
    for number in dict.fromkeys(at.line for at in rarest):
        used = set()
        for sightings in map(moment.find, facts):
            place = bisect_right(sightings, (number, -1))
            on_line = (at for at in sightings[place : place + len(facts)] if at.line == number)
            used.add(next((at for at in on_line if at not in used), None))
        if None not in used:
            holding.append(number)
    return holding


def _give_line(index: int, choices: Sequence[list[int]], holders: dict[int, int]) -> bool:
    """Give a line to the facts at `index`, moving others to their other choices if need be."""
    came_from: dict[int, int | None] = {}  # for each line, the line whose holder would move to it
    waiting: deque[tuple[int, int | None]] = deque([(index, None)])
    while waiting:
        seeker, leaving = waiting.popleft()
        for number in choices[seeker]:
            if number in came_from:
                continue
            came_from[number] = leaving
            if number in holders:
                waiting.append((holders[number], number))
                continue
            free = number
            while (previous := came_from[free]) is not None:
                holders[free], free = holders[previous], previous
            holders[free] = index
            return True
    return False


def _in_order(due: Sequence[FactLine], moment: Moment) -> Complaint | None:
    reached: dict[str, tuple[Sighting, Fact]] = {}
    for fact in (fact for line in due for fact in line.facts):
        last, earlier = reached.get(fact.name, (Sighting(-1, 0), fact))
        sightings = moment.find(fact)
        if (place := bisect_right(sightings, last)) == len(sightings):
            return missing(fact, f"must show {earlier.describe()} first, and then {fact.value}")
        reached[fact.name] = (sightings[place], fact)
    return None


def _one_too_many(moment: Moment, holders: Collection[int]) -> Complaint | None:
    """Complain of a further line that is worded like those that show the facts."""
    forms = [(skeleton(line.text), len(numbers_in(line.text))) for line in moment.lines]
    held = {forms[number] for number in holders}
    for number, line in enumerate(moment.lines):
        if number not in holders and forms[number] in held:
            return Complaint("shows a line too many", f"shows a line too many, {show(line.text)}")
    return None
