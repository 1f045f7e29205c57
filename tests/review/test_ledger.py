"""Decisions on disk: they merge, conflict, can be undone, and are never half written."""

import json
import shutil
import subprocess
import sys

import pytest

from grader.decisions.effect import CONFLICT, STALE, Effects
from grader.decisions.kinds import ItemMark, Partnership, Reason, Remark, Ruling, Score
from grader.decisions.ledger import Ledger
from grader.decisions.partners import graded_with, teams
from grader.engine.errors import GraderError
from grader.engine.model.report import RubricItem

STYLE = RubricItem("style", "Style", 4)
THREE, FIVE = Score("s1", "code", 3, "add"), Score("s1", "code", 5, "add")


def decide(ledger, decision, by="Ada"):
    return ledger.record(decision, by, ledger.latest(decision.subject))


def decided(ledger, code="code", rubric=(STYLE,)):
    return Effects(ledger, rubric).decided("s1", code)


@pytest.fixture
def ours(tmp_path):
    return Ledger(tmp_path / "ours", "lab")


@pytest.fixture
def theirs(tmp_path):
    return Ledger(tmp_path / "theirs", "lab")


def test_a_file_says_who_decided_what_on_which_code(tmp_path, ours):
    decide(ours, Score("s1", "c0de", 2.5, "add", "Très bien"))
    [path] = (tmp_path / "ours/decisions").iterdir()
    written = json.loads(path.read_text("utf-8"))
    assert (written["format"], written["by"], written["kind"]) == (1, "Ada", "score")
    assert written["decision"]["code"] == "c0de"
    assert "Très bien" in path.read_text("utf-8")
    assert Ledger(tmp_path / "ours", "lab").history == ours.history


def test_undoing_puts_back_what_stood_before(ours):
    first = decide(ours, THREE)
    second = decide(ours, FIVE)
    ours.undo(second, "Ada")
    assert decided(ours).scores == (THREE,)
    other = decide(ours, Score("s1", "code", 1, "double"))
    ours.undo(other, "Ada")
    assert decided(ours).scores == (THREE,)
    assert first in ours.history


def test_copies_merge_in_either_order_and_only_a_disagreement_conflicts(tmp_path, ours, theirs):
    decide(ours, THREE)
    theirs.merge(tmp_path / "ours")
    decide(ours, Score("s1", "code", 4, "add"))
    decide(theirs, FIVE, "Ben")
    for ledger in ours, theirs:
        decide(ledger, Score("s2", "code", 1))
    assert ours.merge(tmp_path / "theirs") == theirs.merge(tmp_path / "ours/decisions") == 2
    assert ours.merge(tmp_path / "theirs") == 0
    for ledger in ours, theirs:
        [sides] = ledger.conflicts.values()
        assert {(s.stamp.by, s.decision.points) for s in sides} == {("Ada", 4), ("Ben", 5)}
        assert (decided(ledger).scores, decided(ledger).holds) == ((), (CONFLICT,))
        assert ledger.standing(("score", "s2", "")).points == 1
    settled = decide(ours, FIVE)
    theirs.merge(tmp_path / "ours")
    assert (decided(theirs).scores, decided(theirs).holds) == ((FIVE,), ())
    theirs.undo(settled, "Ben")
    assert decided(theirs).holds == (CONFLICT,)


def test_removing_conflicts_with_changing(tmp_path, ours, theirs):
    first = decide(ours, THREE)
    theirs.merge(tmp_path / "ours")
    ours.undo(first, "Ada")
    decide(theirs, FIVE, "Ben")
    ours.merge(tmp_path / "theirs")
    assert decided(ours).holds == (CONFLICT,)


def test_a_conflict_over_a_ruling_or_a_reason_holds_those_it_reaches(ours):
    ours.record(Ruling("m", "add", "add", 1, students={"s2": "code"}), "Ada", [])
    ours.record(Ruling("m", "add", "add", 2, students={"s3": "code"}), "Ben", [])
    ours.record(Reason("r", "style", "Names", 1), "Ada", [])
    ours.record(Reason("r", "style", "Names", 2), "Ben", [])
    decide(ours, ItemMark("s1", "code", "style", ("r",)))
    effects = Effects(ours, [STYLE])
    assert [bool(effects.decided(f"s{n}", "code").holds) for n in (1, 2, 3, 4)] == [1, 1, 1, 0]


def test_files_copied_by_hand_are_taken_in_once(tmp_path, ours, theirs):
    decide(theirs, THREE)
    shutil.copytree(tmp_path / "theirs", tmp_path / "ours")
    [path] = (tmp_path / "ours/decisions").iterdir()
    shutil.copy(path, path.with_name("copy (1).json"))
    path.with_name("._litter.json").write_bytes(b"\0")
    ours.refresh()
    assert ours.history == theirs.history
    shutil.rmtree(path.parent)
    ours.refresh()
    assert decided(ours).scores == ()


def test_a_decision_counts_only_for_the_code_that_it_was_made_on(ours):
    decide(ours, THREE)
    decide(ours, ItemMark("s1", "code", "style"))
    decide(ours, Remark("c", "s1", "code", "Neat", "a.py", 2))
    decide(ours, Ruling("m", "add", "add", 1, students={"s1": "code"}))
    then, now = decided(ours), decided(ours, "resubmitted")
    assert (len(then.credits), len(then.comments), then.rubric["style"].score) == (1, 1, 4)
    assert (now.scores, now.credits, now.comments, now.rubric["style"].score) == ((), (), (), None)
    assert now.holds == (STALE,)


def test_changing_a_value_changes_it_for_everyone(ours):
    decide(ours, Reason("r", "style", "Vague names", 1))
    decide(ours, ItemMark("s1", "code", "style", ("r",)))
    assert decided(ours).rubric["style"].score == 3
    decide(ours, Reason("r", "style", "Vague names", 5))
    assert decided(ours).rubric["style"].score == 0
    assert decided(ours, rubric=[RubricItem("style", "Style", 8)]).rubric["style"].score == 3
    decide(ours, ItemMark("s1", "code", "style", points=3, out_of=4))
    assert decided(ours, rubric=[RubricItem("style", "Style", 8)]).rubric["style"].score == 6


def test_partners_lead_to_one_student_and_a_ring_to_nobody(ours):
    for student, partner in ("b", "a"), ("c", "b"), ("x", "y"), ("y", "x"):
        decide(ours, Partnership(student, partner))
    assert graded_with(ours) == {"b": "a", "c": "a", "x": "", "y": ""}
    assert teams(ours) == [["a", "b", "c"]]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "newer release"),
        ('"points": 3', '"points": NaN', "points must be a number"),
        ('"points": 3', '"points": -1', "points must be a number"),
        ('"points": 3', '"points": "3"', "expected float"),
        ('"comment"', '"coment"', "coment is none of"),
        ('"kind": "score"', '"kind": "bribe"', "its kind"),
        ('"id": "', '"id": "../', "its id"),
        ('"lab"', '"hw9"', "a decision on hw9"),
        ("}", "", "cannot be read"),
    ],
)
def test_a_damaged_file_is_named_and_never_passed_over(tmp_path, ours, old, new, cause):
    decide(ours, THREE)
    [path] = (tmp_path / "ours/decisions").iterdir()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(GraderError, match=cause) as refusal:
        Ledger(tmp_path / "ours", "lab")
    assert path.name in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_still_reads(tmp_path, ours, encoding):
    decide(ours, THREE)
    [path] = (tmp_path / "ours/decisions").iterdir()
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert Ledger(tmp_path / "ours", "lab").history == ours.history


WRITER = """
import pathlib, sys
from grader.decisions.kinds import Score
from grader.decisions.ledger import Ledger
ledger = Ledger(pathlib.Path(sys.argv[1]), "lab")
for n in range(5000):
    ledger.record(Score(f"s{n}", "code", 1, comment="x" * 20000), "Ada", [])
    print(n, flush=True)
"""


def test_a_killed_writer_loses_nothing_that_it_had_confirmed(tmp_path):
    command = [sys.executable, "-c", WRITER, str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        confirmed = [writer.stdout.readline() for _ in range(30)]
        writer.kill()
        confirmed += writer.stdout.readlines()
    assert len(confirmed) <= len(Ledger(tmp_path, "lab").every(Score)) <= len(confirmed) + 1
