"""A verdict is a function of the code, the spec and the seed, and the seed stays outside."""

import json

from courses import one_function

from grader.compile.seeds import case_seed
from grader.engine.sandbox.channel import Guest

SEED = 80417263
SETS = """
from dataclasses import dataclass
junk = [object for _ in range(JUNK)], [bytes(n) for n in range(JUNK)]
class Card:
    def __init__(self, n): self.n = n
class Named(Card, str): pass
@dataclass(frozen=True)
class Point:
    x: int
def f(n):
    class Slim:
        __slots__ = ("n",)
        __init__ = Card.__init__
    assert len({Point(1), Point(1), Named("a"), Named("a")}) == 2
    held = [Card(0) for _ in range(JUNK)]
    return [card.n for card in {kind(i) for i in range(20) for kind in (Card, Slim)}]
"""


def first_check(report):
    return report.exercises[0].checks[0]


def test_the_seed_is_never_sent_to_a_guest(grader_of, monkeypatch):
    spec = one_function("{name: any, generate: {n: 1..99}}")
    graders = [grader_of(spec, f"def f(n): return {n}", SEED) for n in ("n", "n + 0")]
    sent, send = [], Guest.send
    monkeypatch.setattr(Guest, "send", lambda guest, m: sent.append(m) or send(guest, m))
    assert [grade("def f(n): return n").score for grade in graders] == [6, 6]
    assert str(SEED) not in json.dumps(sent)
    assert case_seed(SEED) not in json.dumps(sent)
    # Guessing the seed is not enough to get what is sent: that takes the reference too.
    one, other = (message["request"] for message in sent if message["task"] == "run")
    assert one["seed"] != other["seed"]
    assert [t["call"] for t in one["trials"]] == [t["call"] for t in other["trials"]]


def test_a_set_of_own_objects_has_one_order_whatever_ran_before(grader_of):
    grade = grader_of(one_function("f(1)"), "def f(n): return [0]")
    orders = {
        first_check(grade(SETS.replace("JUNK", n))).evidence.actual for n in ("0", "37", "999")
    }
    (order,) = map(json.loads, orders)
    assert sorted(order) == sorted([*range(20)] * 2) != order


def test_a_verdict_that_changes_on_a_second_run_is_held(grader_of):
    # With 30 checks, the two runs agree on all of them once in a billion times.
    grade = grader_of(one_function(*(f"f({n})" for n in range(30))), "def f(n): return True")
    coin = "import threading, _random\ndef f(n): return _random.Random().random() < 0.5"
    report = grade(coin)
    assert {c.cause for c in report.exercises[0].checks if c.status == "needs_review"} == {
        "changes from run to run"
    }
