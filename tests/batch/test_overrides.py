import pytest

from grader.batch.download.handin import Person
from grader.batch.gradebook.final import Student, final_grade
from grader.batch.gradebook.overrides import Override, read_overrides
from grader.batch.run.scorecard import ExerciseScore, Scorecard
from grader.engine.errors import GraderError

PEOPLE = [Person("00417", "José Núñez"), Person("a1", "Ann Lee"), Person("a2", "Ann Lee")]
POINTS = {"add": 10, "tennis": 30, "squash": 30}
CLEAN = "student,exercise,score,deduction,comment\n00417,add,2.5,,Très bien\na1,,,1,\n"


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "overrides.csv").write_bytes(text.encode(encoding))
        return read_overrides(tmp_path / "overrides.csv", PEOPLE, POINTS)

    return run


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "cp1252"),
        (CLEAN, "utf-16-be"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        (CLEAN.replace(",", ";").replace("2.5", "2,5"), "utf-8"),
        (CLEAN.replace("\n", ",,\r").replace("00417", "417"), "utf-8"),
        ("Week 8,,,,\n\n" + CLEAN.replace("\n", "\n,,,,\n") + "a2,,,,\n", "utf-8"),
        (CLEAN.replace("student,", " Student , ").replace("add", "ADD"), "utf-8"),
        (CLEAN.replace("00417", '"Nunez, Jose"'), "utf-8"),
        (CLEAN.replace("comment", "comment,format").replace("1,\n", "1,,1\n"), "utf-8"),
    ],
)
def test_files_from_spreadsheets_read_the_same(read, text, encoding):
    assert read(text, encoding).by_student == {
        "00417": (Override("add", 2.5, comment="Très bien"),),
        "a1": (Override(deduction=1),),
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,deductoin\na1,1", "unknown column 'deductoin'"),
        ("student,score,Score\na1,1,2", "two columns"),
        ("student,score\na1,2,5", "line 2: '5' is under no column"),
        ('student,score\na1,"1,250"', "thousands or decimals"),
        ("student,score\na1,50%", "'50%' is not a number"),
        ("student,score\na1,nan", "not a number"),
        ("student,score\na1,850", "more than"),
        ("student,score\n,5", "student is missing"),
        ("student,score\n1.23E+11,5", "rounded the id"),
        ("student,score\nAnn Lee,5", "could be a1 or a2"),
        ("student,score\na1,5\nA1,6", "line 3: A1 already has a score"),
        ("student,deduction\na1,5\na1,5", "same row twice"),
        ("student,deduction\na1,-5", "negative"),
        ("student,deduction\na3,5", "a3 is not in the download"),
        ("student,exercise,score\na1,sub,5", "no exercise 'sub'"),
        ("student,exercise,score\na1,add,5\na1,,20", "would cancel"),
        ("student,excused\na1,maybe", "yes or no"),
        ("student,exercise,excused\na1,add,yes", "only the whole"),
        ("student,new thing,format\na1,5,2", "newer release"),
        ("who,score\na1,5", "no header row"),
    ],
)
def test_a_doubtful_file_names_the_cause(read, text, cause):
    with pytest.raises(GraderError, match=cause):
        read(text)


def test_someone_who_handed_in_nothing_can_be_excused(read):
    assert [person.id for person in read("student,excused\na3,Yes").absent] == ["a3"]


SCORECARD = Scorecard(
    score=24,
    max_score=40,
    pending=6,
    parts=(
        ExerciseScore("add", "needs_review", 4, 10, pending=6),
        ExerciseScore("tennis", "failed", 20, 30, group="sport"),
        ExerciseScore("squash", "needs_review", 5, 30, pending=10, counted=False, group="sport"),
    ),
)


@pytest.mark.parametrize(
    ("overrides", "status", "score"),
    [
        ([], "needs_review", None),
        ([Override(bonus=5)], "needs_review", None),
        ([Override("add", 7)], "graded", 27),
        ([Override("add", 7), Override("squash", 25), Override(deduction=2)], "graded", 30),
        ([Override("add", 7), Override("tennis", deduction=8)], "needs_review", None),
        ([Override(score=0)], "graded", 0),
        ([Override(score=3), Override(deduction=5)], "graded", 0),
        ([Override(excused=True)], "excused", None),
    ],
)
def test_overrides_settle_only_what_they_decide(overrides, status, score):
    grade = final_grade(Student(PEOPLE[0], "page", tuple(overrides)), SCORECARD)
    assert (grade.status, grade.score, grade.scorecard.score) == (status, score, 24)


def test_a_deduction_does_not_turn_no_grade_into_zero():
    grade = final_grade(Student(PEOPLE[0], "page", (Override(deduction=5),)), None, "No files.")
    assert (grade.status, grade.score) == ("not_graded", None)


@pytest.mark.parametrize(
    ("comment", "encoding"), [("Хорошо", "cp1251"), ("Très bien", "mac_roman")]
)
def test_a_code_page_that_is_only_a_guess_is_refused(read, comment, encoding):
    with pytest.raises(GraderError, match=r"old encoding.*save it as CSV UTF-8"):
        read(f"student,bonus,comment\na1,1,{comment}\n", encoding)


def test_a_student_may_be_named_as_the_gradebook_or_their_folder_names_them(tmp_path):
    (path := tmp_path / "mine.csv").write_text('student,bonus\nalee,1\n"Yu, Bo",1\n')
    people = [Person("401"), Person("Bo Yu", ids={"label": "Bo Yu"})]
    assert list(read_overrides(path, people, POINTS, {"401": ["alee"]}).by_student) == [
        "401",
        "Bo Yu",
    ]


def test_a_group_is_not_named_by_its_words_in_another_order(tmp_path):
    (path := tmp_path / "mine.csv").write_text("student,bonus\nLab 1 Group 2,1\n")
    with pytest.raises(GraderError, match="not in the download"):
        read_overrides(path, [Person("77", "Lab 2 Group 1")], POINTS)


def test_a_score_for_an_exercise_settles_a_doubt_about_it():
    card = Scorecard(0, 10, 0, (ExerciseScore("add", "failed", 0, 10, doubt="No module."),))
    assert final_grade(Student(PEOPLE[0], "page"), card).reason == "No module."
    assert final_grade(Student(PEOPLE[0], "page", (Override("add", 8),)), card).score == 8
