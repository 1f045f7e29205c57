"""Sharing a guest changes no report, and keeps hidden cases and the reference out of reach."""

import json
from dataclasses import replace
from textwrap import indent

import pytest
from courses import write_course

from grader.compile.compiler import compile_assignment
from grader.engine.grading import grade_submission
from grader.engine.intake import survey
from grader.engine.intake.submission import Submission
from grader.engine.sandbox.channel import Guest
from grader.engine.sandbox.launcher import Sandbox
from grader.spec.loading import load_assignment

SPEC = """
points: 7
functions:
  double(n):
    checks: [double(1), double(2), {call: double(7777), hidden: true}, double(3)]
  quadruple(n):
    checks: [quadruple(1), {call: quadruple(7777), hidden: true}, quadruple(2)]
"""
QUADRUPLE = "\ndef quadruple(n):\n    return double(double(n))\n"
RIGHT = "def double(n):\n    return n + n\n" + QUADRUPLE


def haunted(imports, is_there, leave):
    """A `double` that is right only if it finds what an earlier check has left behind."""
    body = f"found = {is_there}\n{leave}\nreturn 2 * n if found else 0"
    return f"{imports}\ndef double(n):\n{indent(body, '    ')}\n"


LEFT_BEHIND = {
    "a built-in": haunted("import builtins", "oct(1) == 1", "builtins.oct = abs"),
    "a module's value": haunted("import math", "math.pi == 3", "math.pi = 3"),
    "a module's value, through self": haunted(
        "import math\ndef set_pi(self):\n    self.pi = 3", "math.pi == 3", "set_pi(math)"
    ),
    "a library's class": haunted(
        "from fractions import Fraction", "hasattr(Fraction, 'seen')", "Fraction.seen = 1"
    ),
    "a thread": haunted(
        "import _thread",
        "_thread._count() > 1",
        "lock = _thread.allocate_lock()\nlock.acquire()\n"
        "_thread.start_new_thread(lock.acquire, ())\nwhile _thread._count() < 2: pass",
    ),
    "a file": haunted("import os", "os.path.exists('mark')", "open('mark', 'w').close()"),
    "the working folder": haunted(
        "import os", "os.getcwd().endswith('in')", "os.makedirs('in')\nos.chdir('in')"
    ),
    "the environment": haunted("import os", "'MARK' in os.environ", "os.environ['MARK'] = '1'"),
    "decimal's context": haunted(
        "from decimal import getcontext", "getcontext().prec == 5", "getcontext().prec = 5"
    ),
    # The rest are contained, so they do share a guest.
    "the recursion limit": haunted(
        "import sys", "sys.getrecursionlimit() == 5000", "sys.setrecursionlimit(5000)"
    ),
    "the command line": haunted("import sys", "'mark' in sys.argv", "sys.argv.append('mark')"),
    "a random generator": haunted(
        "import random", "random.random() == random.Random(5).random()", "random.seed(5)"
    ),
    "the clock": haunted("import time", "time.monotonic() > 9000", "time.sleep(9000)"),
    "a global": haunted("seen = []", "bool(seen)", "seen.append(n)"),
    "a generator": haunted("from itertools import count\nturns = count()", "next(turns)", ""),
}
# What the guest's look at its own state catches even if the allow-list lets it through.
SEEN_BY_THE_GUEST = ["a built-in", "a module's value", "a thread", "a file", "the working folder"]


@pytest.fixture(scope="module")
def key(tmp_path_factory, shared_sandbox):
    reference = "def double(n):\n    return 2 * n\n" + QUADRUPLE
    course = write_course(tmp_path_factory.mktemp("sharing"), SPEC, reference)
    compiled = compile_assignment(course, load_assignment(course.specs), None, shared_sandbox)
    assert compiled.problems == []
    return compiled.key


@pytest.fixture(scope="module", params=["0", "1"], ids=["native", "portable"])
def sandbox(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRGRADE_PORTABLE", request.param)
        made = Sandbox()
    with made:
        yield made


@pytest.fixture
def requests(monkeypatch):
    """The requests to run trials that are sent, by guest."""
    sent, send = {}, Guest.send

    def note(guest, message):
        if message["task"] == "run":
            sent.setdefault(guest, []).append(message["request"])
        send(guest, message)

    monkeypatch.setattr(Guest, "send", note)
    return sent


def grade(key, code, sandbox):
    return grade_submission(key, Submission({"work.py": code.encode()}), sandbox)


def share_everything(monkeypatch):
    """Take any code for contained."""
    read = survey.from_plain
    monkeypatch.setattr(
        survey, "from_plain", lambda *given: replace(read(*given), is_contained=True)
    )


def calls(requests):
    return [[request["trials"][0]["call"] for request in sent] for sent in requests.values()]


def test_right_work_takes_one_guest_for_visible_checks_and_one_for_hidden(key, sandbox, requests):
    report = grade(key, RIGHT, sandbox)
    assert report.score == report.max_score
    assert calls(requests) == [
        ["double(1)", "double(2)", "double(3)", "quadruple(1)", "quadruple(2)"],
        ["double(7777)", "quadruple(7777)"],
    ]


def test_students_never_share_a_guest(key, sandbox, requests):
    for name in ("first", "second"):
        grade(key, f"{RIGHT}\n{name} = 1", sandbox)
    assert [sum(bool(r["program"]) for r in sent) for sent in requests.values()] == [1] * 4


def test_the_switch_gives_every_check_a_fresh_process(key, fresh_sandbox, requests):
    grade(key, RIGHT, fresh_sandbox)
    assert list(map(len, requests.values())) == [1] * 7


def test_a_failure_and_a_reference_helper_have_a_process_each(key, shared_sandbox, requests):
    report = grade(key, RIGHT.replace("n + n", "n * n"), shared_sandbox)
    assert [c.status for c in report.exercises[0].checks[:2]] == ["failed", "passed"]
    assert ["double(1)"] in calls(requests)
    assert ["double(2)"] not in calls(requests)
    helped = [sent for sent in requests.values() if any(request["helpers"] for request in sent)]
    assert list(map(len, helped)) == [1] * 3


@pytest.mark.parametrize(
    "runaway", ["while n == 2: print(n * 'x' * 999)", "[0] * (n == 2) * 10**9"]
)
def test_what_follows_a_runaway_is_fresh(key, shared_sandbox, fresh_sandbox, requests, runaway):
    code = f"def double(n):\n    {runaway}\n    return 2 * n\n"
    report = grade(key, code, shared_sandbox)
    assert calls(requests) == [
        ["double(1)", "double(2)"],
        ["double(2)"],
        ["double(7777)"],
        ["double(3)"],
    ]
    assert report == grade(key, code, fresh_sandbox)


@pytest.mark.parametrize("name", LEFT_BEHIND)
def test_nothing_left_behind_earns_a_point(key, shared_sandbox, fresh_sandbox, name):
    report = grade(key, LEFT_BEHIND[name], shared_sandbox)
    assert [check.cause for check in report.exercises[0].checks[:4]] == [
        "returns the wrong value"
    ] * 4
    assert report == grade(key, LEFT_BEHIND[name], fresh_sandbox)


@pytest.mark.parametrize("name", SEEN_BY_THE_GUEST)
def test_a_guest_that_was_changed_serves_no_more(key, shared_sandbox, monkeypatch, name):
    share_everything(monkeypatch)
    assert grade(key, LEFT_BEHIND[name], shared_sandbox).score == 0


def test_a_guest_lets_go_of_earlier_requests(key, shared_sandbox, monkeypatch, requests):
    share_everything(monkeypatch)
    runners = "sum(type(each).__name__ == 'Runner' for each in gc.get_objects())"
    grade(
        key,
        "import gc\n" + RIGHT.replace("n + n", f"n + n if {runners} <= 3 else 0"),
        shared_sandbox,
    )
    assert len(requests) == 2


def test_the_memory_of_one_check_is_free_for_the_next(key, sandbox, requests):
    code = RIGHT.replace(
        "    return n + n", "    global held\n    held = bytes(200 * 2**20)\n    return n + n"
    )
    report = grade(key, code.replace("double(double(n))", "2 * double(n)"), sandbox)
    assert report.score == report.max_score
    assert len(requests) == 2


def test_a_check_whose_own_code_patches_a_library_is_not_shared(grader_of, requests):
    patching = {"setup": "import math\nmath.tau = 3", "call": "turn()"}
    spec = json.dumps(
        {"points": 3, "functions": {"turn()": {"checks": ["turn()", patching, "turn() + 1"]}}}
    )
    code = "import math\ndef turn():\n    return math.tau\n"
    grade = grader_of(spec, code)
    requests.clear()
    report = grade(code)
    assert report.score == report.max_score
    assert calls(requests) == [["turn()", "turn() + 1"], ["turn()"]]
