"""Mistakes are grouped by what the code does, and one ruling reaches a group."""

import re
import shutil

import pytest
from review.driving import Tab, batch, scores, slow
from review.invented_class import COPIER, SOURCE, TERSE, WRONG_BAND, download, people, program

from grader.batch.download.handin import Person
from grader.review.examples import example_of
from grader.review.excerpts import anonymous
from grader.review.mistakes import Fault, group_faults

LATE, LATER = "40020", "40021"


def hand_in(folder, work):
    late = folder.parent / "late.zip"
    late.write_bytes(download({name: {"lab3.py": code} for name, code in work.items()}))
    batch(late, folder, "--add")


def test_groups_follow_the_behaviour_and_not_the_check_or_the_wording(tab):
    strict = tab.mistake_of(SOURCE, "letter")
    assert {COPIER, TERSE} <= strict.faults.keys()
    assert WRONG_BAND not in strict.faults
    failed = [tab.desk.grades[name].scorecard.failures[0].check for name in (TERSE, WRONG_BAND)]
    assert failed == ["on the boundaries"] * 2


def test_groups_that_behave_differently_are_joined_by_the_same_fix():
    def fault(behaviour, fix):
        return [Fault("e", "f", behaviour, fix, "", "", "", 1)]

    faults = {"a": fault("x", "edit"), "b": fault("y", "edit"), "c": fault("z", "")}
    faults |= {"d": fault("x", "edit"), "e": fault("x", "")}
    assert [sorted(m.faults) for m in group_faults(faults).values()] == [list("abde"), ["c"]]


@slow
def test_the_fix_is_shown_and_joins_those_whose_results_differ(graded_once, tmp_path):
    by_index = (
        "def count_vowels(word):\n    n = 0\n    for i in range(len(word) - 1, -1, -1):\n"
        "        n += word[i].lower() in 'aeiou'\n        return n\n"
    )
    work = {"a": program("early return"), "b": program(vowels=by_index), "c": program("capitals")}
    for student, code in work.items():
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "lab3.py").write_text(code)
    batch(tmp_path / "class", tmp_path / "graded", "--spec", graded_once / "course", fixes=True)
    tab = Tab(tmp_path / "graded", "Ada")
    mistake = tab.mistake_of("a", "count_vowels")
    assert mistake.faults.keys() == {"a", "b"}
    assert mistake.faults["a"].behaviour != mistake.faults["b"].behaviour
    for path in "students/b", "mistakes", f"mistakes/{mistake.id}", "teach":
        assert "is inside the loop" in tab.open(path).text


def test_a_ruling_reaches_those_ticked_and_can_be_undone(tab, graded):
    tab.mark_everyone()
    before = tab.release()
    mistake = tab.mistake_of(SOURCE, "letter")
    page = tab.open(f"mistakes/{mistake.id}")
    ticked = [
        each for each in page.forms["ruling"]["values"].getlist("reached") if COPIER not in each
    ]
    done = tab.send(page, "ruling", points="1.5", comment="Mind the boundary", reached=ticked)
    after = tab.release()
    reached = mistake.faults.keys() - {COPIER}
    moved = {
        name: float(after[name]) - float(was) for name, was in before.items() if after[name] != was
    }
    assert moved == dict.fromkeys(reached, 1.5)
    told = {p.stem for p in graded.glob("feedback/*.html") if "Mind the boundary" in p.read_text()}
    assert told == reached
    assert "matches a ruling" not in tab.open().text
    tab.send(done, "undo")
    assert tab.release() == before


@pytest.mark.parametrize("points", ["9", "-1", "nan", "one"])
def test_points_that_cannot_be_given_back_are_refused_and_the_comment_is_kept(tab, points):
    path = f"mistakes/{tab.mistake_of(SOURCE, 'letter').id}"
    page = tab.send(path, "ruling", points=points, comment="A long\ncomment", status=422)
    assert (page.faulty, tab.desk.ledger.history) == (["points"], [])
    assert "Enter a number from 0 to 2.5." in page.text
    kept = page.forms["ruling"]["values"]
    assert (kept["points"], kept["comment"]) == (points, "A long\ncomment")


@slow
def test_late_work_that_matches_is_offered_the_ruling(tab, graded):
    tab.send(f"mistakes/{tab.mistake_of(SOURCE, 'letter').id}", "ruling", points="2")
    hand_in(graded, {LATE: program("strict"), LATER: program("wrong band")})
    tab.mark_everyone()
    assert tab.desk.grades[LATE].score == 22.5
    assert "The ruling reaches 1 more student" in tab.send("", "offer", "Apply").text
    assert [tab.release()[name] for name in (LATE, LATER)] == ["24.5", "22.5"]


def test_a_ruling_is_not_paid_once_a_regrade_has_removed_the_failure(tab, graded, graded_once):
    tab.send(f"mistakes/{tab.mistake_of(SOURCE, 'letter').id}", "ruling", points="2")
    tab.send(f"students/{SOURCE}", "rubric", points0="1.5", full1="yes")
    course = shutil.copytree(graded_once / "course", graded.parent / "course")
    for name, old, new in [
        ("letter", "[90, 80, 70]", "[91, 81]"),
        ("assignment", "points: 25", "points: 28"),
        ("assignment", "points: 3", "points: 6"),
    ]:
        spec = course / f"specs/lab3/{name}.yaml"
        spec.write_text(spec.read_text().replace(old, new))
    late = graded.parent / "one.zip"
    late.write_bytes(
        download({SOURCE: {"lab3.py": tab.desk.classroom.graded_work(SOURCE).code("lab3.py")}})
    )
    batch(late, graded, "--spec", course)
    assert scores(graded)[SOURCE] == "25"  # 20, with half of 6 and all of 2
    assert Tab(graded, "Ben").desk.grades[SOURCE].score == 25


@slow
def test_what_to_teach_again_names_nobody(tab, graded):
    given, family = people(30)[LATE]
    signed = program("empty").replace(
        "(numbers):", f'(numbers):\n    """By {given}."""  # {family}'
    )
    signed = signed.replace("numbers", f"{given.lower()}_numbers")
    hand_in(graded, dict.fromkeys([LATE, LATER, *map(str, range(40022, 40026))], signed))
    saved = tab.open("teach?save=yes")
    assert re.search(r"mean an empty list 1?\d of 13 ", saved.text)
    assert re.search(r"\d of 15 students, in mean mean\(\[\]\) crashed", saved.text)
    names = {word for name in people(30).values() for word in name} | set(tab.desk.grades)
    assert [name for name in names if name in saved.text] == []
    example = example_of(tab.desk.classroom, tab.mistake_of(LATE, "mean"), LATE).excerpt
    assert anonymous(example, Person(LATE, f"{family}, {given}")).lines == (
        "def mean(____numbers):",
        "    return sum(____numbers) / len(____numbers)",
    )
    assert saved.links == []
