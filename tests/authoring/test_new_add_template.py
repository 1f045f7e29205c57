import ast
import re
from pathlib import Path

import pytest
from courses import one_function, write_course

from grader import grade
from grader.authoring.scaffold.template import template_files
from grader.cli.main import main
from grader.spec.course import find_course
from grader.spec.loading import load_assignment

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def course(tmp_path, monkeypatch):
    assert main(["new", str(tmp_path / "my course")]) == 0
    monkeypatch.chdir(tmp_path / "my course")
    return find_course()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_wired(course):
    for spec in course.specs.glob("*.yaml"):
        schema = re.match(r"# yaml-language-server: \$schema=(.*)", spec.read_text("utf-8"))
        assert (spec.parent / schema[1]).is_file()


def test_a_new_course_works_and_has_a_seed_of_its_own(course, tmp_path):
    assert (grade("reference").score, grade("student_template").score) == (5, 0)
    assert_wired(course)
    assert main(["new", str(tmp_path / "other")]) == 0
    other = find_course(tmp_path / "other")
    assert load_assignment(other.specs).spec.seed != load_assignment(course.specs).spec.seed


@pytest.mark.parametrize("source", ["hw8", str(ROOT / "examples" / "course")], ids=["hw8", "path"])
def test_a_copy_means_the_same_as_its_source(tmp_path, source):
    assert main(["new", str(tmp_path), "--from", source]) == 0
    copy, original = find_course(tmp_path), find_course(ROOT if source == "hw8" else Path(source))
    ours, theirs = load_assignment(copy.specs), load_assignment(original.specs)
    assert [e.spec for e in ours.exercises] == [e.spec for e in theirs.exercises]
    assert ours.spec.seed != theirs.spec.seed
    for path in (*original.reference.glob("*.py"), *original.template.glob("*.py")):
        assert (copy.root / path.relative_to(original.root)).read_bytes() == path.read_bytes()
    assert_wired(copy)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["new", "."], "already in use"),
        (["new", "reference/hw1.py"], "already in use"),
        (["new", "more", "--from", "hw9"], "--from takes hw8 or a course folder"),
        (["add", "count_vowels"], "is already in"),
        (["add", "Count_Vowels(text)"], "already exists"),
        (["add", "assignment(n)"], "cannot be called"),
        (["add", "area"], "give its parameters"),
        (["add", "area(w h)"], "name(parameters)"),
        (["add", "../area.py"], "name(parameters)"),
        (["add", "area(w)", "--points", "-1"], "cannot be worth"),
    ],
)
def test_a_refused_command_changes_nothing(course, capsys, words, says):
    before = contents(course.root)
    assert main(words) == 2
    assert says in capsys.readouterr().err
    assert contents(course.root) == before


@pytest.mark.parametrize("words", [["add", "f(n)"], ["template", "--force"]])
def test_outside_a_course_the_bundled_one_is_not_written_to(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 2
    assert "no course folder here" in capsys.readouterr().err


@pytest.mark.slow
def test_each_kind_of_draft_is_valid_once_its_stub_is_filled_in(course, capsys):
    reference = course.reference / "hw1.py"
    original = "# Zoë's\r\n".encode("cp1252") + reference.read_bytes().replace(b"\n", b"\r\n")
    reference.write_bytes(original)
    for wanted in ("area(w: int, h=2) -> int", "answer()", "class Box", "greet.py"):
        assert main(["add", wanted, "--points", "2.5"]) == 0
    assert reference.read_bytes().startswith(original)
    assert main(["template", "--force"]) == 0
    assert main(["validate"]) == 1
    assert capsys.readouterr().out.count("has no code yet") == 4
    text = reference.read_bytes().decode("cp1252")
    for code in ("return w * h", "return 42", "def __str__(self): return 'box'"):
        text = text.replace("pass", code, 1)
    reference.write_bytes(text.encode())
    (course.reference / "greet.py").write_text("print(1)")
    assert main(["validate"]) == 0
    assert_wired(course)


@pytest.mark.slow
def test_a_draft_gives_a_list_or_a_text_to_a_parameter_that_is_used_as_one(course):
    reference = course.reference / "hw1.py"
    code = "def f(xs, word, n):\n    return sorted(xs)[0] + len(word.upper()) + max(n, 1)\n"
    reference.write_text(reference.read_text() + code)
    assert main(["add", "f"]) == main(["template", "--force"]) == main(["validate"]) == 0
    values = "{xs: {list: 1..9, size: 1..4}, word: {text: abc, size: 1..4}, n: 1..20}"
    assert values in (course.specs / "f.yaml").read_text()


def test_a_function_that_draws_is_drafted_with_a_sample(course):
    reference = course.reference / "hw1.py"
    code = "import random\ndef f():\n    return random.randint(1, 6)\n"
    reference.write_text(reference.read_text() + code)
    assert main(["add", "f"]) == main(["template", "--force"]) == main(["validate"]) == 0
    assert "sample: 400" in (course.specs / "f.yaml").read_text()


ACCOUNT = """\
import math, time
from collections import Counter
from typing import Optional
from bank import RATE
from secret import answer

class Account:
    def __init__(self, owner: str, *, start):
        self.owner, self._cents = owner, start
    def pay(self, start, note: Optional[str] = None):
        self.owner += "!"
        return self
    @property
    def balance(self):
        return self.rounded()
    def rounded(self):
        return math.floor(self._cents)
"""


@pytest.mark.slow
def test_a_drafted_class_check_tells_a_wrong_class_from_a_right_one(course, tmp_path):
    source = ACCOUNT.replace("from bank import RATE\nfrom secret import answer\n", "")
    reference = course.reference / "hw1.py"
    reference.write_text(reference.read_text() + source)
    assert main(["add", "Account"]) == main(["template", "--force"]) == main(["validate"]) == 0
    (tmp_path / "hw1.py").write_text(source.replace('+= "!"', '= "!"'))
    (exercise,) = grade(tmp_path / "hw1.py", only=["Account"]).exercises
    verdicts = {check.name: check.status for check in exercise.checks}
    assert verdicts == {"a new object": "passed", "pay": "failed", "rounded": "passed"}


def test_the_template_has_what_any_solution_needs_and_no_hint(tmp_path):
    exercise = one_function(
        "call: \"Account('a', start=1).pay(2).balance\"",
        signature="class Account",
        settings="description: Round with math.floor. Take your time.",
    )
    files = {
        "specs/unit/assignment.yaml": "format: 1\nfile: work.py\nprovided: [bank.py]",
        "specs/unit/bank.py": "RATE = 2",
        "reference/secret.py": "answer = 1",
    }
    course = write_course(tmp_path, exercise, ACCOUNT, files)
    assert main(["template", str(tmp_path)]) == 0
    lines = [line.strip() for line in (course.template / "work.py").read_text().splitlines()]
    assert [line for line in lines if re.match(r"(import|from|def|class) |@", line)][1:] == [
        "import math",
        "from typing import Optional",
        "from bank import RATE",
        "class Account:",
        "def __init__(self, owner: str, *, start):",
        "def pay(self, start, note: Optional[str]=None):",
        "@property",
        "def balance(self):",
    ]
    report = grade(course.template, spec=tmp_path)
    assert (report.exercises[0].status, report.notes) == ("not_attempted", ())


def test_an_edited_template_is_replaced_only_when_asked(course, capsys):
    template = course.template / "hw1.py"
    generated = template.read_text()
    assert main(["template"]) == 0
    template.write_text("# mine")
    assert main(["template"]) == 2
    assert "--force" in capsys.readouterr().err
    assert template.read_text() == "# mine"
    assert main(["template", "--force"]) == 0
    assert template.read_text() == generated


@pytest.mark.parametrize("root", [ROOT, ROOT / "examples" / "course"], ids=["hw8", "example"])
def test_the_shipped_templates_are_those_of_the_specs(root):
    course = find_course(root)
    shipped = {path.name: path.read_text("utf-8") for path in course.template.glob("*.py")}
    assert shipped == template_files(course), "run: grader template --force"


@pytest.mark.parametrize("text", ['Say "hi"', 'Use """ and \\n', "C:\\new\\", "Olé ✓"])
def test_any_description_survives_as_a_docstring(tmp_path, text):
    course = write_course(tmp_path, one_function("f(1)", settings=f"description: '{text}'"))
    module = ast.parse(template_files(course)["work.py"])
    assert ast.get_docstring(module.body[1]).strip() == text
    assert "from unittester import *" in ast.get_docstring(module)
