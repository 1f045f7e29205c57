"""Reports made by hand, for testing what draws them."""

from grader.engine.model.report import (
    Bar,
    CheckResult,
    Event,
    Evidence,
    ExerciseResult,
    Location,
    Note,
    Report,
)

SOURCE = """\
import random


def roll():
    return random.randrange(1, 6)


def getMove(player, stones):
    move = input(player + ", how many? ")
    while move < 1 or move > 3:
        move = input("Try again: ")
    return move


print(roll)
test()
"""
CRASH = Location("assign8.py", 10, "    while move < 1 or move > 3:")


def check(function, status="failed", name="a check", **fields):
    return CheckResult(name, function, status, **fields)


def exercise(id, *checks, title="", score=0, max_score=6, **fields):
    return ExerciseResult(id, title, score, max_score, checks, **fields)


def report(*exercises, notes=(), seed=0):
    counted = [e for e in exercises if e.counted]
    return Report(
        assignment="hw8",
        title="Homework 8",
        seed=seed,
        score=sum(e.score for e in counted),
        max_score=sum(e.max_score for e in counted if not e.extra_credit),
        extra_credit=sum(e.score for e in counted if e.extra_credit),
        pending=sum(e.pending for e in exercises),
        exercises=exercises,
        notes=notes,
    )


def untouched():
    def stub(id, **fields):
        unwritten = check(id, "not_attempted", message=f"{id}() is still the template's stub.")
        return exercise(id, unwritten, title=f"A title for {id} " * 4, **fields)

    return report(
        *map(stub, ["dicetest", "roll", "doubles", "threekind", "countSteps", "search"]),
        stub("tennis", group="simulation", max_score=32),
        stub("racquetball", group="simulation", max_score=32, counted=False),
        stub("stones", max_score=32),
        *(stub(id, extra_credit=True, max_score=5) for id in ["pigturn", "pig", "fullhouse"]),
    )


def mixed():
    """One of everything that a report can hold."""
    counts = [1190, 1221, 1178, 1204, 1207, 0]
    unfair = check(
        "roll",
        name="every face is equally likely",
        message="In 6,000 rolls, roll() never returned 6.",
        hint="randrange(a, b) stops just before b.",
        evidence=Evidence(
            "roll()", distribution=tuple(Bar(str(i), n, 1000) for i, n in enumerate(counts, 1))
        ),
    )
    forgiven = "This works once roll() is right, so it keeps its points."
    crash = {
        "message": "Your code compared text with a number. input() always gives text.",
        "cause": "TypeError",
        "evidence": Evidence(
            "getMove('Alice', 21)",
            transcript=(Event("prompt", "Alice, how many? "), Event("answer", "2")),
            location=CRASH,
        ),
    }
    turn = Evidence(
        "pigturn()",
        "the dice 5, 6, 1",
        (
            Event("call", "roll"),
            Event("print", "You rolled a 5\n"),
            Event("prompt", "Hold or roll? "),
            Event("answer", "r"),
            Event("print", "You rolled a 6\n"),
            Event("prompt", "Hold or roll? "),
            Event("answer", "r"),
            Event("print", "You rolled a 1\n"),
        ),
        expected="0",
        actual="11",
    )
    return report(
        exercise("roll", check("roll", "passed"), unfair, title="One die", score=3),
        exercise(
            "doubles",
            *[check("doubles", "passed", message=forgiven)] * 2,
            title="Throw until doubles",
            score=6,
        ),
        exercise("threekind", check("threekind", "not_attempted"), title="Three of a kind"),
        exercise(
            "search",
            check("search", "passed"),
            check("search", name="larger limits", hidden=True, message="search(871) is wrong."),
            title="The longest hailstone",
            score=4.5,
        ),
        exercise(
            "tennis",
            check("gameOver", "passed"),
            check("printSummary", "needs_review", "shows the wins", message="It is unclear."),
            check("getInputs", "not_attempted"),
            check("main", "not_attempted"),
            title="Simulate tennis",
            score=20,
            max_score=32,
            group="simulation",
            pending=4,
        ),
        exercise(
            "racquetball",
            check("gameOver", message="15 points end a game."),
            title="Simulate racquetball",
            max_score=32,
            group="simulation",
            counted=False,
        ),
        exercise(
            "stones",
            check("isGameOver", "passed"),
            check(
                "nextPlayer",
                name="takes turns",
                message="nextPlayer('Alice') returned the wrong value.",
                evidence=Evidence("nextPlayer('Alice')", expected="'Bob'", actual="'Bob '"),
            ),
            check("getMove", name="accepts a legal move", **crash),
            check("getMove", name="asks again", **crash),
            check("playStones", name="a whole game", **crash),
            title="The Game of Stones",
            score=6,
            max_score=32,
        ),
        exercise(
            "pigturn",
            check("pigturn", "passed"),
            check(
                "pigturn",
                name="a 1 loses the turn",
                message="pigturn() returned 11, but should return 0.",
                hint="What does your function return after a 1?",
                evidence=turn,
            ),
            title="One turn of Pig",
            score=2.5,
            max_score=5,
            extra_credit=True,
        ),
        notes=(
            Note(
                "Your file crashed while loading. That cost no points.",
                Location("assign8.py", 16, "test()"),
            ),
        ),
    )
