"""However grading ends, no process or scratch folder is left."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.engine.errors import GraderError
from grader.engine.sandbox import attacks, scratch
from grader.engine.sandbox.channel import SandboxClosed

HOG = "open('litter', 'w').close(); sum(range(10**10))"  # bounded, in case a test fails
GRADER = f"""
import sys
from grader.engine.sandbox import attacks
with attacks.probing_sandbox(without=sys.argv[1:]) as sandbox, sandbox.start() as guest:
    guest.send({{"code": {HOG!r}}})
    print("running", flush=True)
    guest.receive(100)
"""
posix_only = pytest.mark.skipif(os.name == "nt", reason="uses POSIX modes and links")


def test_closing_wakes_every_waiting_thread(descendants, path_taken, temporary):
    before = descendants(os.getpid())
    sandbox = attacks.probing_sandbox()
    guests = [sandbox.start() for _ in range(2)]
    for guest in guests:
        guest.send({"code": HOG})
    started = descendants(os.getpid()) - before
    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(guest.receive, 100) for guest in guests]
        sandbox.close()
        assert all(isinstance(wait.exception(), SandboxClosed) for wait in waiting)
    with pytest.raises(SandboxClosed):
        sandbox.start()
    for guest in guests:
        guest.close()
    sandbox.close()
    assert len(started) > 2
    assert not descendants.survivors(started)
    assert not list(temporary.iterdir())


def test_closing_during_the_boot_leaves_nothing(path_taken, temporary):
    attacks.probing_sandbox().close()
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("without", [(), ("tmpfs",)])
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_grader_that_is_ended_leaves_nothing(
    descendants, path_taken, temporary, eventually, ending, without
):
    command = [sys.executable, "-c", GRADER, *without]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **pipes) as grader:
        assert grader.stdout.readline() == b"running\n"
        started = descendants(grader.pid)
        assert started and list(temporary.iterdir())
        os.killpg(grader.pid, getattr(signal, ending))
    eventually(lambda: not descendants.survivors(started) and not list(temporary.iterdir()))


def test_a_killed_server_takes_its_guests_and_is_not_blamed_on_them(
    descendants, temporary, monkeypatch, eventually
):
    monkeypatch.delenv("FAIRGRADE_PORTABLE", raising=False)
    with attacks.probing_sandbox() as sandbox, sandbox.start() as guest:
        guest.send({"code": "import os; result = os.getppid()"})
        server = guest.receive(10)["result"]
        guest.send({"code": HOG})
        started = descendants(server)
        os.kill(server, signal.SIGKILL)
        with pytest.raises(GraderError, match="has stopped"):
            guest.receive(100)
        eventually(lambda: not descendants.survivors(started))
    assert not list(temporary.iterdir())


def test_a_guests_folder_goes_with_it(path_taken, eventually):
    with attacks.probing_sandbox(without=["tmpfs"]) as sandbox:
        with sandbox.start() as guest:
            guest.send({"code": "import os; os.makedirs('a/b'); result = os.getcwd()"})
            folder = guest.receive(10)["result"]
            assert os.listdir(folder) == ["a"]
        eventually(lambda: not os.path.exists(folder))


@posix_only
def test_a_deep_locked_folder_is_removed_without_following_links(tmp_path, monkeypatch):
    outside, folder = tmp_path / "outside", tmp_path / "scratch"
    (outside / "kept").mkdir(parents=True)
    folder.mkdir()
    monkeypatch.chdir(folder)
    for _ in range(1100):  # past both the recursion limit and the longest path
        os.mkdir("deeper")
        os.chdir("deeper")
    os.symlink(outside, "link")
    os.mkdir("locked", 0)
    os.chdir(tmp_path)
    assert scratch.is_overfull(str(folder))
    assert scratch.remove(str(folder))
    assert os.listdir(tmp_path) == ["outside"]
    assert os.listdir(outside) == ["kept"]
