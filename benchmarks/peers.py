"""The twenty checks of course/, written out for each of the other graders in its usual way."""

from collections.abc import Callable
from dataclasses import dataclass

RULES = [
    *(("gameOver", s, s in [(4, 0), (3, 5)]) for s in [(0, 0), (4, 0), (4, 3), (3, 5), (3, 1)]),
    *(("setOver", s, s in [(6, 4), (6, 7)]) for s in [(0, 0), (6, 4), (6, 5), (6, 7), (6, 6)]),
    *(("matchOver", s, 3 in s) for s in [(0, 0), (2, 1), (3, 1), (2, 3)]),
]
# A seed that gives these dice, the dice, the answers and the points.
TURNS = [
    (2, [1], "", 0),
    (6, [5, 1], "r", 0),
    (0, [4, 4, 1], "rr", 0),
    (5, [5], "h", 5),
    (3, [2, 5, 5], "rrh", 12),
    (9, [4, 5, 3, 3, 2], "rrrrh", 17),
]
CALLS = [(f"{name}{score}", 0, "", over) for name, score, over in RULES]
CALLS += [("pigturn()", seed, answers, points) for seed, _, answers, points in TURNS]


@dataclass(frozen=True)
class Peer:
    name: str
    requirements: tuple[str, ...]
    files: dict[str, str]
    command: tuple[str, ...]  # run in the submission's folder; {} is the folder of `files`
    full_marks: Callable[[str], bool]
    preparation: tuple[str, ...] = ()  # run once, in the folder of `files`

    @property
    def recipe(self) -> object:
        """All that its installation depends on."""
        return self.requirements, self.files, self.preparation


def _check50() -> str:
    text = "import check50\n"
    for number, (call, seed, answers, result) in enumerate(CALLS):
        code = f"import random, assign8; random.seed({seed}); print('got', assign8.{call}, 'end')"
        typing = "".join(f".stdin({answer!r})" for answer in answers)
        command = f'python3 -c "{code}"'
        text += f"\n@check50.check()\ndef check{number}():\n    {call!r}\n"
        text += f"    check50.run({command!r}){typing}.stdout('got {result} end').exit(0)\n"
    return text


def _otter() -> str:
    text = "import random\nfrom unittest import mock\nfrom otter.test_files import test_case\n"
    text += "OK_FORMAT = False\nname = 'twenty'\n"
    for number, (call, seed, answers, result) in enumerate(CALLS):
        text += f"\n@test_case(points=1)\ndef test{number}({call.partition('(')[0]}):\n"
        text += f"    random.seed({seed})\n"
        text += f"    with mock.patch('builtins.input', side_effect={list(answers)}):\n"
        text += f"        assert {call} == {result}\n"
    return text


PEDAL = f"""from pedal import *
dice = []
mock_module("random", dict(randint=lambda low, high: dice.pop(0)))
run()
for name, score, over in {RULES}:
    assert_equal(call(name, *score), over, score="+5%")
for _, dice[:], answers, points in {TURNS}:
    assert_equal(call("pigturn", inputs=list(answers)), points, score="+5%")
"""

PYTEST = f"""import random, pytest, assign8
@pytest.mark.parametrize("call, seed, answers, result", {CALLS})
def test(call, seed, answers, result, monkeypatch):
    answers = iter(answers)
    monkeypatch.setattr("builtins.input", lambda prompt="": next(answers))
    random.seed(seed)
    assert eval(call, vars(assign8)) == result
"""

PEERS = [
    Peer(
        "Pedal",
        ("pedal==3.0.4",),
        {"grade.py": PEDAL},
        ("pedal", "grade", "{}/grade.py", "assign8.py", "--threaded"),
        lambda output: output.rstrip().endswith(", 1.0"),
    ),
    Peer(
        "pytest",
        ("pytest==9.2.0", "pytest-timeout"),
        {"test_twenty.py": PYTEST},
        ("python", "-m", "pytest", "-q", "--timeout=3", "-pno:cacheprovider", "{}/test_twenty.py"),
        lambda output: "20 passed" in output,
    ),
    Peer(
        "check50",
        ("check50==3.5.0",),
        {"__init__.py": _check50(), ".cs50.yml": "check50: true\n"},
        ("check50", "--dev", "{}", "-o", "json"),
        lambda output: output.count('"passed": true') == 20,
    ),
    Peer(
        "Otter",
        ("otter-grader[grading]==7.0.0",),
        {"tests/twenty.py": _otter()},
        ("otter", "run", "-a", "{}/autograder.zip", "--no-logo", "assign8.py"),
        lambda output: "20.000 / 20.000" in output,
        preparation=("otter", "generate"),
    ),
]
