import os
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest
from batch.downloads import write_folder
from batch.sums import (
    RIGHT,
    WRONG,
    scores,
    slow_class,
    slow_class_grades,
    wait_for_pages,
    wait_until,
)

from grader.batch.run.store import STORE_NAME, open_store

SIZE = 20
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and terminals")


def grade_lines(folder):
    return (folder / "out/grades.csv").read_text().splitlines()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_rerun_grades_only_what_changed_and_lists_what_moved(batch, tmp_path):
    names = ("ann", "bo", "cy", "di")
    source = write_folder(tmp_path / "class", {f"{name}/sums.py": WRONG for name in names})
    batch(source)
    (tmp_path / "out/feedback/ann.html").unlink()
    (source / "bo/sums.py").write_text(RIGHT)
    (source / "cy/sums.py").unlink()
    (source / "di").rename(tmp_path / "di")
    summary = batch(source)
    assert "1 result kept" in summary
    assert "  bo: 6 -> 10\n  cy: 6 -> not graded\n  di: 6 -> no longer in the download" in summary
    assert {page.stem for page in tmp_path.glob("out/feedback/*.json")} == {"ann", "bo"}
    assert "could not be graded" in (tmp_path / "out/feedback/cy.html").read_text()

    (tmp_path / "course/reference/sums.py").write_text(WRONG + "def square(n):\n    return n * n\n")
    assert "kept" not in batch(source)
    assert scores(tmp_path) == {"ann": "10", "bo": "6", "cy": "not_graded"}


@pytest.mark.parametrize("how", ["kill", pytest.param("Ctrl-C", marks=posix_only)])
@pytest.mark.slow
def test_a_stopped_batch_leaves_no_process_and_resumes(start_batch, batch, tmp_path, how):
    source = write_folder(tmp_path / "class", slow_class(SIZE))
    process = start_batch(source, start_new_session=os.name != "nt")
    wait_for_pages(tmp_path, 4)
    descendants = psutil.Process(process.pid).children(recursive=True)
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    _, error = process.communicate(timeout=60)
    assert "Traceback" not in error
    assert how == "kill" or process.returncode == 130
    wait_until(lambda: all(map(has_ended, descendants)))
    assert not (tmp_path / "out/grades.csv").exists()
    assert "results kept" in batch(source)
    assert grade_lines(tmp_path) == slow_class_grades(SIZE)


@pytest.mark.slow
def test_a_killed_worker_costs_nobody_a_grade(start_batch, tmp_path):
    process = start_batch(write_folder(tmp_path / "class", slow_class(SIZE)))
    wait_for_pages(tmp_path, 4)
    children = psutil.Process(process.pid).children()
    next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
    assert process.wait(timeout=60) == 0
    assert grade_lines(tmp_path) == slow_class_grades(SIZE)


def test_a_store_that_is_busy_or_newer_is_left_alone(batch, tmp_path):
    source = write_folder(tmp_path / "class", {"ann/sums.py": RIGHT})
    (tmp_path / "out").mkdir()
    with open_store(tmp_path / "out"):
        assert "another batch" in batch(source, fails=True)
    with closing(sqlite3.connect(tmp_path / "out" / STORE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer release" in batch(source, fails=True)


@posix_only
def test_a_terminal_gets_a_progress_bar(start_batch, tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    start_batch(write_folder(tmp_path / "class", {"ann/sums.py": RIGHT}), stderr=theirs)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal:
        while b"1/1" not in shown:
            shown += terminal.read(4096) or pytest.fail("the terminal closed first")
    assert b"Grading" in shown
