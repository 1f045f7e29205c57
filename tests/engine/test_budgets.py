"""Time is charged where it is spent, and one submission costs only so much time and memory."""

import tracemalloc

import pytest
from courses import one_function

from grader.engine.intake import rehearsal
from grader.engine.model.report import OUT_OF_BUDGET
from grader.engine.run import budget, session
from grader.engine.sandbox import limits

# The clock is rigged, so these count CPU time in another way.
BURN = """
import os
def burn(seconds):
    end = os.times().user + seconds
    while os.times().user < end:
        sum(range(10000))
    return 1
"""
LOOP, BLOCK = "while True: pass", "import queue; queue.Queue().get()"


def exercise(names, checks=1):
    lines = "".join(f"      - {{call: 'NAME({n})', seconds: 0.1}}\n" for n in range(checks))
    functions = (f"  {name}(n):\n    checks:\n{lines.replace('NAME', name)}" for name in names)
    return "points: 12\nfunctions:\n" + "".join(functions)


def code(**first_lines):
    return "".join(
        f"def {name}(n):\n    {line}\n    return n\n" for name, line in first_lines.items()
    )


def checks(report):
    return [check for each in report.exercises for check in each.checks]


def statuses(report):
    return [check.status for check in checks(report)]


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(budget, "RUNAWAY_SECONDS", 0.15)
    monkeypatch.setattr(session, "HURRIED_SECONDS", 0.1)
    monkeypatch.setattr(rehearsal, "QUICK_SECONDS", 0.1)
    monkeypatch.setattr(rehearsal, "TOP_LEVEL_SECONDS", 0.8)


def test_a_check_that_times_out_does_not_shorten_the_next(grader_of):
    spec = one_function("{call: f(0), seconds: 0.1}", "{call: f(1), seconds: 3}")
    grade = grader_of(spec, code(f=""))
    assert statuses(grade(BURN + code(f="burn(0.5 if n else 99)"))) == ["failed", "passed"]


def test_one_endless_loop_fails_however_many_checks_meet_it(grader_of, small_limits):
    grade = grader_of(exercise("fg", checks=3), code(f="", g=""))
    looping = code(f=LOOP, g="f(n)")
    assert statuses(grade(looping, follow_through=False)) == ["failed"] * 6
    assert statuses(grade(looping)) == ["failed"] * 3 + ["passed"] * 3


def test_endless_loops_everywhere_are_held_alike_on_any_threads(grader_of, small_limits):
    grade = grader_of(exercise("fghij"), code(f="", g="", h="", i="", j=""))
    looping = code(f=LOOP, g=LOOP, h=LOOP, i="", j="n += 1")
    report = grade(looping)
    assert [check.cause for check in checks(report)[:3]] == [OUT_OF_BUDGET] * 3
    assert statuses(report) == ["needs_review"] * 3 + ["passed", "failed"]
    assert grade(looping, jobs=3) == report


def test_code_that_blocks_is_held_after_its_first_wait(grader_of, small_limits):
    grade = grader_of(exercise("fg", checks=20), code(f="", g=""))
    assert {check.cause for check in checks(grade(code(f=BLOCK, g=BLOCK)))} == {OUT_OF_BUDGET}


def test_work_that_finishes_is_charged_too(grader_of, monkeypatch):
    monkeypatch.setattr(budget, "SPARE_SECONDS", -1.8)
    grade = grader_of(one_function("f(1)"), code(f=""))
    assert statuses(grade(code(f=""))) == ["passed"]
    assert checks(grade(BURN + code(f="burn(0.6)")))[0].cause == OUT_OF_BUDGET


def test_importing_a_library_costs_a_run_nothing(grader_of):
    library = f"open('heavy.py', 'w').write({BURN + 'burn(1.3)'!r}); sys.path.append('.')"
    grade = grader_of(exercise("f"), code(f=""))
    assert statuses(grade("import sys\n" + code(f=f"{library}; import heavy"))) == ["passed"]


def test_slow_set_up_runs_only_for_the_functions_that_need_it(grader_of, small_limits):
    grade = grader_of(exercise("fg"), code(f="", g=""))
    table = "def fill():\n    global ONE\n    os.mkdir('filled')\n    ONE = burn(0.3)\nfill()\n"
    functions = code(f="n *= ONE", g="assert not os.path.exists('filled')")
    report = grade(BURN + functions + "tried = burn(99)\n" + table + "print(burn(99))\n")
    assert statuses(report) == ["passed", "passed"]
    assert [note.location.source for note in report.notes] == [
        "tried = burn(99)",
        "print(burn(99))",
    ]


def test_set_up_that_never_ends_holds_only_what_relies_on_it(grader_of, small_limits):
    grade = grader_of(exercise("fg"), code(f="", g=""))
    report = grade(BURN + "ONE = burn(99)\n" + code(f="n *= ONE", g="ONE = 1; n += ONE"))
    assert statuses(report) == ["needs_review", "failed"]
    assert checks(report)[0].evidence.location.source == "ONE = burn(99)"


def test_too_much_output_in_one_check_is_held_and_never_all_in_memory(grader_of, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BYTES", 2**20)
    spec = one_function("{name: shows, each: {n: 1..100}, shows: '{n}'}")
    grade = grader_of(spec, code(f="print(n)"))
    tracemalloc.start()
    try:
        report = grade(code(f="print(n, ' ' * 300_000)"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [check.cause for check in checks(report)] == ["gives too much"]
    assert report.pending == 6
    assert peak < 15 * 2**20  # half of what it would have printed


def test_right_answers_amid_much_output_pass(grader_of):
    cases = ("{each: {n: [1, 3, 5]}}", "{each: {n: [2, 4, 6]}}")
    right = code(f="print('It is', 'odd' if n % 2 else 'even')")
    grade = grader_of(one_function(*cases, settings="shows: 'It is {parity}'"), right)
    assert (
        statuses(grade(right.replace("return", "print(' ' * 600_000)\n    return")))
        == ["passed"] * 2
    )
