"""Output, judged by whether the facts can be read in it at the right moment."""

from collections.abc import Collection, Sequence

from grader.engine.demands.shows.contradictions import another_answer, misplaced
from grader.engine.demands.shows.evidence import unproven
from grader.engine.demands.shows.labels import swapped_labels
from grader.engine.demands.shows.layout import Complaint, judge_layout
from grader.engine.demands.shows.moments import Moment
from grader.engine.demands.shows.templates import Fact, Layout


def judge_facts(
    layout: Layout, cases: Sequence[Sequence[Moment]], waived: Collection[str] = ()
) -> tuple[Moment, Complaint] | None:
    """Return the first thing wrong with the cases' output, and the moment that shows it.

    What is wrong with a case by itself comes before what is found by comparing cases.
    """
    moments = [moment for case in cases for moment in case]
    for moment in moments:
        found = (
            judge_layout(layout, moment, waived)
            or misplaced(layout.templates, moment)
            or swapped_labels(layout.templates, moment)
        )
        if found:
            return moment, found._replace(message=found.message + moment.when())
    return unproven(moments, (), waived) or another_answer(cases)


def names_shown(cases: Sequence[Sequence[Moment]]) -> frozenset[str]:
    """Return the names of the facts that some case showed the first time that it had to."""
    names = set()
    for moments in cases:
        firsts: dict[str, tuple[Moment, Fact]] = {}
        for moment in moments:
            for fact in moment.facts:
                firsts.setdefault(fact.name, (moment, fact))
        for name, (moment, fact) in firsts.items():
            if any(not _is_fixed(moment, at.line, fact, cases) for at in moment.find(fact)):
                names.add(name)
    return frozenset(names)


def _is_fixed(moment: Moment, line: int, fact: Fact, cases: Sequence[Sequence[Moment]]) -> bool:
    """Say whether the line is shown at every moment, though the fact is not true at them all."""
    everywhere = [other for case in cases for other in case]
    text = moment.lines[line].text
    is_routine = all(any(each.text == text for each in other.lines) for other in everywhere)
    return is_routine and any(fact not in other.facts for other in everywhere)
