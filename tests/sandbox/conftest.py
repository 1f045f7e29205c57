import os
import sys
import time
from pathlib import Path

import pytest

from grader.engine.sandbox import attacks


@pytest.fixture(params=["forked", "portable"])
def path_taken(request, monkeypatch):
    if request.param == "forked" and sys.platform != "linux":
        pytest.skip("the fork server is for Linux")
    monkeypatch.setenv("FAIRGRADE_PORTABLE", "1" if request.param == "portable" else "0")
    return request.param


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """Where scratch folders are made."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def sandbox(path_taken, temporary):
    with attacks.probing_sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return result

    return wait


@pytest.fixture
def descendants():
    """The living processes under one, each as (id, start time), since ids are reused."""
    if sys.platform != "linux":
        pytest.skip("reads /proc")

    def living():
        for name in filter(str.isdigit, os.listdir("/proc")):
            try:
                fields = Path("/proc", name, "stat").read_text().rpartition(")")[2].split()
            except OSError:
                continue
            if fields[0] != "Z":
                yield int(name), int(fields[1]), fields[19]

    def find(ancestor):
        table, found, parents = list(living()), set(), {ancestor}
        while children := {(pid, start) for pid, parent, start in table if parent in parents}:
            found |= children
            parents = {pid for pid, _ in children}
        return found

    find.survivors = lambda processes: processes & {(pid, start) for pid, _, start in living()}
    return find
