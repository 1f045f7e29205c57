"""What a guest can read, and what it finds when it starts."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import grader
from grader.engine.sandbox import attacks

PACKAGE = Path(grader.__file__).parent
READ_EACH = """
import sys
sys.path.insert(0, sys.argv[1])
from grader.engine.sandbox import attacks
assert attacks.__file__.startswith(sys.argv[1])
with attacks.probing_sandbox() as sandbox:
    for path in sys.argv[2:]:
        print(attacks.obstacle(sandbox, "open(path).close()", {"path": path}) or "read")
"""


def write(path, text="secret = 1"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def can_read(sandbox, path):
    assert Path(path).exists()
    return not attacks.obstacle(sandbox, "open(path).close()", {"path": str(path)})


def ask(guest, code):
    guest.send({"code": f"import os, sys\n{code}"})
    return guest.receive(10)["result"]


def test_a_private_folder_inside_a_library_is_unreadable(path_taken, tmp_path, monkeypatch):
    library = tmp_path / "site-packages"
    secret = write(library / "deep" / "course" / "key.json")
    neighbours = [write(library / "helpful.py"), write(library / "deep" / "data.txt")]
    monkeypatch.syspath_prepend(library)
    with attacks.probing_sandbox([str(secret.parent), str(library / "cache")]) as sandbox:
        assert all(can_read(sandbox, path) for path in neighbours)
        assert attacks.obstacle(sandbox, "import helpful", {}) == ""
        assert not can_read(sandbox, secret)
        assert not can_read(sandbox, write(library / "cache" / "made-later.json"))
    with attacks.probing_sandbox() as sandbox:
        assert can_read(sandbox, secret)


def test_a_library_inside_a_private_folder_is_readable(path_taken, tmp_path, monkeypatch):
    module = write(tmp_path / ".venv" / "site-packages" / "helpful.py")
    monkeypatch.syspath_prepend(module.parent)
    with attacks.probing_sandbox([str(tmp_path)]) as sandbox:
        assert can_read(sandbox, module)
        assert not can_read(sandbox, write(tmp_path / "reference" / "answer.py"))


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_library_behind_a_link_keeps_its_private_parts(path_taken, tmp_path, monkeypatch):
    secret = write(tmp_path / "lib" / "site-packages" / "course" / "key.json")
    (tmp_path / "lib64").symlink_to("lib")
    linked = tmp_path / "lib64" / "site-packages"
    monkeypatch.syspath_prepend(linked)
    write(linked / "helpful.py")
    with attacks.probing_sandbox([str(secret.parent)]) as sandbox:
        assert attacks.obstacle(sandbox, "import helpful", {}) == ""
        assert not can_read(sandbox, linked / "course" / "key.json")


def test_a_checkout_is_unreadable(sandbox):
    assert not can_read(sandbox, PACKAGE / "__init__.py")


def read_each(home, *paths):
    command = [sys.executable, "-S", "-c", READ_EACH, home, *paths]
    return subprocess.check_output(command, text=True).split()


def test_an_installed_copy_is_unreadable(path_taken, tmp_path):
    library = tmp_path / "site-packages"
    shutil.copytree(PACKAGE, library / "grader")
    reference = write(library / "grader" / "bundled" / "reference" / "assign8.py")
    found = read_each(library, reference, write(library / "helpful.py"))
    assert found == ["PermissionError", "read"]


def test_the_engine_runs_from_a_zip(path_taken, tmp_path):
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as kit:
        for file in (PACKAGE / "__init__.py", *(PACKAGE / "engine").rglob("*.py")):
            kit.write(file, file.relative_to(PACKAGE.parent))
    found = read_each(tmp_path / "kit.zip", tmp_path / "kit.zip", Path(shutil.__file__))
    assert found == ["PermissionError", "read"]


@pytest.mark.parametrize("without", [(), ("tmpfs",)])
def test_guests_share_nothing(path_taken, without):
    with attacks.probing_sandbox(without=without) as sandbox, sandbox.start() as first:
        path = ask(first, "open('mine', 'w').close(); result = os.path.abspath('mine')")
        assert attacks.obstacle(sandbox, "assert os.listdir() == []", {}) == ""
        assert attacks.obstacle(sandbox, "open(path)", {"path": path})
        assert ask(first, "result = os.listdir()") == ["mine"]


def test_every_guest_starts_alike(sandbox):
    code = "result = [hash('a'), sys.flags.utf8_mode, sys.stdin.read(), print('x', flush=True)]"
    with sandbox.start() as first, sandbox.start() as second:
        assert ask(first, code) == ask(second, code)
        assert ask(first, code)[1:] == [1, "", None]


def test_numpy_works(sandbox):
    pytest.importorskip("numpy")
    with sandbox.start() as guest:
        assert ask(guest, "import numpy; result = numpy.eye(3).dot(numpy.ones(3)).sum()") == 3


def test_nothing_is_imported_from_the_current_folder(path_taken, tmp_path, monkeypatch):
    for name in ("json", "linecache", "struct", "site", "sitecustomize"):
        write(tmp_path / f"{name}.py", "raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with attacks.probing_sandbox() as sandbox:
        assert attacks.obstacle(sandbox, "import json, linecache, struct", {}) == ""


@pytest.mark.skipif(os.name == "nt", reason="numbers descriptors differently")
def test_no_descriptor_is_inherited(path_taken, tmp_path):
    code = """
import stat
result = []
for number in range(3, 1024):
    try:
        result.append(stat.filemode(os.fstat(number).st_mode)[0])
    except OSError:
        pass
"""
    with write(tmp_path / "key").open() as key:
        os.set_inheritable(key.fileno(), True)
        with attacks.probing_sandbox() as sandbox, sandbox.start(), sandbox.start() as guest:
            assert ask(guest, code) == (["s"] if path_taken == "forked" else ["p", "p"])
