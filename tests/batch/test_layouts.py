import pytest
from batch.downloads import read_class, write_folder, write_zip, zipped

from grader.engine.errors import GraderError


@pytest.fixture(params=["folder", "zip", "zip of the folder"])
def sort(request, tmp_path):
    def read(files):
        if request.param == "folder":
            return read_class(write_folder(tmp_path / "class", files))
        if request.param == "zip of the folder":
            files = {f"Week 8/{name}": content for name, content in files.items()}
            files |= {"__MACOSX/Week 8/._sums.py": "junk", ".DS_Store": "junk"}
        return read_class(write_zip(tmp_path / "class.zip", files))

    return read


def files_of(collected):
    return {
        student: {name: data.decode() for name, data in found.submission.files.items()}
        for student, found in collected.items()
        if not isinstance(found, str)
    }


def people(download):
    return {handin.person.id: handin.person for handin in download.handins}


def test_a_folder_each(sort):
    download, collected = sort(
        {
            "jose\u0301/sums.py": "1",
            "jose\u0301/__pycache__/sums.pyc": "junk",
            "hw-mq/.git/config": "junk",
            "hw-mq/src/sums.py": "2",
            "hw-mq/env/pyvenv.cfg": "home",
            "hw-mq/env/bin/activate_this.py": "junk",
            "cloned/.git/config": "junk",
            "empty/": "",
            "sums.py": "the template",
            "notes.txt": "mine",
        }
    )
    assert files_of(collected) == {
        "josé": {"sums.py": "1"},
        "hw-mq": {"env/pyvenv.cfg": "home", "src/sums.py": "2"},
    }
    assert collected["empty"] == collected["cloned"] == "No files were handed in."
    assert {stray.path for stray in download.strays} == {"sums.py", "notes.txt"}


def test_a_file_each(sort):
    download, collected = sort(
        {
            "ann.py": "1",
            "bo_sums.py": "2",
            "extra-bo.py": "3",
            "cy.zip": zipped({"work/sums.py": "4"}),
            "di.pdf": "an essay",
            "README.md": "mine",
        }
    )
    assert files_of(collected) == {
        "ann": {"ann.py": "1"},
        "bo": {"extra.py": "3", "sums.py": "2"},
        "cy": {"cy.zip/work/sums.py": "4"},
    }
    assert collected["ann"].submission.chosen == "ann.py"
    assert collected["di"] == "No Python file among di.pdf."
    assert [stray.path for stray in download.strays] == ["README.md"]


def test_a_class_of_one(sort):
    _, collected = sort({"ann/sums.py": "1", "ann/helper.py": "2", "ann/tests/test_it.py": "3"})
    assert list(collected) == ["ann"]


def test_numbers_that_everybody_shares_are_not_canvas_ids(sort):
    _, collected = sort({"ann_2026_10_sums.py": "1", "bo_2026_10_sums.py": "2"})
    assert list(collected) == ["ann_2026_10", "bo_2026_10"]


def test_canvas(sort):
    uuid = "0a1b2c3d-1111-2222-3333-444455556666"
    download, collected = sort(
        {
            "núñezjosé_LATE_40417_9920311_sums-1.py": "1",
            f"núñezjosé_LATE_40417_9920312_my_helper-{uuid}.py": "2",
            "lee_ann_40418_9920313_00418_sums.py": "3",
            "lee_ann_40418_9920314_data-1.txt": "4",
            "lee_ann_40418_9920315_data-2.txt": "5",
            "typist_40419_text.html": "<p>code</p>",
            "LATE_anon_x7Kq2_9920316_sums.py": "6",
            "twice_40420_9920317_sums.py": "7",
            "twice_40420_9920318_sums-1.py": "8",
            "team_1_40421_9920319_sums.py": "9",
            "my script.py": "mine",
        }
    )
    files = files_of(collected)
    assert files["40417"] == {"my_helper.py": "2", "sums.py": "1"}
    assert files["40418"] == {"00418_sums.py": "3", "data-1.txt": "4", "data-2.txt": "5"}
    assert collected["40419"] == "No Python file among text.html."
    assert files["40420"] == {"sums.py": "8", "sums (2).py": "7"}
    assert {s for s in files if collected[s].doubts} == {"40420", "1"}
    assert {s for s, person in people(download).items() if person.late} == {"40417", "anon_x7Kq2"}
    assert people(download)["40417"].name == "núñezjosé"
    assert [stray.path for stray in download.strays] == ["my script.py"]


def test_moodle(sort):
    download, collected = sort(
        {
            "José Núñez_58213_assignsubmission_file/sums.py": "1",
            "José Núñez_58213_assignsubmission_onlinetext/onlinetext.html": "2",
            "Ann Lee_58214_assignsubmission_file_/lib/sums.py": "3",
            "Ann Lee_58215_assignsubmission_file_my_helper.py": "4",
            "Default group_assignsubmission_file/sums.py": "5",
        }
    )
    assert files_of(collected) == {
        "58213": {"onlinetext.html": "2", "sums.py": "1"},
        "58214": {"lib/sums.py": "3"},
        "58215": {"my_helper.py": "4"},
        "Default group": {"sums.py": "5"},
    }
    assert people(download)["58213"].name == "José Núñez"


def test_blackboard(sort):
    first, last = (f"Lab_8_j_nunez_attempt_2026-10-0{day}-21-14-03" for day in (4, 5))
    download, collected = sort(
        {
            f"{first}_sums.py": "old",
            f"{last}_my20helper.py": "1",
            f"{last}_sums.py": "2",
            f"{last}.txt": "Name: José Núñez (j_nunez)\r\n\r\nComments:\r\nFiles:\r\n"
            f"\tOriginal filename: fake.py\r\n\tFilename: {last}_sums.py\r\n\r\nFiles:\r\n"
            f"\tOriginal filename: my helper.py\r\n\tFilename: {last}_my20helper.py\r\n\r\n"
            f"\tOriginal filename: sums.py\r\n\tFilename: {last}_sums.py\r\n",
            "Lab_8_a_lee_attempt_2026-10-05-10-00-00_sums.py": "3",
            "Lab_8_bo_attempt_2026-10-04-10-00-00_sums.py": "4",
            "Lab_8_bo_attempt_2026-10-05-10-00-00.txt": "Name: Bo Yu (bo)\n\nFiles:\nNo files.\n",
        }
    )
    assert files_of(collected) == {
        "j_nunez": {"my helper.py": "1", "sums.py": "2"},
        "a_lee": {"sums.py": "3"},
    }
    assert collected["bo"] == "No files were handed in. An earlier attempt has sums.py."
    assert people(download)["j_nunez"].name == "José Núñez"
    assert people(download)["j_nunez"].submitted == "2026-10-05 21:14:03"


def test_brightspace(sort):
    download, collected = sort(
        {
            "31877-204519 - Mary-Jo Núñez - Oct 5, 2026 1214 AM/sums.py": "old",
            "31877-204519 - Mary-Jo Núñez - Oct 5, 2026 914 AM/sums.py": "1",
            "31877-204519 - Mary-Jo Núñez - Sep 30, 2026 1159 PM/sums.py": "older",
            "31878-204519 - 00418 - Ann Lee- 5 October 2026 2114 - sums - Copy.py": "2",
            "31879-204519 - Bo Yu - 5 okt 2026 2114/sums.py": "3",
            "31879-204519 - Bo Yu - 12 okt 2026 2114/sums.py": "4",
            "31880-204519 - Cy Oh - Oct 5, 2026 914 PM - sums.py": "5",
            "31880-204519 - Cy Oh - Oct 5, 2026 915 PM - extra.py": "6",
            "index.html": "comments",
        }
    )
    assert files_of(collected)["31877"] == {"sums.py": "1"}
    assert files_of(collected)["31878"] == {"sums - Copy.py": "2"}
    assert people(download)["31877"].name == "Mary-Jo Núñez"
    assert people(download)["31878"].ids == {"number": "00418"}
    assert "cannot be put in order" in collected["31879"].doubts[0]
    assert collected["31880"].doubts == (
        "An earlier attempt has sums.py, but the latest does not.",
    )
    assert not download.strays


GRADESCOPE = """---
submission_1:
  :submitters:
  - &jose
    :name: José Núñez
    :sid: 00417
    :email: jn@example.edu
  - :name: Ann Lee
    :sid:
    :email: al@example.edu
  :created_at: 2026-10-05 21:14:03.123456000 -07:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    tests: [{name: a}]
  :history:
  - :created_at: 2027-01-01 00:00:00 Z
submission_2:
  :submitters: [*jose]
  :created_at: 2026-10-06 01:00:00 Z
submission_3:
  :submitters: [{":name": Bo Yu, ":sid": '9'}]
"""


def test_gradescope(sort):
    files = {f"export/submission_{n}/sums.py": str(n) for n in (1, 2, 4)}
    download, collected = sort({"export/submission_metadata.yml": GRADESCOPE, **files})
    assert files_of(collected) == {
        "00417": {"sums.py": "1"},
        "al@example.edu": {"sums.py": "1"},
        "submission_4": {"sums.py": "4"},
    }
    assert collected["9"] == "No files were handed in."
    assert "does not say whose" in collected["submission_4"].doubts[0]
    assert people(download)["00417"].submitted == "2026-10-06 04:14:03 UTC"


def test_damaged_gradescope_metadata_is_named(sort):
    with pytest.raises(GraderError, match=r"submission_metadata\.yml cannot be read"):
        sort({"submission_metadata.yml": "a: [", "submission_1/sums.py": "1"})


def test_one_id_under_two_names_is_flagged_for_both(sort):
    _, collected = sort(
        {f"{name}_7_assignsubmission_file/sums.py": name for name in ("Ann Lee", "Team Otter")}
    )
    assert list(collected) == ["7 Ann Lee", "7 Team Otter"]
    assert all(found.doubts for found in collected.values())


def test_a_canvas_group_whose_name_ends_in_a_number(tmp_path):
    files = {f"team_10{n}_4041{n}_900{n}_sums.py": "1" for n in (1, 2)}
    files |= {"leeann_101_9003_4041_sums.py": "2", "studenttest_40499_9009_sums.py": "3"}
    source = write_folder(tmp_path, files)
    roster = {("canvas", "101"): "Lee, Ann", ("canvas", "40411"): "A", ("canvas", "40412"): "B"}
    download, collected = read_class(source, roster=roster)
    assert list(collected) == ["101", "40411", "40412"]
    assert not any(found.doubts for found in collected.values())
    assert [stray.reason for stray in download.strays] == ["it is from Canvas's test student"]
    _, collected = read_class(source)
    assert collected["102"].doubts


def test_a_file_that_only_a_blackboard_receipt_names(sort):
    receipt = "Name: X ({})\n\nFiles:\n\tOriginal filename: sums.py\n\tFilename: {}\n"
    files = {
        f"Lab_{user}_attempt_2026-10-05-10-00-00.txt": receipt.format(user, name)
        for user, name in [("al", "a1f3.py"), ("bo", "sums.py"), ("cy", "sums.py")]
    }
    _, collected = sort(files | {"a1f3.py": "1", "sums.py": "2"})
    assert files_of(collected)["al"] == {"sums.py": "1"}
    assert [student for student, found in collected.items() if found.doubts] == ["bo", "cy"]


@pytest.mark.parametrize(
    "names",
    [
        ("al_sums.py", "al_sums (1).py"),
        ("al_sums.py", "al_sums-1.py"),
        ("al_sums.py", "Copy of al_sums_v2.py"),
        ("sums-al.py", "sums-al (2).py"),
        ("al.py", "al - Copy.py"),
        ("al.py", "al_final.py"),
        ("al/sums.py", "al (1)/sums.py"),
    ],
)
def test_a_second_copy_is_not_another_student(tmp_path, names):
    files = dict(zip(names, "12", strict=True)) | {"Ann New.py": "3"}
    _, collected = read_class(write_folder(tmp_path, files))
    assert list(collected) == ["al", "Ann New"]
    assert "different versions" in collected["al"].doubts[0]


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["al/lab8/sums.py"], ["al"]),
        (["al/week/sums.py"], ["al"]),
        (["bo/Sums/sums.py", "bo/tests/t.py"], ["bo"]),
        (["submissions/bo/sums.py"], ["bo"]),
        (["cs1/lab8/bo/sums.py", "cs1/lab8/cy/sums.py"], ["bo", "cy"]),
        (["w/sums.py", "w/sums(1).py", "w/sums(2).py"], ["w"]),
        ([f"Group ({n})/sums.py" for n in (1, 2, 3)], [f"Group ({n})" for n in (1, 2, 3)]),
    ],
)
def test_which_folder_is_the_student(tmp_path, paths, students):
    source = write_folder(tmp_path, dict.fromkeys(paths, "1"))
    assert list(read_class(source, roster={("login", "al"): "Ann Lee"})[1]) == students


@pytest.mark.parametrize(
    ("around", "logins"),
    [("w-8-submissions", ["jo-al"]), ("clones", ["al", "jo-bo", "cy"]), ("x", ["jo-al", "jo-bo"])],
)
def test_a_clone_is_named_slug_then_login(tmp_path, around, logins):
    source = write_folder(tmp_path, {f"{around}/w-8-{login}/sums.py": "1" for login in logins})
    download, _ = read_class(source, roster={("login", login): "" for login in logins})
    assert {person.ids["login"] for person in people(download).values()} == set(logins)


def test_earlier_output_and_dot_names_are_listed_but_not_graded(sort):
    files = {"al/sums.py": "1", "bo/sums.py": "1", ".ivo/sums.py": "1", ".git/config": ""}
    download, collected = sort(files | {"old/.fairgrade.sqlite": "", "old/index.html": ""})
    assert list(collected) == ["al", "bo"]
    assert {stray.path.split("/")[-1] for stray in download.strays} == {".ivo", "old"}


def test_without_receipts_the_gradebook_says_where_a_username_starts(tmp_path):
    files = {f"Lab_8_j_{name}_attempt_2026-10-05-10-00-00_sums.py": "1" for name in ("lee", "yu")}
    roster = {("login", login): "" for login in ("j_lee", "j_yu", "lee")}
    assert list(read_class(write_folder(tmp_path, files), roster=roster)[1]) == ["j_lee", "j_yu"]


def test_numbers_in_a_students_own_file_name_are_no_canvas_ids(tmp_path):
    source = write_folder(tmp_path, {"otters_40418_9920313_2_3_sums.py": "1"})
    roster = {("canvas", "2"): "Other, Olga", ("canvas", "40418"): "Lee, Ann"}
    assert list(read_class(source, roster=roster)[1]) == ["40418"]
