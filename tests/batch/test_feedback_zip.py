import ast
import zipfile

from batch.downloads import write_zip
from batch.sums import HIDDEN_ARGUMENT, RIGHT, WRONG

SEED = "97531"
WORKSHEET = """\
Identifier,Full name,Group,Grade,Maximum Grade
Participant 11,Ann Ash,Otters,,10.00
Participant 12,Bo Tern,Otters,,10.00
Participant 77,Cy Dunn,Voles,,10.00
"""


def feedback(tmp_path):
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    for text in files.values():
        assert HIDDEN_ARGUMENT not in text
        assert SEED not in text
    return files


def test_canvas_gets_commented_code_under_the_attachments_id(batch, tmp_path):
    download = {
        "ashann_LATE_40417_991_notes.txt": "",
        "ashann_LATE_40417_990_sums-1.py": WRONG + "# only Ann wrote this\n",
        "ternbo_40418_992_sums_linked.py": RIGHT,
        "dunncy_40419_993_essay.pdf": "",
        "mossivy_40420_text.html": "<p>Sorry</p>",
    }
    source = write_zip(tmp_path / "class.zip", download)
    summary = batch(source)
    files = feedback(tmp_path)
    ann, bo, cy = (files.pop(name) for name in sorted(files, key=lambda name: name.split("_")[-2]))
    assert list(feedback(tmp_path)) == [
        "ashann_LATE_40417_990_feedback.py",
        "ternbo_40418_992_feedback.py",
        "dunncy_40419_993_feedback.py",
    ]
    assert "40420 mossivy: feedback/40420.html" in summary
    assert "could not be graded" in (tmp_path / "out/feedback/40420.html").read_text()
    assert "# Score: 6 / 10" in ann
    assert "double(3)" in ann
    assert ast.dump(ast.parse(ann)) == ast.dump(ast.parse(WRONG))
    assert "only Ann" not in bo + cy
    assert "# Score: Not graded" in cy
    assert "essay.pdf" in cy

    (tmp_path / "mine.csv").write_text("student,score,comment\n40419,7,Graded on paper\n")
    batch(source, "--overrides", "mine.csv")
    cy = feedback(tmp_path)["dunncy_40419_993_feedback.py"]
    assert "# Score: 7 / 10" in cy
    assert "Graded on paper" in cy


def test_a_moodle_groups_feedback_goes_to_its_members_and_not_to_its_number(batch, tmp_path):
    download = {
        "Otters_77_assignsubmission_file/sums.py": WRONG,
        "Wrens_12_assignsubmission_file_sums.py": RIGHT,
    }
    source = write_zip(tmp_path / "class.zip", download)
    assert "would reach other students" in batch(source)
    assert "Wrens_12_assignsubmission_file/feedback.html" in feedback(tmp_path)

    (tmp_path / "sheet.csv").write_text(WORKSHEET)
    summary = batch(source, "--gradebook", "sheet.csv")
    page = (tmp_path / "out/feedback/77.html").read_text()
    assert feedback(tmp_path) == {
        "Ann Ash_11_assignsubmission_file/feedback.html": page,
        "Bo Tern_12_assignsubmission_file/feedback.html": page,
    }
    assert "12 Wrens: feedback/12.html" in summary
    assert "would reach other students" not in summary


def test_brightspace_gets_the_folder_of_the_latest_attempt(batch, tmp_path):
    ann, bo = (
        "31877-204519 - Ann Ash - Oct {}, 2026 914 PM",
        "31878-204519 - Bo - Oct 5, 2026 915 PM",
    )
    download = {f"{ann.format(day)}/sums.py": WRONG for day in (9, 10, 8)}
    batch(write_zip(tmp_path / "class.zip", download | {f"{bo} - sums.py": RIGHT}))
    files = feedback(tmp_path)
    assert list(files) == [f"{ann.format(10)}/feedback.html", f"{bo}/feedback.html"]
    assert "6 / 10" in files[f"{ann.format(10)}/feedback.html"]


def test_an_id_under_two_names_gets_neithers_feedback(batch, tmp_path):
    names = ["ashann_40417_990", "ternbo_40417_991", "dunncy_40419_992"]
    batch(write_zip(tmp_path / "class.zip", {f"{name}_sums.py": RIGHT for name in names}))
    assert list(feedback(tmp_path)) == ["dunncy_40419_992_feedback.py"]
