"""The inbox: each open matter has an action that settles it, and a batch applies the result."""

import shutil

from review.driving import Tab, batch, scores, slow, table
from review.invented_class import (
    ABSENT,
    COPIER,
    NO_CODE,
    PERFECT,
    SOURCE,
    TWO_COPIES,
    ZERO,
    download,
    program,
)

from grader.review.inbox import inbox_of


def inbox(tab):
    tab.desk.refresh()
    return inbox_of(tab.desk, tab.desk.share)


def ids(grades):
    return [grade.student.person.id for grade in grades]


def hand_in(folder, graded_once, work):
    (folder.parent / "late.zip").write_bytes(download(work))
    batch(folder.parent / "late.zip", folder, "--add", "--gradebook", graded_once / "export.csv")


def test_the_inbox_has_all_that_needs_a_person_and_no_grade_is_final_before_the_rubric(tab, graded):
    found = inbox(tab)
    assert (ids(found.held), ids(found.zeros)) == ([TWO_COPIES, NO_CODE], [ZERO])
    assert [(pair.student_a, pair.student_b) for pair in found.pairs] == [(SOURCE, COPIER)]
    assert set(scores(graded).values()) == {"needs_review", "not_graded"}
    assert table(graded / "grades.csv")[PERFECT]["max_score"] == "25"
    text = tab.open().text
    assert "link.txt" in text
    assert "+ if len(numbers) == 0:" in text  # how the two copies differ


@slow
def test_choosing_a_copy_grades_it_and_marks_stay_with_that_copy(tab):
    tab.send("", f"held-{TWO_COPIES}-copy", "Grade lab3.zip/final")
    assert tab.desk.grades[TWO_COPIES].automatic == 20
    page = tab.send(f"students/{TWO_COPIES}", "rubric", full0="yes", full1="yes")
    assert tab.desk.grades[TWO_COPIES].score == 25
    assert 'data-file="lab3.zip/draft' not in page.source
    page = tab.send(page, "remove-")
    tab.send(page, "held-copy", "Grade lab3.zip/draft")
    grade = tab.desk.grades[TWO_COPIES]
    assert (grade.automatic, grade.score) == (19, None)
    assert [stale.student.person.id for stale, _ in inbox(tab).stale] == [TWO_COPIES]


def test_a_batch_applies_the_decisions_with_no_desk_running(tab, graded, graded_once):
    tab.send("", f"score-{NO_CODE}", "Set score", points="12,5", comment="Seen in the lab")
    tab.send("", f"score-{TWO_COPIES}", "Excuse")
    tab.send("", f"zero-{ZERO}")
    tab.send(f"students/{ZERO}", "rubric", points0="1", points1="0")
    tab.send(f"students/{SOURCE}", "score", "Set score", exercise="letter", points="4")
    tab.send(f"students/{SOURCE}", "rubric", full0="yes", full1="yes")
    assert inbox(tab).held == inbox(tab).zeros == []
    batch(graded_once / "submissions.zip", graded, "--gradebook", graded_once / "export.csv")
    expected = {NO_CODE: "12.5", TWO_COPIES: "excused", ZERO: "1", SOURCE: "24"}
    assert expected.items() <= scores(graded).items()
    row = table(graded / "grades.csv")[SOURCE]
    assert (row["letter"], row["style"], row["comments"]) == ("4", "3", "2")
    cells = {
        name: row["Lab 3 (7001)"] for name, row in table(graded / "gradebook.csv", "ID").items()
    }
    assert [cells[name] for name in (NO_CODE, TWO_COPIES, PERFECT)] == ["12.50", "EX", ""]
    assert "Seen in the lab" in (graded / f"feedback/{NO_CODE}.html").read_text()


@slow
def test_a_resubmission_makes_decisions_stale_until_they_are_kept_or_dropped(
    tab, graded, graded_once
):
    for student in SOURCE, COPIER:
        tab.send(f"students/{student}", "score", "Set score", exercise="letter", points="4")
        tab.send(f"students/{student}", "rubric", full0="yes", full1="yes")
    old_page = tab.open(f"students/{SOURCE}")
    hand_in(graded, graded_once, {name: {"lab3.py": program()} for name in (SOURCE, COPIER)})
    assert [scores(graded)[name] for name in (SOURCE, COPIER)] == ["needs_review"] * 2
    refused = tab.send(old_page, "score", "Set score", points="3", status=422)
    assert "code has changed since the page was shown" in refused.text
    tab.send("", f"stale-{SOURCE}", "Keep")
    tab.send("", f"stale-{COPIER}", "Drop")
    tab.send(f"students/{COPIER}", "rubric", full0="yes", full1="yes")
    assert [tab.desk.grades[name].score for name in (SOURCE, COPIER)] == [24, 25]
    assert inbox(tab).stale == []


def test_those_who_handed_in_nothing_can_be_excused_and_that_can_be_undone(tab, graded):
    done = tab.send("release", "absent", "Excuse")
    assert table(graded / "gradebook.csv", "ID")[ABSENT]["Lab 3 (7001)"] == "EX"
    tab.send(done, "undo")
    assert ABSENT not in tab.release()
    assert table(graded / "gradebook.csv", "ID")[ABSENT]["Lab 3 (7001)"] == ""


@slow
def test_overrides_keep_working_and_a_disagreement_with_the_desk_is_held(
    tab, graded, graded_once, tmp_path
):
    overrides = tmp_path / "overrides.csv"
    rows = [f"{PERFECT},,,2", f"{SOURCE},letter,3,", f"{NO_CODE},,24,"]
    overrides.write_text("\n".join(["student,exercise,score,deduction", *rows]))
    batch(graded_once / "submissions.zip", graded, "--overrides", overrides)
    for student in PERFECT, SOURCE:
        tab.send(f"students/{student}", "rubric", full0="yes", full1="yes")
    assert [tab.release()[name] for name in (PERFECT, SOURCE, NO_CODE)] == ["23", "23", "24"]
    page = tab.send(f"students/{SOURCE}", "score", "Set score", exercise="letter", points="4")
    assert "overrides file and the desk each set the score for letter" in page.text
    assert tab.desk.grades[SOURCE].score is None
    overrides.unlink()
    assert "which is not here" in tab.send("release", "release", status=422).text


@slow
def test_partners_get_one_grade_and_feedback_and_are_no_copies(tab, graded):
    refused = tab.send("team", "partners", teams=f"{SOURCE}, {COPIER}\nNobody, {ZERO}", status=422)
    assert "Line 2: Nobody is nobody's id" in refused.text
    assert tab.desk.ledger.history == []
    tab.send("team", "partners", teams=f"{SOURCE}, {COPIER}\nNonesuch, Odo; {PERFECT}; {ZERO}")
    tab.send(f"students/{PERFECT}", "comment", line="4", text="Tidy")
    tab.mark_everyone()
    released = tab.release()
    assert [released[name] for name in (PERFECT, ZERO, ABSENT)] == ["25"] * 3
    assert released[SOURCE] == released[COPIER] == "22.5"
    assert inbox(tab).pairs == inbox(tab).zeros == []
    assert f"{SOURCE},{COPIER}" not in (graded / "similarity.csv").read_text()
    assert "Tidy" in (graded / f"feedback/{ZERO}.html").read_text()
    tab.send(f"students/{ZERO}", "separate")
    assert ids(inbox(tab).zeros) == [ZERO]


@slow
def test_a_finding_on_a_pair_settles_it_and_reaches_no_student(tab, graded):
    tab.mark_everyone()
    before = tab.release()
    page = tab.open(f"pairs/{SOURCE}/{COPIER}")
    assert page.source.count('class="flagged"') >= 2 * 10
    tab.send(page, "pair", "Note for", note="Same odd loop")
    assert (inbox(tab).pairs, tab.release()) == ([], before)
    assert not any("Same odd loop" in path.read_text() for path in (graded / "feedback").iterdir())


def test_two_tas_split_the_class_work_on_copies_and_merge(tab, graded, tmp_path):
    tab.send("team", "split", names="Ada, Ben")
    other = Tab(shutil.copytree(graded, tmp_path / "copy"), "Ben")
    mine, theirs = (set(ids(inbox(each).unmarked)) for each in (tab, other))
    assert mine and theirs and not mine & theirs
    for each, points in (tab, "4"), (other, "3"):
        each.mark_everyone()
        each.send(f"students/{SOURCE}", "score", "Set score", exercise="letter", points=points)
    assert "1 conflict" in tab.send("team", "merge", folder=str(tmp_path / "copy")).text
    released = tab.release()
    assert released[SOURCE] == "needs_review"
    assert all(released[name][0].isdigit() for name in (mine | theirs) - {SOURCE, TWO_COPIES})
    tab.send("", "conflict", "Keep Ben's")
    assert tab.release()[SOURCE] == "23"


def test_a_split_by_exercise_gives_each_ta_their_items(tab, graded):
    tab.send("team", "split", names="Ada, Ben", divided="exercises")
    other = Tab(graded, "Ben")
    tab.send(f"students/{PERFECT}", "rubric", points0="2")
    page = other.open(f"students/{PERFECT}")
    assert "points0" not in page.forms["rubric"]["values"]
    other.send(page, "rubric", full1="yes")
    assert other.desk.grades[PERFECT].score == 24
    assert "letter(" in tab.open("mistakes").text
    assert "letter(" not in other.open("mistakes").text


def test_on_a_shared_folder_a_decision_that_was_not_seen_is_not_overwritten(tab, graded):
    other = Tab(graded, "Ben")
    page = tab.open(f"students/{SOURCE}")
    other.send(f"students/{SOURCE}", "score", "Set score", points="3")
    tab.send(page, "score", "Set score", points="4")
    [sides] = inbox(tab).conflicts
    assert {side.decision.points for side in sides} == {3, 4}


def test_two_tas_can_mark_different_items_of_one_student_at_once(tab, graded):
    page = tab.open(f"students/{PERFECT}")
    Tab(graded, "Ben").send(f"students/{PERFECT}", "rubric", points1="1")
    tab.send(page, "rubric", full0="yes")
    assert tab.desk.grades[PERFECT].score == 24
