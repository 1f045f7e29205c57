"""A spec that would give wrong grades does not compile."""

import pytest
from courses import one_function

REFERENCE = """\
import random

class Thing:
    size = 1

def helper():
    return 1

def f(n):
    if n == "ask":
        print("You said", input("Well? "))
    elif n == "roll":
        return random.randint(1, 6)
    elif n == "thing":
        return Thing()
    elif isinstance(n, list):
        n.append(1)
    else:
        return 10 // n
"""
PYTHON = {
    "specs/unit/ours.py": "def never(run): return 'No.'\ndef plain(): return 3\n",
    "specs/unit/heavy.py": "import hypothesis\ndef fine(run): return True\n",
    "specs/unit/broken.py": "def fine(run) return True\n",
}
REFUSALS = [
    ("f(0)", "crashes at work.py:19 with ZeroDivisionError"),
    ("g(1)", "NameError: name 'g' is not defined; check the `call`"),
    ("{call: f(5), returns: 3}", "returns 2, but the spec says 3"),
    ("{call: f(5), raises: ValueError}", "does not raise ValueError"),
    ("{call: f(0), raises: ValueError, returns: 1}", "`returns` or `raises`"),
    ("{call: '# nothing'}", "holds no code"),
    ("f('ask')", "asks for more input"),
    ("{call: f('ask'), input: [a, b]}", "reads 1 of the 2 answers"),
    ("{call: f('ask'), input: [a], shows: 'You told {it}'}", "never prints 'You told {it}'"),
    ("{call: f('ask'), input: [a], shows: '{word}'}", "takes 'Well' in the prompt 'Well?'"),
    ("{call: f('ask'), input: [a], shows: numbers}", "shows no number"),
    ("{call: f('ask'), input: [a], shows: {pattern: told}}", "does not satisfy `shows`"),
    ("{call: f(1), shows: anything}", "does not satisfy `shows`"),
    ("f('roll')", "not reproducible"),
    ("{call: f('roll'), dice: [7]}", "cannot draw '7'"),
    ("{call: f('roll'), dice: [1, 2]}", "draws 1 times, but 2 outcomes are scripted"),
    ("{call: f('roll'), sample: 50, law: [1, 2]}", "which `law` lacks"),
    ("{call: f('roll'), sample: 50, measure: len(result)}", "`measure` fails"),
    ("{call: f('roll'), sample: 50, measure: reslt}", "did you mean `result`?"),
    ("{call: f(1), always: {be fine: True or reslt}}", "`always` uses `reslt`"),
    ("{call: f(1), always: {be small: result < 3}}", "fails `always`: it must be small"),
    ("f('thing')", "cannot be compared"),
    ("{call: 'f([])', arguments: unchanged}", "changes its arguments"),
    ("{call: f(1), arguments: changed}", "changes no argument"),
    ("{call: helper(), arguments: unchanged}", "is not called by its own name"),
    ("{call: f(1), writes: out.txt}", "does not write out.txt"),
    ("{needs: whlie}", "did you mean `while`?"),
    ("{forbids: if}", "uses `if`, which this check forbids"),
    ("{call: f(1), judge: gone.py:x}", "gone.py is not beside this spec"),
    ("{call: f(1), judge: ours.py:nevr}", "has no function nevr; did you mean `never`?"),
    ("{call: f(1), judge: ours.py:never}", "fails its `judge`: No"),
    ("{call: f(1), judge: heavy.py:fine}", "imports hypothesis"),
    ("{call: f(1), judge: broken.py:fine}", "fails with SyntaxError"),
    ("{hint: no values}", "nothing gives `n` a value"),
    ("{generate: {n: 1..5, m: 1..5}}", "nothing uses `m`"),
    ("{each: {n: 1..5}, where: n > 5}", "no values satisfy `where`"),
    ("{each: {n: 1..5}, where: m > 5}", "`where` fails with NameError"),
    (f"{{each: {{n: 1..{10**30}}}}}", "use `generate`"),
    ("{generate: {n: {list: 1..2, size: 5, unique: true}}}", "generate"),
    ("{generate: {n: 'ours.py:plain'}}", "must return a strategy"),
    ("{generate: {n: 'ours.py:plan'}}", "did you mean `plain`?"),
    ("{cases: [f(1), {call: f(2), returns: anything}]}", "is for a whole check"),
]


def test_each_refusal_comes_with_its_line(compiled):
    result = compiled(one_function(*(check for check, _ in REFUSALS), "f(3)"), REFERENCE, PYTHON)
    messages = {problem.line: problem.message for problem in result.problems}
    unmet = [
        (check, messages.get(line))
        for line, (check, says) in enumerate(REFUSALS, 6)
        if says not in messages.get(line, "")
    ]
    assert unmet == []
    assert [check.name for check in result.key.exercises[0].functions[0].checks] == ["f(3)"]


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ("calls: helpr", "did you mean `helper`?"),
        ("calls: helper", "never calls helper()"),
        ("calls: sorted", "use `needs`"),
        ("shows: ['You said {it}', 'You sang {it}']", "never prints 'You sang {it}'"),
    ],
)
def test_a_demand_that_is_idle_in_every_check_is_refused_once(compiled, setting, says):
    checks = [f"{{call: f('ask'), input: [{word}]}}" for word in "ab"]
    (problem,) = compiled(one_function(*checks, settings=setting), REFERENCE).problems
    assert says in problem.message


@pytest.mark.parametrize(
    ("reference", "place", "says"),
    [
        ("def F(n): return 1", ("one.yaml", 3), "has no f(); did you mean `F`?"),
        ("def f(n): pass", ("one.yaml", 3), "has no code yet"),
        ("\ndef f(n) return 1", ("work.py", 2), "SyntaxError"),
        ("def f(n): return 1\nprint(1 / 0)", ("work.py", 2), "ZeroDivisionError"),
    ],
)
def test_trouble_in_the_reference_is_placed(compiled, reference, place, says):
    (problem,) = compiled(one_function("f(1)"), reference).problems
    assert (problem.file[-len(place[0]) :], problem.line) == place
    assert says in problem.message
