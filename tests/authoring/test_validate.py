from pathlib import Path

import pytest
from courses import one_function, write_course

from grader.authoring.scaffold.template import write_template
from grader.authoring.validate.course import validate
from grader.cli.main import main
from grader.compile.course import load_key

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def _inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_found(course, *wanted):
    found = [str(problem).replace("\\", "/") for problem in validate(course).problems]
    assert len(found) == len(wanted), found
    for line, (start, says) in zip(found, wanted, strict=True):
        assert line.startswith(start), found
        assert says in line
        assert ("advice:" in line) == ("advice:" in start)


@pytest.mark.slow
def test_the_example_course_has_nothing_to_remark_on(capsys):
    assert main(["validate", str(ROOT / "examples" / "course")]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    assert line.endswith("lab: no problems.")


def test_problems_of_every_stage_are_listed_at_once(tmp_path):
    reference = "def f(n): return 1 // n\ndef g(n): import time; return time.time_ns()"
    files = {
        "specs/unit/two.yaml": one_function("{nme: x}"),
        "specs/unit/three.yaml": one_function("cases: [g(2), g(1)]", signature="g(n)"),
        "specs/unit/four.yaml": one_function("h()", signature="h()"),
        "student_template/work.py": "def f(n): return 1\ndef g(x): pass\n",
    }
    assert_found(
        write_course(tmp_path, one_function("f(0)", "f(1)"), reference, files),
        ("specs/unit/four.yaml:3:", "has no h()"),
        ("specs/unit/one.yaml:6:", "ZeroDivisionError"),
        ("specs/unit/three.yaml:6:", "the reference fails this check when it is graded"),
        ("specs/unit/two.yaml:6:", "did you mean `name`?"),
        ("student_template/work.py:1:", "earns points for f"),
        ("student_template/work.py:1:", "has no h()"),
        ("student_template/work.py:2:", "the specs ask for g(n)"),
    )


def test_weak_checks_are_pointed_out(tmp_path):
    reference = """\
        import random
        def f(n):
            if n == 1:
                return random.randint(1, 6)
            print(1 / 3, open("words.txt").read())
        def g():
            print(input())
        def h():
            print("hello")
    """
    exercise = one_function(
        "{call: f(1), dice: [3]}",
        "{call: f(2), shows: numbers, files: {words.txt: x}}",
        "{forbids: [sortd, sklearn, heapq.nsmallest, loop]}",
    )
    files = {
        "specs/unit/three.yaml": one_function("{hidden: true}", signature="h()"),
        "specs/unit/two.yaml": one_function("{input: [a]}", signature="g()"),
        "reference/words.txt": "x",
    }
    assert_found(
        write_course(tmp_path, exercise, reference, files),
        ("specs/unit/assignment.yaml:1: advice:", "there is no template"),
        ("specs/unit/one.yaml:7: advice:", "in every case"),
        ("specs/unit/one.yaml:7: advice:", "every decimal"),
        ("specs/unit/one.yaml:8: advice:", "`sklearn`, which is not known; check it"),
        ("specs/unit/one.yaml:8:", "did you mean `sorted`?"),
        ("specs/unit/three.yaml:6:", "cannot fail"),
        ("specs/unit/three.yaml:6: advice:", "every check of h() is hidden"),
        ("specs/unit/two.yaml:6: advice:", "only how many answers are read"),
    )


def test_public_cases_that_all_have_one_answer_get_advice(tmp_path):
    exercise = one_function("generate: {n: 1..20}")
    course = write_course(tmp_path, exercise, "def f(n):\n    return 'F' if n < 70 else 'C'")
    write_template(course)
    [problem] = validate(course).problems
    assert problem.advice
    assert "returns 'F' in every public case" in problem.message


def test_a_check_that_compares_an_address_is_a_problem(tmp_path):
    exercise = one_function("str(Box())", signature="class Box")
    course = write_course(tmp_path, exercise, "class Box:\n    size = 1")
    write_template(course)
    assert any("address in memory" in p.message and not p.advice for p in validate(course).problems)


def test_a_rare_crash_of_the_reference_is_advice_and_no_case(tmp_path):
    exercise = one_function("generate: {n: -50..50}")
    course = write_course(tmp_path, exercise, "def f(n): return 100 // n")
    write_template(course)
    assert_found(course, ("specs/unit/one.yaml:6: advice:", "ZeroDivisionError with n = 0"))


@pytest.mark.parametrize(
    ("check", "reference", "says"),
    [
        ("cases: [f(2), f(1)]", "import time\ndef f(n): return time.time_ns()", "reference fails"),
        ("f(1)", "def f(n): print(n)", "cannot fail"),
        ("{call: f(1), forbids: sortd}", "def f(n): return n", "did you mean `sorted`?"),
    ],
)
def test_check_refuses_what_would_give_wrong_grades(tmp_path, capsys, check, reference, says):
    write_course(tmp_path, one_function(check), reference)
    assert main(["check", "reference"]) == 2
    assert says in capsys.readouterr().err


def test_explain_lists_the_demands_and_the_facts(tmp_path, capsys):
    check = "{name: halves, cases: [{input: [6]}, {input: [9]}], shows: 'Half: {the half}'}"
    reference = "def f():\n n = int(input())\n print('Half:', n / 2)\n return n"
    write_course(tmp_path, one_function(check, signature="f()"), reference)
    assert main(["validate", "--explain"]) == 0
    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert lines[:2] == ["one: f()", "halves (6 points, 2 cases)"]
    assert "It must show the half, in any words." in lines
    start = lines.index("- f(), typing '9'")
    assert lines[start + 1 : start + 3] == [
        "returns 9",
        "shows the half (4.5) after answer 1 ('9')",
    ]


def test_a_fault_that_only_the_kits_seed_reaches_is_found(tmp_path):
    check = "{generate: {n: 1..1000000}, count: 9%s}"
    course = write_course(tmp_path, one_function(check % ""), "def f(n): return n")
    write_template(course)
    assert validate(course).problems == []
    graded = [c.call for c in load_key(tmp_path).exercises[0].functions[0].checks[0].cases]
    known = f", always: {{be known: \"f'f({{n}})' in {graded}\"}}"
    assert_found(
        write_course(tmp_path, one_function(check % known), "def f(n): return n"),
        ("specs/unit/one.yaml:6:", "with the kit's seed, on f("),
    )


def test_advice_alone_passes_and_a_problem_does_not(tmp_path, capsys):
    files = {
        "reference/words.txt": "x",
        "student_template/work.py": "def f(n): pass\ndef old(): pass",
    }
    exercise = one_function("f(1)", settings="description: Read the words.")
    write_course(tmp_path, exercise, "def f(n): return open('words.txt').read()", files)
    assert main(["validate"]) == 0
    printed = capsys.readouterr().out
    for says in ("under `provided`", "lacks the spec's description", "no spec asks for old"):
        assert says in printed
    (tmp_path / "student_template" / "work.py").write_text("def f(n): pass\nname = input()")
    assert main(["validate"]) == 1
    assert "work.py:2: This line asks for input" in capsys.readouterr().out


def test_every_assignment_of_a_course_is_validated(tmp_path, capsys):
    files = {
        "specs/zeta/assignment.yaml": "format: 1\nfile: z.py",
        "specs/zeta/one.yaml": one_function("f(1)"),
        "reference/zeta/z.py": "def f(n): return 1 / 0",
    }
    write_course(tmp_path, one_function("f(1)"), "def f(n): return n", files)
    assert main(["template", "specs/zeta"]) == 0
    assert (tmp_path / "student_template" / "zeta" / "z.py").is_file()
    assert main(["validate"]) == 1
    printed = capsys.readouterr().out
    assert "unit: no problems." in printed
    assert "zeta: 1 problem." in printed


@pytest.mark.parametrize("removed", ["reference/work.py", "reference"])
def test_a_missing_reference_is_a_problem_like_any_other(tmp_path, removed):
    course = write_course(tmp_path, one_function("f(1)"))
    write_template(course)
    (tmp_path / "reference" / "work.py").unlink()
    if removed == "reference":
        course.reference.rmdir()
    (problem,) = validate(course).problems
    assert "has no work.py" in problem.message or "folder is missing" in problem.message
