"""Looks for a moment's facts among its lines, laid out as the spec asks."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.engine.demands.shows.allotment import Allotment
from grader.engine.demands.shows.moments import Moment, Sighting, token_of, words_given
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
    lines: Allotment[int] = Allotment()
    found = _each_on_a_line(due, moment, lines) if layout.line_each else _anywhere(due, moment)
    if not found and layout.in_order:
        found = _in_order(due, moment)
    if not found and layout.no_more:
        found = _one_too_many(moment, lines.given)
    return found


def _anywhere(due: Sequence[FactLine], moment: Moment) -> Complaint | None:
    """Find a token for each fact. A token serves one line, whose equal facts may share it."""
    labels = {line.label for line in due if line.label}
    owners = _owners(labels, moment) if labels else []
    choices: dict[tuple[Fact, str], list[Sighting]] = {}
    allotment: Allotment[Sighting] = Allotment()
    first_templates: dict[tuple[Fact, str], str] = {}
    # The fussiest are the last to be missed: lines with a label, and facts with fixed decimals.
    for line in sorted(due, key=lambda line: not line.label):
        label = line.label
        distinct: dict[float | str, Fact] = {}
        for fact in sorted(line.facts, key=lambda fact: fact.decimals is None):
            # What the reference says again in other words has to be shown only once.
            if first_templates.setdefault((fact, label), line.template) == line.template:
                distinct.setdefault(token_of(fact).value, fact)
        for fact in distinct.values():
            if (fact, label) not in choices:
                choices[fact, label] = [
                    at
                    for at in moment.find(fact)
                    if not label or label in (owners[at.line] or [label])
                ]
            if not allotment.give_one_of(choices[fact, label]):
                return missing(fact, f"does not show {fact.describe(label)}")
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
    due: Sequence[FactLine], moment: Moment, lines: Allotment[int]
) -> Complaint | None:
    """Find a line for each line of facts, and note it in `lines`."""
    by_facts: dict[tuple[Fact, ...], list[int]] = {}
    # A table's rows are taken before a title that happens to hold the same numbers.
    alike = Counter(line.wording for line in moment.lines)
    for line in due:
        if line.facts not in by_facts:
            holding = _lines_holding(line.facts, moment)
            by_facts[line.facts] = sorted(holding, key=lambda n: -alike[moment.lines[n].wording])
        if line.facts and not lines.give_one_of(by_facts[line.facts]):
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


def _in_order(due: Sequence[FactLine], moment: Moment) -> Complaint | None:
    reached: dict[str, tuple[Sighting, Fact]] = {}
    for fact in (fact for line in due for fact in line.facts):
        last, earlier = reached.get(fact.name, (Sighting(-1, 0), fact))
        sightings = moment.find(fact)
        if (place := bisect_right(sightings, last)) == len(sightings):
            return missing(fact, f"must show {earlier.describe()} first, and then {fact.value}")
        reached[fact.name] = (sightings[place], fact)
    return None


def _one_too_many(moment: Moment, given: Collection[int]) -> Complaint | None:
    """Complain of a further line that is worded like those that show the facts."""
    names = frozenset((*words_given(moment.case), *(f.value.casefold() for f in moment.facts)))
    forms = [(skeleton(line.text, names), len(numbers_in(line.text))) for line in moment.lines]
    held = {forms[number] for number in given}
    for number, line in enumerate(moment.lines):
        if number not in given and forms[number] in held:
            return Complaint("shows a line too many", f"shows a line too many, {show(line.text)}")
    return None
