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
