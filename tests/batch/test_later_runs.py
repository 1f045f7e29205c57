"""Late work, stale overrides and damage, over several runs into one folder."""

import shutil
import sqlite3
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from batch.downloads import write_folder
from batch.sums import COURSE, RIGHT, WRONG, scores

from grader.batch import pipeline
from grader.batch.download.handin import STORE_NAME
from grader.batch.run.last_run import LAST_RUN_NAME
from grader.batch.run.store import open_store
from grader.batch.run.worker import Worker
from grader.cli.main import main
from grader.engine.model.report import OUT_OF_BUDGET

FIRST = {"ann_401_9001_sums.py": WRONG, "bo_402_9002_sums.py": WRONG}
BOOK = "Student,ID,SIS Login ID,Section,Sums (1)\nAnn Lee,401,alee,A,\nBo Yu,402,byu,A,\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_folder(tmp_path_factory.mktemp("course"), COURSE)


@pytest.fixture
def graded(monkeypatch):
    """Who has been graded. The worker runs in this process, which spares each run a start-up."""
    students = []

    class InThisProcess:
        def __init__(self, batch, setup):
            self.worker = Worker(setup)
            self.close = self.worker.close

        def slots(self):
            return 1

        def submit(self, job):
            students.append(job.student.person.id)
            future = Future()
            future.set_result(self.worker.grade(job))
            return future

    monkeypatch.setattr(pipeline, "_executor", InThisProcess)
    return students


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, course, graded):
    """Grades a new download into out/. Gives the scores, and leaves the text in `run.said`."""
    monkeypatch.chdir(tmp_path)
    numbers = count()

    def run(files, *words, overrides="", spec=course, status=0):
        source = write_folder(tmp_path / f"download{next(numbers)}", files)
        words += ("--spec", str(spec)) if spec else ()
        if overrides:
            Path("mine.csv").write_text(overrides)
            words += ("--overrides", "mine.csv")
        ended = main(["batch", str(source), "-o", "out", *words])
        run.said = "".join(capsys.readouterr())
        assert ended == status, run.said
        return scores(tmp_path)

    return run


def test_late_work_is_added_and_an_old_download_does_not_undo_it(run):
    run(FIRST)
    late = {"bo_LATE_402_9010_sums-1.py": RIGHT, "cy_LATE_403_9011_sums.py": RIGHT}
    everyone = {"401": "6", "402": "10", "403": "10"}
    assert run(late, "--add") == everyone
    assert run(FIRST) == everyone
    assert "Kept from an earlier run with --add:\n  402 bo\n  403 cy" in run.said
    assert run(FIRST, "--add") == everyone
    assert run({"bo_402_9020_sums-2.py": WRONG}) == {"402": "6", "403": "10"}


def test_undated_work_that_was_replaced_does_not_come_back_unnoticed(run):
    first = {"ann/sums.py": WRONG, "bo/sums.py": WRONG}
    run(first)
    assert run({"ann/sums.py": RIGHT}, "--add") == run(first) == {"ann": "10", "bo": "6"}
    assert run(first, "--add") == {"ann": "needs_review", "bo": "6"}


def test_emailed_work_goes_to_the_student_that_the_gradebook_says(run):
    Path("book.csv").write_text(BOOK)
    run(FIRST, "--gradebook", "book.csv")
    added = run({"byu/sums.py": RIGHT}, "--add", "--gradebook", "book.csv")
    assert added == {"401": "6", "402": "10"}
    assert "byu,A,10.00" in Path("out/gradebook.csv").read_text()


def test_a_students_table_has_the_score_that_the_staff_set(run):
    run(FIRST, overrides="student,exercise,score\n401,double,3\n")
    changed, untouched = (Path(f"out/feedback/{page}.html").read_text() for page in (401, 402))
    assert '<td class="number">3 / 4</td>' in changed
    assert '<td class="number">0 / 4</td>' in untouched
    assert "set by the staff" not in untouched


def test_an_override_is_held_once_its_code_changes_until_it_is_confirmed(run):
    rows = "student,exercise,score,comment,confirmed\n401,double,3,{},{}\n402,double,3,,\n"
    assert run(FIRST, overrides=rows.format("", "")) == {"401": "9", "402": "9"}
    again = {"ann_401_9010_sums.py": RIGHT, "bo_402_9011_sums-1.py": WRONG.replace("\n", "\r\n")}
    for comment in "", "Reworded":
        assert run(again, overrides=rows.format(comment, "")) == {"401": "needs_review", "402": "9"}
        assert "override on double, but the code has changed" in run.said
    assert run(again, overrides=rows.format("", "6 Oct")) == {"401": "9", "402": "9"}


def test_an_override_that_arrives_with_new_code_was_made_on_the_old(run):
    run(FIRST)
    again = dict.fromkeys(FIRST, RIGHT)
    rows = "student,bonus,deduction\n401,2,\n402,,1\n"
    assert run(again, overrides=rows) == {"401": "needs_review", "402": "9"}
    assert "402 bo: new code, but the deduction stands" in run.said


def test_a_bonus_is_not_paid_for_a_failure_that_has_gone(run, course, tmp_path):
    rows = "student,exercise,bonus\n401,double,4\n402,add,1\n"
    assert run(FIRST, overrides=rows) == {"401": "10", "402": "7"}
    mended = shutil.copytree(course, tmp_path / "mended")
    (mended / "reference/sums.py").write_text(WRONG + "def square(n):\n    return n * n\n")
    assert run(FIRST, overrides=rows, spec=mended) == {"401": "needs_review", "402": "11"}


def test_a_rerun_without_spec_keeps_the_assignment_or_stops(run, course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "copy")
    assert run(FIRST, spec=copy) == run(FIRST, spec=None) == {"401": "6", "402": "6"}
    shutil.rmtree(copy)
    run(FIRST, spec=None, status=2)
    assert "which is gone; pass --spec" in run.said


def spoil(statement):
    def action(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return action


DAMAGE = {
    "overwritten": lambda path: path.write_text("not a database " * 20),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "schema": lambda path: path.write_bytes(path.read_bytes().replace(b"outcome", b"\0" * 7)),
    "a score": spoil("UPDATE results SET outcome = substr(outcome, 1, 40)"),
    "a report": spoil("UPDATE results SET report = x'00'"),
    "a file": spoil("UPDATE files SET data = x'00'"),
    "the last run": spoil("UPDATE last_run SET record = '{'"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_store_is_regraded_and_still_knows_a_stale_override(run, kind):
    rows = "student,bonus\n401,1\n402,1\n"
    run(FIRST, overrides=rows)
    DAMAGE[kind](Path("out", STORE_NAME))
    again = FIRST | {"bo_402_9002_sums.py": RIGHT}
    assert run(again, overrides=rows) == {"401": "7", "402": "needs_review"}
    assert "stored results were damaged" in run.said
    run(again, overrides=rows)
    assert "damaged" not in run.said


@pytest.mark.parametrize("lose", [DAMAGE["overwritten"], Path.unlink])
def test_added_work_that_is_lost_is_not_graded_from_the_older_download(run, lose):
    run(FIRST)
    late = {"bo_402_9010_sums.py": RIGHT}
    run(late, "--add")
    lose(Path("out", STORE_NAME))
    assert run(FIRST) == {"401": "6", "402": "not_graded"}
    assert run(late, "--add") == {"401": "6", "402": "10"}


def test_with_every_record_lost_nothing_is_assumed(run):
    rows = "student,bonus\n401,1\n"
    run(FIRST, overrides=rows)
    for name in STORE_NAME, LAST_RUN_NAME:
        DAMAGE["overwritten"](Path("out", name))
    run(FIRST, overrides=rows, spec=None, status=2)
    run(FIRST, "--add", overrides=rows, status=2)
    assert run(FIRST, overrides=rows) == {"401": "needs_review", "402": "6"}


@pytest.mark.parametrize(("cause", "tries"), [(OUT_OF_BUDGET, [1, 1, 2]), ("waits", [1, 2, 3])])
def test_only_a_whole_budget_is_not_waited_for_again(run, graded, monkeypatch, cause, tries):
    from grader.engine import grading

    def pending(*arguments, real=grading.grade_submission, **named):
        report = real(*arguments, **named)
        first, *rest = report.exercises
        checks = tuple(replace(c, status="needs_review", cause=cause) for c in first.checks)
        first = replace(first, checks=checks, score=0, pending=6)
        return replace(report, exercises=(first, *rest), score=0, pending=6)

    monkeypatch.setattr(grading, "grade_submission", pending)
    for words, expected in zip([(), (), ("--retry",)], tries, strict=True):
        assert run({"ann/sums.py": WRONG}, *words) == {"ann": "needs_review"}
        assert len(graded) == expected


def test_a_gradebook_with_another_ending_is_pointed_out(run):
    for name in "book.csv", "book.tsv":
        Path(name).write_text(BOOK)
        run(FIRST, "--gradebook", name)
    assert f"another ending:\n  {Path('out/gradebook.csv')}" in run.said


def test_the_store_gives_back_everyone_without_the_download(run):
    run(FIRST | {"cy_403_9003_essay.pdf": "%PDF"})
    with open_store(Path("out")) as store:
        assert [grade.score for grade in store.grades()] == [6, 6, None]
        assert store.submission("403").files == {"essay.pdf": b"%PDF"}


def test_a_folder_of_the_first_release_holds_stale_overrides_and_refuses_add(run, tmp_path):
    released = Path(__file__).parents[1] / "fixtures/release_1_0"
    shutil.copytree(released / "graded", tmp_path / "out")
    rows = "student,bonus\ncy,1\n"
    mended = {"cy/hw1.py": (released / "class/ada/hw1.py").read_bytes()}
    run(mended, "--add", overrides=rows, spec=released / "course", status=2)
    assert "without --add" in run.said
    assert run(mended, overrides=rows, spec=released / "course") == {"cy": "needs_review"}


def test_added_work_that_only_a_name_ties_to_a_student_is_held(run):
    run({"Ann Lee_501_assignsubmission_file/sums.py": WRONG})
    assert run({"Ann Lee/sums.py": RIGHT}, "--add") == {"501": "needs_review"}


def test_an_excusal_under_a_misspelt_name_holds_the_student_it_may_mean(run):
    files = {"Gus Tamm/sums.py": WRONG, "Hana Sato/sums.py": WRONG}
    run(files, overrides="student,excused\nGus Tam,yes\nLou Moss,yes\n")
    assert "1 graded, 1 needs review, 2 excused" in run.said
    assert "Gus Tamm: The overrides name Gus Tam. Is that this student?" in run.said
