"""Programs written against release 1.0 keep working, and what it stored still opens."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader import Report, grade
from grader.cli.main import main
from grader.engine.model.plain import from_plain

RELEASED = Path(__file__).parent / "fixtures" / "release_1_0"
BATCH = ["batch", "class", "-o", "graded", "--spec", "course", "--jobs", "1"]


@pytest.fixture
def copy(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def assert_keeps(old, new, where="report"):
    """`new` has every field of `old`, with its value. Only wording and examples may differ."""
    if isinstance(old, dict):
        for name, value in old.items():
            assert name in new, f"{where} has lost {name}"
            if name == "evidence" and value:
                assert value.keys() <= new[name].keys(), where
            elif name in ("message", "cause", "hint", "protections"):
                assert type(new[name]) is type(value), f"{where}.{name}"
            else:
                assert_keeps(value, new[name], f"{where}.{name}")
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_keeps(*pair, f"{where}[{index}]")
    else:
        assert new == old, where


@pytest.mark.parametrize("line", (RELEASED / "flags.txt").read_text().splitlines())
def test_every_command_and_flag_is_still_there(line, capsys):
    command, *flags = line.split()
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(flags) <= set(re.findall(r"-[-a-z]+", capsys.readouterr().out))


def test_a_script_prints_what_it_did():
    ran = subprocess.run(
        [sys.executable, "script.py"], cwd=RELEASED, capture_output=True, text=True
    )
    assert ran.stdout == (RELEASED / "script_output.txt").read_text(), ran.stderr


def test_a_course_is_still_valid():
    assert main(["validate", str(RELEASED / "course")]) == 0


@pytest.mark.slow
def test_a_course_with_every_key_gives_its_reference_full_marks():
    course = RELEASED / "every_key"
    report = grade(course / "reference", spec=course)
    assert (report.score, report.max_score, report.pending) == (63, 60, 0)


def test_a_json_report_keeps_its_fields_and_verdicts(copy):
    main(["check", "class/ben", "--spec", "course", "--format", "json", "-o", "new.json"])
    old, new = (json.loads((copy / name).read_bytes()) for name in ("report.json", "new.json"))
    assert_keeps(old, new)


def test_a_stored_json_report_can_be_read():
    report = from_plain(Report, json.loads((RELEASED / "report.json").read_bytes()))
    assert [(e.id, e.score) for e in report.exercises] == [("count_vowels", 0), ("triple", 3)]
    assert report.exercises[0].checks[0].evidence.call == "count_vowels('banana')"


def test_a_graded_folder_is_graded_again_with_the_same_results(copy):
    assert main([*BATCH, "--overrides", "overrides.csv"]) == 0
    for name in ("grades.csv", "details.csv"):
        assert_keeps(rows(RELEASED / "graded" / name), rows(copy / "graded" / name), name)
    for old in (RELEASED / "graded").glob("*/*"):
        new = copy / old.relative_to(RELEASED)
        assert new.is_file()
        if old.suffix == ".json":
            assert_keeps(json.loads(old.read_bytes()), json.loads(new.read_bytes()), old.name)


def test_a_graded_folder_remembers_its_grades(copy, capsys):
    shutil.copy(copy / "class" / "ada" / "hw1.py", copy / "class" / "cy")
    assert main([*BATCH, "--overrides", "overrides.csv"]) == 0
    assert re.search(r"cy\b.*\b0\b.*\b8\b", capsys.readouterr().out)


def test_a_graded_folder_does_not_lose_its_overrides(copy):
    main(BATCH)  # it may refuse, or use them again; it may not drop them
    assert [row["score"] for row in rows(copy / "graded" / "grades.csv")] == ["7", "7", "0", ""]
