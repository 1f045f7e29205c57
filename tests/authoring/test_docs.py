"""The instructors' pages say what is so: the tutorial is run, and the reference is complete."""

import re
import shlex
import textwrap
from pathlib import Path

import pytest

from grader.cli.main import main
from grader.engine.demands.source import PHRASES
from grader.spec.checks import Settings
from grader.spec.loading import known_keys

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = (ROOT / "docs" / "specs.md").read_text("utf-8")
BLOCK = re.compile(r"(?:`([\w/]+\.\w+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
EXAMPLES = [text for _, _, text in BLOCK.findall(REFERENCE)]


@pytest.mark.slow
def test_the_tutorial_works_as_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    statuses = {}
    for file, kind, text in BLOCK.findall((ROOT / "docs" / "instructors.md").read_text("utf-8")):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            with open(file, "a" if kind == "python" else "w") as opened:
                opened.write(text)
        elif kind == "text":
            printed = capsys.readouterr().out
            assert [line for line in text.splitlines() if line not in printed] == []
        else:
            for program, *words in map(shlex.split, text.splitlines()):
                if program == "cd":
                    monkeypatch.chdir(*words)
                else:
                    statuses[words[0]] = main(words)
    commands = ["new", "add", "template", "validate", "audit", "kit", "export"]
    assert statuses == dict.fromkeys(commands, 0) | {"check": 1}
    assert "def median(numbers):" in Path("kit/hw1.py").read_text()


@pytest.mark.parametrize("key", sorted(known_keys()))
def test_every_key_has_an_example_and_an_explanation(key):
    assert any(re.search(rf"\b{key}:|shows: {key}$", text, re.MULTILINE) for text in EXAMPLES)
    assert f"`{key}`" in REFERENCE


def test_every_example_is_from_a_course_that_the_tests_grade():
    files = [path for path in ROOT.glob("examples/*/specs/*/*") if path.is_file()]
    course = "\n".join(path.read_text("utf-8") for path in files)
    found = [any(textwrap.indent(e, " " * n) in course for n in range(0, 8, 2)) for e in EXAMPLES]
    assert [example for example, there in zip(EXAMPLES, found, strict=True) if not there] == []


def test_the_lists_of_settings_and_constructs_are_whole():
    settings = re.search(r"set once on the function: (.*?)\.", REFERENCE, re.DOTALL)[1]
    assert set(re.findall(r"`(\w+)`", settings)) == set(Settings.model_fields)
    assert [word for word in PHRASES if f"`{word}`" not in REFERENCE] == []
