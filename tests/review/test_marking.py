"""Marking by hand: reasons that are reused, comments on lines, and what the student then gets."""

import zipfile

import pytest
from review.invented_class import COPIER, HIDDEN_WORD, PERFECT, SOURCE


def test_a_reason_is_reused_and_a_change_of_its_cost_reaches_everyone(tab):
    tab.send(f"students/{PERFECT}", "rubric", new0="Vague names", off0="1", full1="yes")
    tab.send(f"students/{SOURCE}", "rubric", new0="vague names", full1="yes")
    assert [tab.desk.grades[name].score for name in (PERFECT, SOURCE)] == [24, 21.5]
    assert "Changed for 2 students" in tab.send("rubric", "reason-", off="0.5").text
    assert [tab.desk.grades[name].score for name in (PERFECT, SOURCE)] == [24.5, 22]
    tab.send("rubric", "remove-")
    assert [tab.desk.grades[name].score for name in (PERFECT, SOURCE)] == [25, 22.5]


def test_an_item_with_nothing_ticked_stays_pending(tab):
    page = tab.send(f"students/{PERFECT}", "rubric", full0="yes")
    assert "Still to mark: Comments." in page.text
    assert tab.desk.grades[PERFECT].score is None
    page = tab.send(page, "rubric", full1="yes")
    assert tab.desk.grades[PERFECT].score == 25
    steps = len(tab.desk.ledger.history)
    page = tab.send(page, "rubric")
    assert len(tab.desk.ledger.history) == steps
    tab.send(page, "rubric", full1=[])
    assert tab.desk.grades[PERFECT].score is None


@pytest.mark.parametrize(
    ("form", "fields", "faulty"),
    [
        ("rubric", {"new0": "Fine", "off0": "1", "points1": "3"}, "points1"),
        ("rubric", {"off0": "1", "points1": "1"}, "new0"),
        ("comment", {"line": "999", "text": "Neat"}, "line"),
        ("comment", {"line": "²", "text": "Neat"}, "line"),
        ("comment", {"line": "3", "text": "x" * 5001}, "text"),
        ("score", {"points": "", "comment": "Nearly"}, "points"),
        ("score", {"exercise": "mean", "points": "5.5", "comment": "Nearly"}, "points"),
    ],
)
def test_a_bad_entry_is_refused_beside_its_field_and_nothing_is_lost(tab, form, fields, faulty):
    page = tab.send(f"students/{PERFECT}", form, status=422, **fields)
    assert (page.faulty, tab.desk.ledger.history) == ([faulty], [])
    assert {name: page.forms[form]["values"][name] for name in fields} == fields


def test_feedback_has_the_rubric_and_the_comments_and_nothing_hidden_or_of_another(tab, graded):
    tab.send(f"students/{SOURCE}", "rubric", new0="Vague names", off0="1", full1="yes")
    tab.send(f"students/{SOURCE}", "comment", line="5", text="Is 90 an A?")
    tab.send(f"students/{COPIER}", "comment", text="For the other one")
    tab.release()
    with zipfile.ZipFile(graded / "feedback.zip") as archive:
        texts = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
    assert texts.keys() == tab.desk.grades.keys()
    for text in texts[SOURCE], (graded / f"feedback/{SOURCE}.html").read_text():
        assert all(each in text for each in ("21.5 / 25", "Vague names (-1)", "Is 90 an A?"))
        assert not any(each in text for each in ("For the other one", COPIER, "not final"))
    assert "not final" in texts[COPIER]
    assert not any(HIDDEN_WORD in text for text in texts.values())


def test_the_preview_shows_what_will_change_and_who_is_open(tab):
    assert "These files have every decision" in tab.open("release").text
    tab.send(f"students/{PERFECT}", "rubric", full0="yes", full1="yes")
    text = tab.open("release").text
    assert f"Will be {tab.desk.label(PERFECT)} to mark 25" in text
    assert "1 of 10 grades are final" in text
    assert "These files have every decision" not in text


def test_a_fresh_export_is_filled_in_and_a_wrong_one_is_refused(tab, graded, graded_once):
    tab.send(f"students/{PERFECT}", "rubric", full0="yes", full1="yes")
    with (graded_once / "course/reference/lab3.py").open("rb") as wrong:
        assert tab.send("release", "release", export=(wrong, "a.csv"), status=422).faulty == [
            "export"
        ]
    fresh = graded.parent / "fresh.csv"
    fresh.write_text(
        (graded_once / "export.csv").read_text("utf-8").replace("25.00", "50.00"), "utf-8"
    )
    with fresh.open("rb") as export:
        page = tab.send("release", "release", export=(export, "../é.csv"))
    link = next(link for link in page.links if link.endswith("gradebook.csv"))
    assert f"u{PERFECT},A,50.00" in tab.open(link).source
