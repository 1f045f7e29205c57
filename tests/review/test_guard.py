"""Who may reach the desk, that students' text stays text, and folders that it must not mistake."""

import shutil
from pathlib import Path

import pytest
from review.driving import ORIGIN, TOKEN, Tab, batch, scores, slow
from review.invented_class import PERFECT, program

from grader.cli.main import main

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/static/keys.js", {}),
        ("/wrong/", {}),
        ("/tökén/", {}),
        (f"/{TOKEN}/", {"Host": "desk.invalid:8000"}),
        (f"/{TOKEN}/", {"Origin": "http://127.0.0.1:8001"}),
        (f"/{TOKEN}/", {"Origin": "null"}),
        (f"/{TOKEN}/", {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_a_request_from_elsewhere_is_refused(tab, path, headers):
    fields = tab.open(f"students/{PERFECT}").forms["score"]["values"].to_dict() | {"points": "0"}
    for send in tab.client.get, tab.client.post:  # in this process: no socket is opened
        response = send(ORIGIN + path, headers=headers, data=fields)
        assert response.status_code == 403
        assert TOKEN not in response.text
    assert tab.desk.ledger.history == []
    assert tab.client.post(f"{ORIGIN}/{TOKEN}/", data=fields).status_code == 303


@slow
def test_students_and_tas_text_stays_text_on_every_page(graded_once, tmp_path):
    name = "<img src=x onerror=alert(1)> \"'&?#%"
    code = program(letter=f"def letter(score):  # {MARKUP}\n    raise ValueError({MARKUP!r})\n")
    for student in name, "plain":
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "lab3.py").write_text(code)
    batch(tmp_path / "class", tmp_path / "graded", "--spec", graded_once / "course")
    tab = Tab(tmp_path / "graded", MARKUP)
    page = tab.send("first", "rubric", new0=MARKUP, full1="yes")
    tab.send(page, "comment", line="1", text=MARKUP)
    waiting, seen = [f"/{TOKEN}/"], set()
    while waiting:
        link = waiting.pop().partition("#")[0]
        kind = link.partition("function=")[0]  # one replay for each student is enough
        if link and kind not in seen and "/release/" not in link:
            seen.add(kind)
            page = tab.open(link)
            assert page.status == 200, link
            assert "<img" not in page.source, link
            assert all(each.startswith((f"/{TOKEN}/", "#")) for each in page.links)
            waiting += page.links
    assert len(seen) > 15


def test_a_folder_of_the_release_opens_and_its_decisions_hold_after_the_next_batch(tmp_path):
    shutil.copytree(
        Path(__file__).parents[1] / "fixtures/release_1_0", tmp_path, dirs_exist_ok=True
    )
    graded = tmp_path / "graded"
    written = scores(graded)
    tab = Tab(graded, "Ada")
    assert {
        n: f"{g.score:g}" if g.score is not None else g.status for n, g in tab.desk.grades.items()
    } == written
    for path in "", "students", "mistakes", "pairs", "team", "history", "teach", "release":
        assert "Release 1.0 graded this folder" in tab.open(path).text
    page = tab.open("students/cy")
    assert "return n ** 3 + 100" in page.text
    tab.send(page, "score", "Set score", points="2")
    options = ["--spec", tmp_path / "course", "--overrides", tmp_path / "overrides.csv"]
    batch(tmp_path / "class", graded, *options)
    assert scores(graded) == written | {"cy": "2"}
    assert "Release 1.0" not in tab.open().text


def test_a_copy_without_the_spec_can_be_marked(tab, graded, monkeypatch):
    monkeypatch.setattr(
        Path, "is_dir", lambda path, real=Path.is_dir: path.name != "lab3" and real(path)
    )
    other = Tab(graded, "Ben")
    page = other.send(f"students/{PERFECT}", "rubric", full0="yes", full1="yes")
    assert "spec is not on this machine" in page.text
    assert other.desk.grades[PERFECT].score == 25
    other.send("release", "release", status=422)


def test_a_damaged_decision_is_named_by_the_desk_and_stops_a_batch(
    tab, graded, graded_once, capsys
):
    (graded / "decisions").mkdir()
    (graded / "decisions/broken.json").write_text("{")
    page = tab.open()
    assert (page.status, "broken.json cannot be read" in page.text) == (503, True)
    assert main(["batch", str(graded_once / "submissions.zip"), "-o", str(graded)]) == 2
    assert "broken.json cannot be read" in capsys.readouterr().err
    (graded / "decisions/broken.json").unlink()
    assert tab.open().status == 200


def test_a_folder_that_was_not_graded_is_refused_and_left_alone(tmp_path, capsys):
    assert main(["review", str(tmp_path), "--no-browser"]) == 2
    assert "is not a folder that `grader batch` has written" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
