"""Every labelled submission loses points in exactly the functions that hold its mistakes."""

import os
import re
from dataclasses import replace

import pytest
from submissions import FIXTURES, Fixture, files_of

from grader.engine.grading import grade_submission
from grader.engine.intake.submission import Submission

# All of them take several minutes, which is for CI. A prime step gives a mixture of every kind.
EVERY = os.environ.get("EVERY_FIXTURE")
CHOSEN = FIXTURES if EVERY or os.environ.get("CI") == "true" else FIXTURES[11::47]
COMPARED = CHOSEN[:: 1 if EVERY else 5]  # with fresh processes


def statements(files):
    text = "\n".join(data.decode("latin-1") for data in files.values())
    return {part.strip() for part in re.split(r"\n(?=[^\s#])", text)}


def within_reach(key, fixture):
    """The exercises that a variation could affect. The rest are tested once, in its style."""
    plain = Fixture(fixture.style, "right", fixture.style)
    before, after = statements(files_of(plain)), statements(files_of(fixture))
    changed = [re.match(r"def (\w+)", part) for part in before ^ after]
    if not changed or not all(changed) or fixture.kind == "rough":
        return []
    names = [match[1] for match in changed]
    for name in names:
        users = (part for part in after if re.search(rf"\b{name}\b", part))
        names += {m[1] for part in users if (m := re.match(r"\w+ (\w+)", part))} - set(names)
    return [e.id for e in key.exercises if any(f.name in names for f in e.functions)]


@pytest.mark.parametrize("fixture", CHOSEN, ids=lambda fixture: fixture.name)
def test_a_mistake_costs_once(hw8, shared_sandbox, fresh_sandbox, fixture):
    submission, only = Submission(files_of(fixture)), within_reach(hw8, fixture)
    report = grade_submission(hw8, submission, shared_sandbox, only)
    if fixture in COMPARED:
        assert report == grade_submission(hw8, submission, fresh_sandbox, only)
    unlabelled = {"tennis": not fixture.has_tennis, "racquetball": not fixture.has_racquetball}
    lost = {
        f"{exercise.id}.{check.function}": check.message
        for exercise in report.exercises
        for check in exercise.checks
        if check.status != "passed" and not unlabelled.get(exercise.id)
    }
    assert lost.keys() == fixture.loses, lost
    assert report.pending == 0


@pytest.mark.slow
def test_the_report_is_the_same_on_any_number_of_threads(hw8, shared_sandbox):
    fixture = next(fixture for fixture in FIXTURES if "roll.roll" in fixture.loses)
    submission = Submission(files_of(replace(fixture, after="\nprint({'a', 'b', 'c'} + 1)\n")))
    one, many = (grade_submission(hw8, submission, shared_sandbox, jobs=n) for n in (1, 4))
    assert one == many
