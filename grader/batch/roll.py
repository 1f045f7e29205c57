"""Makes the class list for a run: the download, earlier work, the gradebook and decisions."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from grader.batch.deciding import named_without_work, with_decisions
from grader.batch.download.handin import Person, name_key
from grader.batch.gradebook.final import Student
from grader.batch.gradebook.overrides import Overrides, read_overrides
from grader.batch.gradebook.roster import enrolments
from grader.batch.gradebook.sheet import Sheet
from grader.batch.output.pages import page_names
from grader.batch.run.last_run import LastRun, tied
from grader.batch.run.scorecard import blank_report
from grader.batch.run.work import Work
from grader.decisions.effect import Effects
from grader.engine.model.key import Key

NOT_IN_DOWNLOAD = "Not in the download."
ALIKE = 0.88  # a letter or two apart, in a full name


def make_roll(
    work: Sequence[Work],
    key: Key,
    sheet: Sheet | None,
    overrides: Path | None,
    last: LastRun,
    effects: Effects,
) -> list[tuple[Student, Work]]:
    """Pair each student with their work. Those whom only the staff name come last."""
    people = [each.person for each in work]
    enrolled = enrolments(people, sheet)
    decided = Overrides({})
    if overrides:
        points = {exercise.id: exercise.max_score for exercise in blank_report(key).exercises}
        points |= {item.id: item.points for item in key.rubric}
        aliases = {student: each.aliases for student, each in enrolled.items()}
        decided = read_overrides(overrides, people, points, aliases)
    enrolled |= enrolments(decided.absent, sheet)
    named, mistaken = named_without_work(effects, enrolled)
    enrolled |= enrolments(named, sheet)
    misspelt = _misspelt([p for p in decided.absent if not enrolled[p.id].aliases], people)
    absent = [
        Work(person, notes=(NOT_IN_DOWNLOAD,), problem="No files were handed in.")
        for person in (*decided.absent, *named)
    ]
    pages = page_names([each.person.id for each in (*work, *absent)])
    ring = list(pages.values())
    roll = []
    for place, each in enumerate((*work, *absent)):
        person, enrolment = each.person, enrolled[each.person.id]
        student = Student(
            person.renamed(enrolment.name),
            pages[person.id],
            tied(person.id, decided.by_student.get(person.id, ()), last),
            each.notes,
            (*enrolment.doubts, *each.doubts, *mistaken.get(person.id, ()), *misspelt[person.id]),
            each.code,
            previous_page=ring[place - 1],
            next_page=ring[(place + 1) % len(ring)],
        )
        roll.append((student, each))
    return with_decisions(roll, effects, key)


def _misspelt(strangers: Sequence[Person], people: Sequence[Person]) -> dict[str, list[str]]:
    """Return a doubt for each student whose name is nearly one that only the overrides have."""
    doubts = defaultdict(list)
    ids = {name_key(person.name or person.id): person.id for person in people}
    for stranger in strangers:
        if not any(map(str.isdigit, stranger.id)):  # numbers that are alike mean nothing
            for name in get_close_matches(name_key(stranger.id), ids, 1, ALIKE):
                doubts[ids[name]].append(f"The overrides name {stranger.id}. Is that this student?")
    return doubts
