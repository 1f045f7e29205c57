import os
import subprocess
import sys

import pytest
from batch.downloads import write_folder
from batch.sums import COURSE


@pytest.fixture(scope="session")
def key_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("keys")


@pytest.fixture
def start_batch(tmp_path, key_cache):
    """Starts `grader batch SOURCE -o out` in a folder that also holds the course."""
    write_folder(tmp_path / "course", COURSE)
    started = []

    def start(source, *options, **popen_options):
        command = [sys.executable, "-m", "grader", "batch", str(source), "-o", "out"]
        command += ["--spec", "course", "--jobs", "2", *options]
        environment = {**os.environ, "FAIRGRADE_CACHE": str(key_cache), "PYTHONUTF8": "1"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started.append(
            subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes | popen_options)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def batch(start_batch):
    """Runs a batch to its end. Gives the summary, or the error where one is expected."""

    def run(source, *options, fails=False):
        process = start_batch(source, *options)
        summary, error = process.communicate(timeout=120)
        assert process.returncode == (2 if fails else 0), error
        assert "Traceback" not in error
        return error if fails else summary

    return run
