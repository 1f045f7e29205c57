import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from batch.downloads import write_folder
from batch.sums import slow_class, slow_class_grades, wait_for_pages

from grader.cli.main import main

distributed = pytest.importorskip("distributed")
SIZE = 24
SEMESTER = Path(__file__).resolve().parents[2] / "examples" / "semester"


@pytest.fixture
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    ) as started:
        yield started


@pytest.mark.slow
def test_the_same_grades_though_a_worker_is_killed(cluster, start_batch, tmp_path):
    source = write_folder(tmp_path / "class", slow_class(SIZE))
    process = start_batch(source, "--scheduler", cluster.scheduler_address)
    wait_for_pages(tmp_path, 4)
    assert not (tmp_path / "out/grades.csv").exists()
    os.kill(cluster.workers[0].pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    _, error = process.communicate(timeout=120)
    assert process.returncode == 0, error
    assert (tmp_path / "out/grades.csv").read_text().splitlines() == slow_class_grades(SIZE)
    assert not [name for name in cluster.scheduler.worker_plugins if "fairgrade" in name]


@pytest.mark.slow
def test_losing_the_cluster_stops_the_batch_and_loses_nothing(
    cluster, start_batch, batch, tmp_path, monkeypatch
):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "2s")
    source = write_folder(tmp_path / "class", slow_class(SIZE))
    process = start_batch(source, "--scheduler", cluster.scheduler_address)
    wait_for_pages(tmp_path, 4)
    cluster.close()
    _, error = process.communicate(timeout=120)
    assert process.returncode == 2
    assert "The same command carries on" in error
    assert "results kept" in batch(source)
    assert (tmp_path / "out/grades.csv").read_text().splitlines() == slow_class_grades(SIZE)


@pytest.mark.slow
def test_every_kind_of_exercise_is_graded_as_on_one_machine(cluster, tmp_path):
    for specs in sorted((SEMESTER / "specs").iterdir()):
        week, work = specs.name, tmp_path / specs.name / "class"
        shutil.copytree(SEMESTER / "reference" / week, work / "right")
        shutil.copytree(SEMESTER / "student_template" / week, work / "blank")
        reports = []
        for name, flags in (("here", []), ("there", ["--scheduler", cluster.scheduler_address])):
            out = tmp_path / week / name
            assert main(["batch", str(work), "-o", str(out), "--spec", str(specs), *flags]) == 0
            reports.append({page.stem: page.read_text() for page in out.glob("staff/*.json")})
        assert reports[0] == reports[1], week
        right = json.loads(reports[1]["right"])
        assert right["score"] == right["max_score"] > json.loads(reports[1]["blank"])["score"]
