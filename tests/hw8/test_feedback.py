"""What a student is told about the usual mistakes, made here in a copy of the reference."""

from dataclasses import replace
from pathlib import Path

import pytest

from grader.engine.grading import grade_submission
from grader.engine.intake import rehearsal
from grader.engine.intake.submission import Submission
from grader.engine.run import follow_through
from grader.engine.text.report import report_text
from grader.render.json import report_json

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "reference" / "assign8.py").read_text()
DIE = "return random.randint(1, 6)"
NEVER_SIX = (DIE, "return random.randrange(1, 6)")
BEST = "return max(range(1, limit + 1), key=countSteps)"


def edited(*edits):
    source = REFERENCE
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


@pytest.fixture
def grade(hw8, shared_sandbox):
    def run(source, *only, name="assign8.py", **settings):
        files = source if isinstance(source, dict) else {name: source.encode()}
        return grade_submission(replace(hw8, **settings), Submission(files), shared_sandbox, only)

    return run


def checks(report):
    return [check for exercise in report.exercises for check in exercise.checks]


def failures(report):
    return [check for check in checks(report) if check.status != "passed"]


def words(report):
    return " ".join(report_text(report).split())


@pytest.mark.parametrize(
    ("exercise", "edit", "told"),
    [
        ("roll", NEVER_SIX, "6 never came up in 3,000 rolls"),
        ("roll", (DIE, "print(random.randint(1, 6))"), "printed but returned None"),
        ("roll", (DIE, "return random.randint(1, 6"), "roll() has a syntax error"),
        ("roll", ("def roll", "def rollDie"), "Is rollDie() meant?"),
        ("countSteps", ("    return steps\n", ""), "returned nothing (None)"),
        ("countSteps", ("countSteps(n)", "countSteps()"), "it must be countSteps(n)"),
        ("countSteps", ("return steps", 'print "steps"'), "This is Python 2"),
        ("countSteps", ("return steps", "return \u201csteps\u201d"), "straight quotes"),
        ("countSteps", ("        steps += 1", "\tsteps += 1"), "tabs and spaces"),
        ("search", (BEST, "return [0] * 10**9"), "ran out of memory"),
        ("search", (BEST, "import os; os._exit(0)"), "ended the whole program"),
        ("search", (BEST, "return search(limit)"), "calls itself without end"),
        ("pigturn", ("die = roll()", "die = roll"), "names roll without calling it"),
        ("pigturn", ('== "h"', '== "H"'), "asked for more input than the script has"),
        ("pigturn", ('== "h"', '!= "H"'), "left 1 answer unread ('h')"),
        ("pigturn", ("die = roll()", "die = random.randint(1, 5)"), "6 never comes up"),
        ("stones", ("return int(answer)", "return answer"), "input() gives text"),
        ("stones", ("1 <= int(answer)", "1 <= answer"), "input() always gives text"),
        ("fullhouse", ("== [2, 3]", "in ([2, 3], [1, 4])"), "Four of a kind"),
        (
            "countSteps",
            (
                "    steps = 0\n",
                '    global steps\n    steps = vars(roll).pop("n", 0)\n    roll.n = 1\n',
            ),
            "when it is called again",
        ),
    ],
)
def test_usual_mistakes_are_named(grade, exercise, edit, told):
    assert told in words(grade(edited(*edit), exercise))


def test_the_smallest_failure_is_the_one_shown(grade):
    report = grade(edited("limit + 1), key", "max(2, min(limit + 1, 3))), key"), "search")
    evidence = failures(report)[0].evidence
    assert (evidence.call, evidence.expected, evidence.actual) == ("search(3)", "3", "2")


def test_a_dialogue_keeps_prompts_answers_and_prints_apart(grade):
    report = grade(edited("            return total", "            return total + 1"), "pigturn")
    evidence = failures(report)[0].evidence
    assert evidence.chance == "the dice 4"
    assert [event.kind for event in evidence.transcript] == ["print", "prompt", "answer"]


@pytest.mark.slow
def test_a_stuck_loop_is_pointed_out_and_costs_only_its_function(grade):
    report = grade(edited("while n != 1:", "while n != 0:"), "countSteps", "search")
    assert [exercise.score for exercise in report.exercises] == [0, 6]
    assert {f.evidence.location.source.strip() for f in failures(report)} == {"while n != 0:"}


def test_each_bug_of_the_published_tennis_solution_is_charged_to_its_function(grade):
    one_game = "pointsA, pointsB = simOneGame(probA, probB)\n"
    source = edited(
        *("max(a, b) == 3", "max(a, b) > 3"),
        *(f"        {one_game}", ""),
        *("    gamesA = gamesB = 0\n", f"    gamesA = gamesB = 0\n    {one_game}"),
    )
    assert {f.function for f in failures(grade(source, "tennis"))} == {"matchOver", "simOneSet"}


def test_follow_through_is_noted_and_can_be_switched_off(grade):
    source = edited(*NEVER_SIX)
    assert grade(source, "doubles").score == 6
    assert "doubles: right with a correct roll()" in words(grade(source, "doubles"))
    assert "Fix roll() first" in words(grade(source, "doubles", follow_through=False))
    assert grade(source, "doubles", follow_through=False).score < 6


def test_nothing_but_the_verdict_comes_out_of_a_follow_through_run(grade):
    spy = "print(roll.__doc__); raise ValueError(roll.__doc__)"
    source = edited(*NEVER_SIX, "Return one roll", "Mine", "return throwUntilAlike(2)", spy)
    report = grade(source, "doubles")
    assert "ValueError: Mine" in failures(report)[0].message
    assert "Return one roll" not in report_json(report)


def test_a_student_sees_only_the_verdict_of_a_hidden_check(grade):
    source = edited("    steps = 0\n", "    steps = 0\n    assert n <= 1000, f'secret {n}'\n")
    report = grade(source, "countSteps")
    assert [check.hidden for check in failures(report)] == [True]
    assert "secret" in report_json(report)
    assert "secret" not in report_json(report.for_students()) + words(report.for_students())


@pytest.mark.parametrize(
    ("name", "ending", "told"),
    [
        ("assign8.py", "main()", "asks for input when the file is imported"),
        ("assign8.py", "print(nothing)", "NameError"),
        ("assign8.py", "countSteps = countSteps(6)", "replaces the function countSteps"),
        ("assign8.py", "while True: pass", "runs for a long time"),
        ("assign8.py", "The end.", "Python cannot read this line"),
        ("Assign8 (1).py", "", "was graded as assign8.py"),
    ],
)
def test_what_is_forgiven_is_noted_and_need_not_be(grade, monkeypatch, name, ending, told):
    monkeypatch.setattr(rehearsal, "TOP_LEVEL_SECONDS", 1)
    forgiven = grade(REFERENCE + ending, "countSteps", name=name)
    assert forgiven.score == 6
    assert told in words(forgiven)
    assert grade(REFERENCE + ending, "countSteps", name=name, forgive=False).score == 0


def test_a_helper_module_can_open_a_file_that_came_with_it(grade):
    files = {
        "assign8.py": b"def test(): return 0\nfrom hw8tester import *\n"
        b"from dice import roll as d6\ndef roll(): return d6() + test()\n",
        "dice.py": b"import random\nF = open('faces.txt').read()\n"
        b"def roll(): return int(random.choice(F))\n",
        "faces.txt": b"123456",
    }
    assert grade(files, "roll").score == 6


def test_work_beside_an_untouched_template_is_what_is_graded(grade):
    files = {path.name: path.read_bytes() for path in (ROOT / "student_template").glob("*.py")}
    files["work/final.py"] = REFERENCE.encode()
    files["racquetball.py"] = (ROOT / "reference" / "rball.py").read_bytes()
    report = grade(files, "countSteps", "racquetball")
    assert report.score == 38
    assert "racquetball.py was graded as rball.py" in words(report)


def test_a_copy_with_more_written_is_left_to_a_person(grade):
    files = {"assign8.py": b"def roll():\n    return 4\n", "assign8 (1).py": REFERENCE.encode()}
    assert grade(files, "roll").pending == 6


def test_a_required_file_that_was_left_out_is_left_to_a_person(hw8, shared_sandbox):
    notes = ("rball.py was left out: it is too large.",)
    submission = Submission({"assign8.py": b"def roll():\n    return 4\n"}, notes)
    assert grade_submission(hw8, submission, shared_sandbox, ["racquetball"]).pending == 32


def test_two_files_that_fit_equally_are_left_to_a_person(grade):
    files = {"assign8 (1).py": REFERENCE.encode(), "assign8 (2).py": edited(*NEVER_SIX).encode()}
    report = grade(files, "roll")
    assert (report.score, report.pending, report.exit_code) == (0, 6, 2)


def test_a_fault_in_the_grader_is_left_to_a_person(grade, monkeypatch):
    monkeypatch.setattr(follow_through, "settle", lambda *arguments: 1 / 0)
    assert {check.status for check in checks(grade(REFERENCE, "roll"))} == {"needs_review"}


@pytest.mark.slow
def test_a_long_simulation_has_its_own_budget(grade):
    dealing = ("hand = random.sample(deck, 5)", "random.shuffle(deck)\n        hand = deck[:5]")
    assert grade(edited(*dealing, "10_000", "250_000"), "fullhouse").score == 5
