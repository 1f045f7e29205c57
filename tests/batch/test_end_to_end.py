import json

import pytest
from batch.downloads import write_folder, write_zip, zipped
from batch.sums import EXTRA, HIDDEN_ARGUMENT, RIGHT, WRONG, scores, table

ATTEMPT = "Lab 8_{}_attempt_2026-10-05-21-14-03"
# The download; the export, with a %s for each grade; and the cells that those become.
ROUND_TRIPS = {
    "Canvas": (
        {
            "núñezjosé_LATE_40417_991_sums-1.py": EXTRA,
            "leeann_40418_992_work.zip": zipped({"work/sums.py": WRONG}),
            "yubo_40419_text.html": "sorry",
        },
        "\ufeffStudent;ID;SIS User ID;Section;Lab 8 (7)\n    Points Possible;;;;20,00\n"
        "Núñez, José;40417;00417;A;%s\nLee, Ann;40418;00418;A;%s\nYu, Bo;40419;00419;A;\n",
        ("24,00", "12,00"),
    ),
    "Moodle": (
        {
            "José Núñez_58213_assignsubmission_file/sums.py": EXTRA,
            "Ann Lee_58214_assignsubmission_file_sums.py": WRONG,
            "Bo Yu_58215_assignsubmission_onlinetext/onlinetext.html": "sorry",
        },
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 58213,José Núñez,%s,20.00,-\nParticipant 58214,Ann Lee,%s,20.00,-\n"
        "Participant 58215,Bo Yu,,20.00,-\n",
        ("20.00", "12.00"),
    ),
    "Blackboard": (
        {
            ATTEMPT.format("j_n") + "_sums.py": EXTRA,
            ATTEMPT.format("j_n") + ".txt": "Name: José Núñez (j_n)\n",
            ATTEMPT.format("al") + "_sums.py": WRONG,
            ATTEMPT.format("by") + ".txt": "Name: Bo Yu (by)\n",
        },
        '"Username"\t"Student ID"\t"Lab 8 [Total Pts: 20 Score] |884211"\r\n'
        '"j_n"\t"00417"\t"%s"\r\n"al"\t"00418"\t"%s"\r\n"by"\t"00419"\t"Needs Grading"\r\n',
        ("24.00", "12.00"),
    ),
    "Brightspace": (
        {
            "31877-2045 - José Núñez - Oct 5, 2026 914 PM/sums.py": EXTRA,
            "31877-2045 - José Núñez - Oct 5, 2026 1014 AM/sums.py": WRONG,
            "31878-2045 - Ann Lee - Oct 5, 2026 914 PM - sums.py": WRONG,
            "31879-2045 - Bo Yu - Oct 5, 2026 914 PM/essay.pdf": "sorry",
        },
        "OrgDefinedId,Last Name,First Name,Lab 8 Points Grade <Numeric MaxPoints:20>,"
        "End-of-Line Indicator\r\n#00417,Núñez,José,%s,#\r\n#00418,Lee,Ann,%s,#\r\n"
        "#00419,Yu,Bo,,#\r\n",
        ("24.00", "12.00"),
    ),
    "Gradescope": (
        {
            "export/submission_1/sums.py": EXTRA,
            "export/submission_2/sums.py": WRONG,
            "export/submission_metadata.yml": "".join(
                f"submission_{n}:\n  :submitters:\n  - :sid: '0041{n}'\n" for n in (1, 2, 3)
            ),
        },
        "Student,ID,SIS User ID,Section,Lab 8 (7)\nPoints Possible,,,,5\n"
        "José,1,00411,A,%s\nAnn,2,00412,A,%s\nBo,3,00413,A,\n",
        ("6.00", "3.00"),
    ),
    "a folder or file each": (
        {"jn/sums.py": EXTRA, "al.py": WRONG, "by/": ""},
        "Username,Lab 8 Points Grade,End-of-Line Indicator\n#jn,%s,#\n#al,%s,#\n#by,,#\n",
        ("12.00", "6.00"),
    ),
}


@pytest.mark.parametrize("layout", ROUND_TRIPS)
def test_from_the_download_to_the_gradebook(batch, tmp_path, layout):
    files, export, cells = ROUND_TRIPS[layout]
    encoding = "utf-16" if layout == "Blackboard" else "utf-8"
    blank = (export % ("", "")).encode(encoding)
    (tmp_path / "export.csv").write_bytes(blank)
    summary = batch(write_zip(tmp_path / "class.zip", files), "--gradebook", "export.csv")
    assert f"3 students ({layout}): 2 graded, 1 not graded" in summary
    assert sorted(scores(tmp_path).values()) == ["12", "6", "not_graded"]
    assert (tmp_path / "out/gradebook.csv").read_bytes() == (export % cells).encode(encoding)
    assert (tmp_path / "export.csv").read_bytes() == blank
    late = [row["name"] for row in table(tmp_path / "out/details.csv").values() if row["late"]]
    assert late == (["Núñez, José"] if layout == "Canvas" else [])


def test_the_summary_counts_the_held_in_good_english(batch, tmp_path):
    copies = {"a/sums.py": EXTRA, "b/sums.py": WRONG}
    files = {f"{who}/{name}": code for who in ("al", "bo") for name, code in copies.items()}
    assert ": 2 need review." in batch(write_folder(tmp_path / "class", files))


def test_bad_submissions_cost_only_their_owners(batch, tmp_path):
    files = {
        "fine/sums.py": RIGHT,
        "exits/sums.py": RIGHT.replace("return 2 * n", "import os; os._exit(0)"),
        "two/a/sums.py": RIGHT,
        "two/b/sums.py": WRONG,
        "climbs/work.zip": zipped({"../sums.py": RIGHT}),
    }
    summary = batch(write_folder(tmp_path / "class", files))
    expected = {"climbs": "not_graded", "exits": "6", "fine": "10", "two": "needs_review"}
    assert scores(tmp_path) == expected
    assert table(tmp_path / "out/grades.csv")["two"]["add"] == ""
    assert "climbs: work.zip was left out: it holds ../sums.py, which points outside" in summary
    assert "a/sums.py, b/sums.py" in summary
    assert table(tmp_path / "out/details.csv")["two"]["automatic_score"] == ""


def test_feedback_holds_nothing_hidden_and_nothing_of_others(batch, tmp_path):
    sly = RIGHT.replace("2 * n", "2 * n if n < 100 else 0")
    batch(write_folder(tmp_path / "class", {"annika/sums.py": sly, "bohdan/sums.py": RIGHT}))
    for name in "annika.html", "annika.json":
        assert HIDDEN_ARGUMENT in (tmp_path / "out/staff" / name).read_text()
        feedback = (tmp_path / "out/feedback" / name).read_text()
        assert not [secret for secret in (HIDDEN_ARGUMENT, "97531", "bohdan") if secret in feedback]


def test_names_stay_text_in_tables_file_names_and_the_terminal(batch, tmp_path):
    names = ["=1+1", "a;@b", "con", "Ann", "ann", "x\x1b[2J:*?", "é" * 300]
    files = {f"{name}/sums.py": RIGHT for name in names} | {"y\x1b[2J/essay.pdf": ""}
    summary = batch(write_zip(tmp_path / "class.zip", files))
    assert "\x1b" not in summary
    assert {"'=1+1", "a;'@b"} <= scores(tmp_path).keys()
    pages = {page.stem.lower() for page in tmp_path.glob("out/feedback/*.html")}
    assert len(pages) == len(names) + 1  # also for the one who could not be graded
    assert not set("=;:*?\x1b") & set("".join(pages))
    assert "con" not in pages


def test_a_resubmission_under_a_manual_score_is_held(batch, tmp_path):
    source = write_folder(tmp_path / "class", {"ann/sums.py": WRONG, "bo/sums.py": RIGHT})
    (tmp_path / "mine.csv").write_text("student,score\nann,7\n")
    batch(source, "--overrides", "mine.csv")
    (source / "ann/sums.py").write_text(RIGHT)
    summary = batch(source, "--overrides", "mine.csv")
    assert "ann: There is an override on the whole, but the code has changed since." in summary


def test_a_doubtful_canvas_id_never_fills_in_a_row(batch, tmp_path):
    files = {"team_2_104_44_sums.py": RIGHT, "lee_40418_45_sums.py": RIGHT}
    (tmp_path / "book.csv").write_text("Student,ID,Section,Lab (1)\nOther,2,A,\nLee,40418,A,\n")
    (tmp_path / "mine.csv").write_text("student,score\n2,10\n")
    words = "--gradebook", "book.csv", "--overrides", "mine.csv"
    summary = batch(write_folder(tmp_path / "class", files), *words)
    assert "Other,2,A,\nLee,40418,A,10.00" in (tmp_path / "out/gradebook.csv").read_text()
    assert "2 team is not in the gradebook" in summary


def test_overrides_stay_apart_and_survive_a_regrade(batch, tmp_path):
    source = write_folder(tmp_path / "class", {"ann/sums.py": WRONG, "bo/essay.pdf": ""})
    decisions = "student,score,deduction,excused,comment\nann,,1.5,,No <b>tests\nbo,7\ncy,,,yes\n"
    (tmp_path / "mine.csv").write_text(decisions)
    batch(source)
    summary = batch(source, "--overrides", "mine.csv")
    assert "1 result kept" in summary
    assert scores(tmp_path) == {"ann": "4.5", "bo": "7", "cy": "excused"}
    page = (tmp_path / "out/feedback/ann.html").read_text()
    assert "No &lt;b&gt;tests" in page
    feedback = json.loads((tmp_path / "out/feedback/ann.json").read_text())
    assert (feedback["score"], feedback["final_score"]) == (6, 4.5)
    assert feedback["final_status"] == "graded"
    assert "<strong>4.5 / 10</strong>" in page
    assert "the checks below give 6 / 10" in page

    (source / "ann/sums.py").write_text(RIGHT)
    assert "ann: 4.5 -> 8.5" in batch(source, "--overrides", "mine.csv")
    assert table(tmp_path / "out/details.csv")["ann"]["automatic_score"] == "10"
    assert json.loads((tmp_path / "out/staff/ann.json").read_text())["score"] == 10
    assert "mine.csv; pass it again" in batch(source, fails=True)


def test_files_that_are_not_the_batchs_own_are_never_replaced(batch, tmp_path):
    source = write_folder(tmp_path / "class", {"ann/sums.py": RIGHT, "bo/sums.py": RIGHT})
    write_folder(tmp_path, {"out/grades.csv": "mine"})
    assert "not written by a batch" in batch(source, fails=True)
    assert "written over" in batch(source, "--overrides", "out/grades.csv", fails=True)
    assert "written over" in batch("out", fails=True)
    assert "not written by a batch" in batch(source, "-o", "class/ann", fails=True)
    assert (tmp_path / "out/grades.csv").read_text() == "mine"


def test_an_output_folder_inside_the_class_is_not_a_student(batch, tmp_path):
    source = write_folder(tmp_path / "class", {"ann/sums.py": RIGHT, "bo/sums.py": RIGHT})
    for _ in range(2):
        assert "2 students" in batch(source, "-o", "class/graded")


def test_one_submission_is_not_a_class(batch, tmp_path):
    assert "grader check" in batch(write_folder(tmp_path / "ann", {"sums.py": RIGHT}), fails=True)
