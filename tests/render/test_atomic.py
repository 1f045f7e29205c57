import os

import pytest

from grader.engine.atomic import write_atomically


def test_text_and_bytes_are_written_exactly(tmp_path):
    target = tmp_path / "new" / "file"
    write_atomically(target, "\xe9\r\n\ud800\n")
    assert target.read_bytes() == b"\xc3\xa9\r\n\\ud800\n"
    write_atomically(target, b"\xff")
    assert target.read_bytes() == b"\xff"
    assert list(target.parent.iterdir()) == [target]


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def refuse(*paths):
        raise OSError("no room")

    target = tmp_path / "file"
    target.write_text("old")
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(OSError, match="no room"):
        write_atomically(target, "new")
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_link_and_a_mode_are_kept(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    write_atomically(tmp_path / "link", "new")
    assert (tmp_path / "file").read_text() == "new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
