"""One class of ways to hand in work, graded once: what is found, and what is held."""

import csv
import json
import subprocess
import sys

import pytest
from batch.downloads import KEY, notebook, tarred, write_folder, zipped
from batch.sums import COURSE, RIGHT, WRONG

import grader
from grader.cli.main import main
from grader.engine.intake.locating import locate
from grader.engine.intake.submission import Submission

HELD = "needs_review"
USES = RIGHT.replace("a + b", "plus(a, b)")
LAST_WEEK = "def mean(xs):\n    return sum(xs) / len(xs)\n\ndef main():\n    print(mean([1]))\n"
TEMPLATE = "def add(a, b):\n    pass\n\ndef double(n):\n    pass\n"
CUT = zipped({"sums.py": WRONG})[:60]
POUND = RIGHT.replace("a + b", "a + b + ord('£') - 163")
FENCED = f"```\n{json.dumps(json.loads(notebook(RIGHT)), indent=1)}\n```"
SHARED = "def half(n):\n    return n / 2\n\ndef add(a, b):\n    return a + b\n"
PICTURES = {f"{n}.png": b"\x89PNG" for n in range(250)}
# By student: the files, the score or status, and a part of the reason.
CLASS = {
    "notebook": ({"Untitled3.ipynb": notebook(WRONG)}, "6", ""),
    "notebook named py": ({"sums.py": notebook(RIGHT)}, "10", ""),
    "notebook named json": ({"download.json": notebook(RIGHT)}, "10", ""),
    "exported": ({"sums.ipynb": notebook(RIGHT), "sums.py": "# In[1]:\n\n" + RIGHT}, "10", ""),
    "tar": ({"w.tar.gz": tarred({"./w/sums.py": WRONG}, "gz")}, "6", ""),
    "beside a cut zip": ({"sums.py": RIGHT, "old.zip": CUT}, "10", ""),
    "pictures": ({**PICTURES, "z/sums.py": RIGHT}, "10", ""),
    "utf-16": ({"sums.py": POUND.encode("utf-16")}, "10", "saved as utf-16"),
    "cp1252": ({"sums.py": POUND.encode("cp1252")}, "10", "saved as cp1252"),
    "unused import": ({"sums.py": "import graphics\n" + WRONG}, "6", ""),
    "template": ({"sums.py": TEMPLATE}, "0", ""),
    "beside the template": ({"sums.py": TEMPLATE, "sums (1).py": RIGHT}, "10", ""),
    "with last week": ({"sums.py": RIGHT, "means.py": LAST_WEEK}, "10", ""),
    "cut zip": ({"w.zip": CUT}, "not_graded", "is damaged"),
    "helper and cut zip": ({"aid.py": "X = 1", "w.zip": CUT}, HELD, "is damaged"),
    "word": ({"sums.py": zipped({"word/document.xml": RIGHT})}, HELD, "cannot run"),
    "rtf": ({"sums.py": "{\\rtf1\\ansi\n" + RIGHT + "}"}, HELD, "is a document"),
    "cut notebook": ({"sums.ipynb": notebook(RIGHT)[:90]}, HELD, "damaged notebook"),
    "fenced notebook": ({"sums.ipynb": FENCED}, HELD, "cannot run"),
    "shell session": (
        {"sums.py": ">>> def add(a, b):\n...     return a + b\n"},
        HELD,
        "wrong file",
    ),
    "shares a function": ({"sums.py": LAST_WEEK + SHARED}, HELD, "it defines half, mean"),
    "empty": ({"sums.py": ""}, HELD, "is empty"),
    "last week": ({"sums.py": LAST_WEEK}, HELD, "another assignment"),
    "no module": ({"sums.py": "from aid import plus\n" + USES}, HELD, "module aid"),
    "no module, starred": ({"sums.py": "from aid import *\n" + USES}, HELD, "module aid"),
    "no module, caught": (
        {"sums.py": "try:\n    from aid import plus\nexcept ImportError:\n    plus = max\n" + USES},
        HELD,
        "module aid",
    ),
    "copies": ({"sums.py": WRONG, "sums (1).py": RIGHT}, HELD, "different versions"),
    "copy renamed": ({"sums.py": WRONG, "final.py": RIGHT}, HELD, "different versions"),
    "two kinds": ({"sums.py": WRONG, "sums.ipynb": notebook(RIGHT)}, HELD, "different versions"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("doubts")
    write_folder(folder / "course", COURSE)
    for student, (files, _, _) in CLASS.items():
        write_folder(folder / "class" / student, files)
    return folder


@pytest.fixture(scope="module")
def details(folder):
    places = [folder / "class", "-o", folder / "out", "--spec", folder / "course"]
    assert main(["batch", "--jobs", "1", *map(str, places)]) == 0
    with (folder / "out/details.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.parametrize("student", CLASS)
def test_work_is_found_and_doubts_are_held(details, student):
    _, expected, reason = CLASS[student]
    assert (details[student]["score"] or details[student]["status"]) == expected
    assert reason in details[student]["notes"]


@pytest.mark.parametrize(
    ("path", "score"), [("tar/w.tar.gz", 6), ("pictures", 10), ("utf-16/sums.py", 10)]
)
def test_check_reads_what_batch_reads(folder, path, score):
    assert grader.grade(folder / "class" / path, spec=folder / "course").score == score


def test_check_opens_a_zip(folder, tmp_path):
    write_folder(tmp_path, {"work.zip": zipped({"work/sums.py": WRONG}), "sums.py": RIGHT})
    assert grader.grade(tmp_path / "work.zip", spec=folder / "course").score == 6


def test_a_warm_check_of_utf8_beside_pictures_imports_no_decoder_or_unpacker(folder, details):
    script = (
        "import sys, grader; before = set(sys.modules); "
        "score = grader.grade('class/pictures', spec='course').score; "
        "print(score, {'chardet', 'tarfile', 'zipfile'} & (sys.modules.keys() - before))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True
    )
    assert done.stdout == "10 set()\n", done.stderr


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_the_engine_alone_says_that_python_cannot_run_a_file(encoding):
    located = locate(KEY, Submission({"sums.py": POUND.encode(encoding)}))
    assert located.doubts["sums.py"].startswith("Python cannot run sums.py")


def test_the_engine_alone_honours_a_declared_encoding():
    code = "# coding: cp1251\nWORD = 'Хорошо'\n"
    assert locate(KEY, Submission({"sums.py": code.encode("cp1251")})).modules["sums"].text == code
