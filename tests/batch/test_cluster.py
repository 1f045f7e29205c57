import os
import signal

import pytest
from batch.downloads import write_folder
from batch.sums import slow_class, slow_class_grades, wait_for_pages

distributed = pytest.importorskip("distributed")
SIZE = 24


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
