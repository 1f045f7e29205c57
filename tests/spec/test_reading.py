"""From the bytes of a spec to its models."""

import codecs

import pytest
from courses import one_function, write_course

from grader.engine.errors import GraderError
from grader.spec.course import find_course, own_course
from grader.spec.loading import load_assignment, read_assignment
from grader.spec.problems import SpecError
from grader.spec.scalars import literal

ACCENTED = one_function("{call: f(1), hint: Olé für 5 €}")


def first_check(tmp_path, exercise):
    (loaded,) = load_assignment(write_course(tmp_path, exercise).specs).exercises
    return next(iter(loaded.spec.functions.values())).checks[0]


def problems(tmp_path, exercise, files=()):
    _, found = read_assignment(write_course(tmp_path, exercise, files=files).specs)
    return sorted(found)


def test_an_exercise_cannot_be_named_like_a_column_of_the_grades(tmp_path):
    exercise = one_function("f(1)")
    (found,) = problems(tmp_path, exercise, {"specs/unit/score.yaml": exercise})
    assert "rename score.yaml" in str(found)


def test_scripted_answers_stay_as_they_were_typed(tmp_path):
    typed = ["no", "on", "007", "1.10", "3:4", "null", "~", "1e3", "0x1F", "2024-01-02", "1_000"]
    assert first_check(tmp_path, one_function(f"input: [{', '.join(typed)}]")).input == typed


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("3", 3),
        ('"3"', "3"),
        ("1.0", 1.0),
        ("007", "007"),
        ("no", "no"),
        ("true", True),
        ("None", None),
        ("(1, 'a')", (1, "a")),
        ("[1, '2', [x]]", [1, "2", ["x"]]),
        ("{1: a, '2': b}", {1: "a", "2": "b"}),
        ("{1, 2}", {1, 2}),
        ("{a: ''}", {"a": ""}),
        ("|-\n          12", "12"),
    ],
)
def test_a_result_reads_as_python_would_read_it(tmp_path, written, value):
    found = literal(first_check(tmp_path, one_function(f"returns: {written}")).returns)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    "data",
    [
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.replace("\n", "\r").encode(),
        ACCENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        ACCENTED.replace("\n", "\r\n").encode("cp1252"),
        ACCENTED.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + ACCENTED.encode("utf-16-be"),
    ],
    ids=["crlf", "cr", "utf-8 with a mark", "cp1252", "utf-16", "utf-16-be"],
)
def test_a_spec_saved_on_windows_reads_the_same(tmp_path, data):
    assert first_check(tmp_path / "a", data) == first_check(tmp_path / "b", ACCENTED)


@pytest.mark.parametrize(
    ("check", "says"),
    [
        ("{call: f(1), hiden: true}", "unknown key `hiden`; did you mean `hidden`?"),
        ("{call: f(1), title: x}", "`title` does not belong here"),
        ("{call: f(1), call: f(2)}", "`call` is given twice"),
        ("{call: f(1), hint: one, two}", "quote text that has a comma"),
        ("{call: f(1), hint: \u201cx\u201d}", "curly quotes"),
        ("call: f(\u201cx\u201d)", "straight quotes"),
        ("call:\u00a0f(1)", "special space"),
        ("hint: Note: this", "colon in it needs quotes"),
        ("hint: !careful now", "starts with ! needs quotes"),
        ('shows: {pattern: "\\d+"}', "single quotes"),
        ("{<<: {hint: x}}", "`<<` is not supported"),
        ("cases: [f(1, 2)]", "YAML ends `f(1` at the comma"),
        ("each: {n: [(1, 2)]}", "YAML ends `(1` at the comma"),
        ("f(1", "is not valid Python"),
        ("each: {n: 1-5}", "write one as 1..10"),
        ("each: {n: 5..1}", "put the smaller number first"),
        ("generate: {n: {range: 1..5, sorted: true}}", "`sorted` goes with `list` or `text`"),
        ("generate: {n: {list: 1..5, text: ab}}", "exactly one of"),
        ("{call: f(1), count: 3}", "`count` needs `generate`"),
        ("{call: f(1), shows: number}", "did you mean `numbers`?"),
        ("{call: f(1), shows: Hello there}", "has no fact"),
        ("{call: f(1), shows: {pattern: '['}}", "not a valid pattern"),
        ("{call: f(1), hidden: maybe}", "true or false"),
        ("{call: f(1), points: -1}", "cannot be negative"),
        ("{call: f(1), raises: ValueError()}", "just the name of an exception"),
        ("{call: f(1), files: {../x.txt: y}}", "plain file name"),
        ("{call: f(1), judge: close}", "file.py:function"),
        ("{sample: 9, law: {1: 1/2, 2: 1/3}}", "add up to 5/6"),
        ("{sample: 9, dice: [1]}", "cannot go with `sample`"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, check, says):
    (problem,) = problems(tmp_path, one_function("f(0)", check))
    assert (problem.file[-8:], problem.line) == ("one.yaml", 7)
    assert says in problem.message


@pytest.mark.parametrize(
    ("exercise", "line", "says"),
    [
        ("points: 1\nfunctions:\n\tf():\n", 3, "tabs"),
        ("```yaml\npoints: 1\n```\n", 1, "Markdown fence"),
        (b"\x00\x01\x02PK\x03\x04" * 9, 1, "not a text file"),
        ("points: " + "[" * 1000, 1, "nested too deeply"),
        ("points: &again [*again]", 1, "expand to too much data"),
        ("- a list", 1, "should be a mapping"),
        (one_function("{points: 4}", "{points: 4}"), 3, "add up to 8, not 6"),
        (one_function("{points: 6}", "f(1)"), 3, "no points are left"),
        (one_function("f(1)", signature="f"), 3, "name(parameters)"),
        (one_function("{}", signature="random.py"), 3, "would hide Python's own random"),
        (one_function("f(1)") + "  f(m): {checks: [f(2)]}\n", 7, "`f` is given twice"),
        (one_function("f(1)") + "  a.py: {checks: [{}]}\n", 7, "an exercise to itself"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, exercise, line, says):
    (problem,) = problems(tmp_path, exercise)
    assert problem.line == line
    assert says in problem.message


@pytest.mark.parametrize("seed", ["x", "x" * 500_000], ids=["many nodes", "long text"])
def test_an_alias_bomb_is_refused(tmp_path, seed):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(12)]
    (problem,) = problems(tmp_path, "\n".join([f"a0: &a0 {seed}", *levels]))
    assert "expand to too much data" in problem.message


def test_problems_in_every_file_are_found_at_once(tmp_path):
    head = "format: 1\nfile: work.py\norder: [onee]\nprovided: [gone.txt, picture.png]\n"
    files = {
        "specs/unit/assignment.yaml": head,
        "specs/unit/picture.png": bytes(range(32)) * 9,
        "specs/unit/two.yaml": "",
    }
    found = problems(tmp_path, one_function("{nme: x}", "{hnt: y}"), files)
    places = [
        (problem.file.replace("\\", "/").rpartition("/")[2], problem.line) for problem in found
    ]
    assert places == [
        *[("assignment.yaml", line) for line in (3, 4, 4)],
        *[("one.yaml", line) for line in (6, 7)],
        *[("two.yaml", 1)] * 2,
    ]
    with pytest.raises(SpecError, match=r"did you mean `one`\? \(and 6 more"):
        load_assignment(tmp_path / "specs" / "unit")


@pytest.mark.parametrize(
    ("head", "says"),
    [
        ("format: 2\nfile: work.py", "upgrade it for 2"),
        ("format: 1\nfile: my work.py", "not a name that Python can import"),
        ("format: 1\nfile: work.py\npoints: 10", "add up to 6 points, not 10"),
        ("format: 1\nfile: work.py\nseed: 0", "greater than or equal to 1"),
    ],
)
def test_a_bad_assignment_is_explained(tmp_path, head, says):
    (problem,) = problems(tmp_path, one_function("f(1)"), {"specs/unit/assignment.yaml": head})
    assert says in problem.message


def test_a_course_is_found_from_inside_and_never_chosen_among_several(tmp_path, monkeypatch):
    course = write_course(tmp_path / "course", one_function("f(1)"))
    monkeypatch.chdir(course.reference)
    assert find_course() == course
    (course.root / "specs" / "other").mkdir()
    (course.root / "specs" / "other" / "assignment.yaml").touch()
    with pytest.raises(GraderError, match=r"several assignments \(other, unit\)"):
        find_course()
    monkeypatch.chdir(tmp_path)
    assert find_course().specs.name == "hw8"
    with pytest.raises(GraderError, match="no course folder here"):
        own_course()
