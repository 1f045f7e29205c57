import codecs

import pytest

from grader.batch.download.handin import Person
from grader.batch.gradebook.export import read_gradebook
from grader.batch.gradebook.filling import fill
from grader.batch.gradebook.final import FinalGrade, Student
from grader.batch.gradebook.overrides import Override
from grader.batch.gradebook.roster import enrolments
from grader.engine.errors import GraderError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Lab 8 (771203),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Núñez, José",40417,00417,jnunez,101.2,4.50,,90.00
"Lee, Ann",40418,00418,alee,101.2,N/A,3.00,
"Lee, Ann",40419,418,alee2,101.2,,,
"""
MOODLE = """Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (grade),Feedback comments
Participant 77,José Núñez,Heron,,20.00,Yes,-,Seen
Participant 78,Ann Lee,Otter,,20.00,Yes,-,
Participant 79,Bo Yu,Otter,,20.00,No,-,
"""


def mark(score, name="", status="graded", overrides=(), **ids):
    person = Person(next(iter(ids.values()), name), name, ids)
    return FinalGrade(Student(person, "page", overrides), None, status, score, overrides=overrides)


@pytest.fixture
def filled(tmp_path):
    def run(export, grades, column=None):
        path = tmp_path / "export.csv"
        path.write_bytes(export.encode() if isinstance(export, str) else export)
        result = fill(read_gradebook(path, column), grades, 100)
        notices = [f"{notice.title}: {line}" for notice in result.notices for line in notice.lines]
        return result.data.decode() if isinstance(export, str) else result.data, "\n".join(notices)

    return run


@pytest.mark.parametrize("column", ["lab 8", "771203", "Lab 8 (771203)"])
def test_only_the_chosen_cells_change(filled, column):
    grades = [
        mark(109, canvas="40417"),
        mark(None, status="needs_review", canvas="40418"),
        mark(None, status="excused", canvas="40419"),
    ]
    text, notices = filled(CANVAS, grades, column)
    assert text == CANVAS.replace("4.50,,", "4.50,21.80,").replace("2,,,", "2,,EX,")
    assert "left as they were: 40418: needs review" in notices


def test_an_excusal_in_the_gradebook_is_kept(filled):
    export = CANVAS.replace("4.50,,", "4.50,EX,")
    text, notices = filled(export, [mark(50, canvas="40417")], "Lab 8")
    assert text == export
    assert "40417: excused in Canvas" in notices


def test_a_moodle_number_under_another_name_is_explained(filled):
    text, notices = filled(MOODLE, [mark(50, "Sam Roe", moodle="78")])
    assert text == MOODLE
    assert "the number that the gradebook gives to Ann Lee" in notices


@pytest.mark.parametrize("column", [None, "Final Score", "Lab"])
def test_the_column_is_never_guessed(filled, column):
    with pytest.raises(GraderError, match=r'--column: "Quiz \(7\)", "Lab 8 \(771203\)"$'):
        filled(CANVAS, [], column)


@pytest.mark.parametrize(
    ("mark_bytes", "encoding"),
    [(b"", "cp1252"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")],
)
def test_encoding_separator_and_decimal_mark_are_kept(filled, mark_bytes, encoding):
    export = (
        "sep=;\r\n\r\nSTUDENT;ID;Section;Lab (1)\r\nPoints Possible;;;1.000,00\r\nJosé;007;A;%s"
    )
    before, after = (mark_bytes + (export % cell).encode(encoding) for cell in ("", "925,00"))
    assert filled(before, [mark(92.5, canvas="007")])[0] == after


def test_a_folder_name_may_be_any_id_or_the_name(filled):
    grades = [mark(50, label="jose_nunez"), mark(25, label="418"), mark(75, label="ALEE")]
    text, notices = filled(CANVAS, grades, "Lab 8")
    assert [line.split(",")[-2] for line in text.splitlines()[3:]] == ["10.00", "15.00", "5.00"]
    assert "Matched by name, for want of an id: jose_nunez" in notices
    assert "already had another grade: ALEE: 3.00 -> 15.00" in notices


@pytest.mark.parametrize(
    ("grades", "reason"),
    [
        ([mark(50, "Ann Lee")], "fits 2 rows"),
        ([mark(50, "José Núñez"), mark(60, "Jose Nunez")], "fits the same row"),
        ([mark(50, "José Núñez", canvas="1")], "is not in the gradebook"),
        ([mark(50, canvas="00417")], "is not in the gradebook"),
        ([mark(50, number="00417", login="alee")], "fits 2 rows"),
    ],
)
def test_a_doubtful_match_is_no_match(filled, grades, reason):
    text, notices = filled(CANVAS, grades, "Lab 8")
    assert text == CANVAS
    assert reason in notices
    assert "rows without a submission: 40417 Núñez, José" in notices


def test_moodle_is_capped_and_gets_comments_as_text(filled):
    comment = (Override(comment="=x < y"),)
    text, notices = filled(MOODLE, [mark(110, "José Núñez", overrides=comment, moodle="77")])
    assert "Heron,20.00,20.00,Yes,-,Seen From the staff: =x &lt; y\n" in text
    assert "Capped at 20" in notices


def test_a_moodle_group_id_is_not_a_participant_id(filled):
    text, notices = filled(MOODLE, [mark(50, "Otter", moodle="77")])
    assert text == MOODLE.replace("Lee,Otter,", "Lee,Otter,10.00")
    assert "locked" in notices
    assert filled(MOODLE, [mark(50, "Unknown team", moodle="77")])[0] == MOODLE


def test_a_translated_moodle_worksheet(filled):
    export = (
        "ID,Name,Status,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)\n"
        'Teilnehmer/in77,José Núñez,Abgegeben,%s,"20,00",-,-\n'
    )
    assert filled(export % "", [mark(52, "José Núñez", moodle="77")])[0] == export % '"10,40"'


def test_brightspace_without_names_says_what_to_export(filled):
    export = "OrgDefinedId,Lab Points Grade,End-of-Line Indicator\n#00417,,#\n"
    assert "export it again with them" in filled(export, [mark(50, "José Núñez")])[1]
    assert filled(export, [mark(50, number="00417")])[0] == export.replace(",,", ",50.00,")


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (b"PK\x03\x04", "is a workbook"),
        (b"", "has no header row"),
        ('Student,ID,Section,Lab (1)\n"Lee,1,A,\n', "line 2: a quotation mark"),
        ("Student,ID,Section,Lab (1)\nLee, Ann,1,A,5\n", "line 2: this row has more cells"),
        ("Username,Total [Total Pts: up to 20 Score] |1\n", "no column that takes points"),
    ],
)
def test_an_unusable_export_names_the_cause(filled, export, cause):
    with pytest.raises(GraderError, match=cause):
        filled(export, [])


def worksheet(*groups):
    rows = (f"Participant 50{n},P {n},{group},,20,-\n" for n, group in enumerate(groups))
    return "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n" + "".join(rows)


@pytest.mark.parametrize(
    ("downloaded", "groups", "cells"),
    [
        ("Lab 1 Group 2", ["Lab 1 Group 2", "Lab 2 Group 1"], ["10.00", ""]),
        ("Red Blue", ["Blue Red"], [""]),
        ("T2B", ["T2/B", "T2/B", "T2"], ["10.00", "10.00", ""]),
        ("R amp; D one", ["R & D_one"], ["10.00"]),
        ("T2B", ["T2/B", "T2B"], ["", ""]),
    ],
)
def test_a_moodle_group_is_found_by_what_is_left_of_its_name(filled, downloaded, groups, cells):
    text, _ = filled(worksheet(*groups), [mark(50, downloaded, moodle="77")])
    assert [line.split(",")[3] for line in text.splitlines()[1:]] == cells


@pytest.mark.parametrize(
    ("header", "row", "words"),
    [
        (
            "ID,Name,E-Mail,Status,Gruppe,Bewertung,Bestwertung,Änderbar,G (Abgabe),G (Bewertung)",
            "Teilnehmer/in{0},P {0},p@x.de,{1},7,{3},20,{2},-,-",
            ("Abgegeben", "Entwurf (nicht abgegeben) - 2 Tage zu spät", "Ja", "Nein"),
        ),
        (
            "标识符,全名,状态,成绩,最高成绩,可更改,修改\uff08学生\uff09,修改\uff08教师\uff09",
            "参与者{0},P {0},{1},{3},20.00,{2},-,-",
            ("已提交", "草稿\uff08未提交\uff09", "是", "否"),
        ),
        (
            "Id,Nom,No,Statut,Note,Maximum,Flux,Modifiable,D (remis),D (note)",
            "Participant {0},P {0},1{0},{1},{3},20,Publié,{2},-,-",
            ("Remis - Note (1)", "Brouillon (non remis)", "Oui", "Non"),
        ),
    ],
)
def test_drafts_and_locks_in_other_languages(filled, tmp_path, header, row, words):
    sent, draft, yes, no = words

    def export(cell):
        rows = [(1, sent, yes, cell), (2, sent, no, ""), (3, draft, yes, "")]
        return "\n".join([header, *(row.format(*each) for each in rows)])

    grades = [mark(50, f"P {n}", moodle=str(n)) for n in (1, 2)]
    text, notices = filled(export(""), grades)
    assert text == export("10.00")
    assert "2 P 2: the grade is locked" in notices
    people = [Person(str(n), f"P {n}", {"moodle": str(n)}) for n in (1, 2, 3)]
    found = enrolments(people, read_gradebook(tmp_path / "export.csv", None).sheet)
    assert [student for student, each in found.items() if each.doubts] == ["3"]


def test_a_blackboard_percentage_is_filled_in_only_where_it_equals_the_points(filled):
    export = "Username,HW7 [Total Pts: 100 Score] |1,HW8 [Total Pts: %d Percentage] |2\nal,,%s\n"
    assert filled(export % (100, ""), [mark(60, login="al")], "HW8")[0] == export % (100, "60.00")
    with pytest.raises(GraderError, match="several grade columns"):
        filled(export % (100, ""), [])
    with pytest.raises(GraderError, match="is a percentage of 20"):
        filled(export % (20, ""), [], "HW8")


def test_a_username_before_the_name_tells_namesakes_apart(filled):
    export = "Username,Last Name,First Name,Lab Points Grade\n#al,Lee,Ann,\n#al2,Lee,Ann,%s\n"
    export += "#mara,Other,Olga,\n"
    grades = [mark(50, "al2 Ann Lee"), mark(70, "Mara Quill")]
    assert filled(export % "", grades)[0] == export % "50.00"


def test_an_anonymous_download_says_why_nothing_is_filled_in(filled):
    text, notices = filled(CANVAS, [mark(50)], "Lab 8")
    assert text == CANVAS
    assert "is anonymous" in notices


def test_a_lone_column_of_another_week_must_be_named(tmp_path):
    (path := tmp_path / "export.csv").write_text("Student,ID,Section,HW 07 (1)\n")
    with pytest.raises(GraderError, match="looks like another assignment's"):
        read_gradebook(path, None, ["hw8"])
    assert read_gradebook(path, "HW 07", ["hw8"]) == read_gradebook(path, None, ["hw7", "hw8"])


def test_a_classroom_roster_is_recognised(filled):
    with pytest.raises(GraderError, match="GitHub Classroom roster"):
        filled('"identifier","github_username","github_id","name"\n', [])


def test_an_ascii_export_takes_any_comment(filled):
    export = MOODLE.replace("José Núñez", "Jo Roe")
    comment = (Override(comment="Хорошо"),)
    assert "Хорошо" in filled(export, [mark(50, "Jo Roe", overrides=comment, moodle="77")])[0]


def test_an_export_that_a_script_has_respelled_is_still_read(filled):
    export = "Org Defined Id,Lab Points Grade <Numeric Max Points:20>\n417.0,%s\n"
    assert filled(export % "", [mark(50, number="00417")])[0] == export % "10.00"


def test_taking_the_gradebooks_name_does_not_lose_the_row(filled):
    export = "Username,Last Name,First Name,Lab Points Grade\n#al,Lee,Ann,\n#al2,Lee,Ann,%s\n"
    student = Student(Person("31877", "al2 Ann Lee").renamed("Ann Lee"), "page")
    assert filled(export % "", [FinalGrade(student, None, "graded", 50)])[0] == export % "50.00"


def test_under_blind_marking_a_groups_number_is_not_a_participants(filled):
    export = "Identifier,Group,Grade,Maximum Grade\nParticipant 77,Heron,,20\n"
    assert filled(export, [mark(50, "Otter", moodle="77")])[0] == export


def test_an_email_address_is_found_in_the_login_column(filled):
    export = "Student,ID,SIS Login ID,Section,Lab (1)\nLuz Vega,1,lv@example.edu,A,%s\n"
    assert filled(export % "", [mark(50, "Lucy", email="LV@example.edu")])[0] == export % "50.00"
