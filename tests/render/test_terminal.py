import io
import os
import subprocess
import sys

import pytest
from sample_reports import mixed

from grader.engine.text.terminal import show_report, write_out


class Terminal(io.StringIO):
    def isatty(self):
        return True


class IdleShell(Terminal):
    __module__ = "idlelib.run"


@pytest.mark.parametrize(
    ("stream", "variables", "colour"),
    [
        (Terminal, {}, sys.platform != "win32"),
        (Terminal, {"NO_COLOR": "1"}, False),
        (Terminal, {"TERM": "dumb"}, False),
        (IdleShell, {}, False),
        (io.StringIO, {}, False),
    ],
)
def test_colour_is_for_terminals_only(monkeypatch, stream, variables, colour):
    for name, value in {"NO_COLOR": "", "TERM": "xterm", **variables}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stdout", output := stream())
    show_report(mixed())
    assert "Homework 8" in output.getvalue()
    assert ("\x1b" in output.getvalue()) == colour


@pytest.mark.parametrize(
    ("encoding", "written"),
    [
        ("ascii", rb"\xe9\u2713\ud800"),
        ("cp1252", b"\xe9\\u2713\\ud800"),
        ("utf-8", b"\xc3\xa9\xe2\x9c\x93\\ud800"),
    ],
)
def test_any_encoding_carries_any_text(monkeypatch, encoding, written):
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), encoding))
    write_out("\xe9\u2713\ud800")
    assert output.buffer.getvalue() == written


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_reader_that_has_left_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    code = "from grader.engine.text.terminal import write_out; write_out('x')"
    done = subprocess.run([sys.executable, "-c", code], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
