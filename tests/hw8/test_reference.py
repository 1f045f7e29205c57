"""The reference against facts that do not come from it: known numbers and exact probabilities."""

import random
import runpy
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from pathlib import Path
from types import SimpleNamespace

import pytest
from scipy.stats import binomtest, chisquare

REFERENCE = Path(__file__).parents[2] / "reference"
hw8 = SimpleNamespace(**runpy.run_path(str(REFERENCE / "assign8.py")))
rball = SimpleNamespace(**runpy.run_path(str(REFERENCE / "rball.py")))


@pytest.fixture(autouse=True)
def _seeded():
    random.seed(8)


@pytest.fixture
def play(monkeypatch):
    """Loads the dice, and types answers as a terminal would echo them."""

    def script(dice=(), answers=()):
        dice, answers = iter(dice), iter(answers)
        monkeypatch.setattr(random, "randint", lambda low, high: next(dice))
        monkeypatch.setattr("builtins.input", lambda ask: print(ask + (a := next(answers))) or a)

    return script


def agrees(hits, runs, chance):
    return binomtest(hits, runs, chance).pvalue > 1e-3


def race(chance, goal):
    """The chance of being first to `goal`."""
    return sum(
        comb(goal - 1 + lost, lost) * chance**goal * (1 - chance) ** lost for lost in range(goal)
    )


def game_chance(p):
    q = 1 - p
    return p**4 * (1 + 4 * q + 10 * q**2) + 20 * (p * q) ** 3 * p**2 / (p**2 + q**2)


def set_chance(p):
    g = game_chance(p)
    by_six_four = sum(comb(5 + lost, lost) * g**6 * (1 - g) ** lost for lost in range(5))
    return by_six_four + comb(10, 5) * (g * (1 - g)) ** 5 * race(g, 2)


def racquetball_chance(a_serving, b_serving):
    @cache
    def from_serve_of_a(a, b):
        if 15 in (a, b):
            return float(a == 15)
        a_scores = a_serving * from_serve_of_a(a + 1, b)
        b_scores = (1 - a_serving) * b_serving * from_serve_of_b(a, b + 1)
        return (a_scores + b_scores) / (1 - (1 - a_serving) * (1 - b_serving))

    @cache
    def from_serve_of_b(a, b):
        if b == 15:
            return 0.0
        return b_serving * from_serve_of_b(a, b + 1) + (1 - b_serving) * from_serve_of_a(a, b)

    return from_serve_of_a(0, 0)


def test_hailstone_numbers():
    assert [hw8.countSteps(n) for n in (1, 6, 27)] == [0, 8, 111]
    assert [hw8.search(limit) for limit in (1, 9, 19, 20, 100)] == [1, 9, 18, 18, 97]


def test_the_die_is_fair():
    counts = hw8.dicetest(6000)
    assert sum(counts) == 6000
    assert chisquare(counts).pvalue > 1e-3


@pytest.mark.parametrize(("function", "chance"), [("doubles", 1 / 6), ("threekind", 1 / 36)])
def test_dice_match_as_often_as_they_should(function, chance):
    throws = sum(getattr(hw8, function)() for _ in range(1500))
    assert agrees(1500, throws, chance)


@pytest.mark.parametrize(
    ("function", "chance"),
    [
        ("simOneGame", game_chance(0.55)),
        ("simOneSet", set_chance(0.55)),
        ("simOneMatch", race(set_chance(0.55), 3)),
    ],
)
def test_tennis_is_won_as_often_as_the_rules_say(function, chance):
    scores = [getattr(hw8, function)(0.55, 0.45) for _ in range(2000)]
    assert agrees(sum(a > b for a, b in scores), 2000, chance)


def test_the_exact_chances_are_the_published_ones():
    assert round(race(set_chance(0.55), 3), 3) == 0.951
    assert round(racquetball_chance(0.6, 0.5), 3) == 0.792


def test_racquetball_is_won_as_often_as_the_rules_say():
    assert agrees(rball.simNGames(6000, 0.6, 0.5)[0], 6000, racquetball_chance(0.6, 0.5))


def test_summaries(capsys):
    hw8.printSummary(7, 3, 10)
    rball.printSummary(268, 232)
    assert {"Wins for A: 7 (70.0%)", "Wins for A: 268 (53.6%)"} <= {
        *capsys.readouterr().out.splitlines()
    }


def test_the_turn_of_pig_in_the_assignment(play, capsys):
    play([5, 6, 1], "rr")
    assert hw8.pigturn() == 0
    assert capsys.readouterr().out.splitlines() == [
        "You rolled a 5 (5 points so far)",
        "Type 'h' to hold or 'r' to roll again: r",
        "You rolled a 6 (11 points so far)",
        "Type 'h' to hold or 'r' to roll again: r",
        "You rolled a 1, so you get 0 points this turn",
    ]


def test_pig_can_be_won_on_the_tenth_turn(play, capsys):
    play([5, 6] + [1] * 8 + [6] * 14 + [5], "rh" + "r" * 14 + "h")
    hw8.pig()
    lines = capsys.readouterr().out.splitlines()
    assert "You now have 11 points with 9 turns left" in lines
    assert lines[-1] == "You win, with 100 points!"


def test_the_second_player_wins_stones_by_making_up_fours(play):
    play(answers="13" + "22" + "31" + "13" + "22" + "1")
    assert hw8.playStones() == "Bob"


def test_full_houses_over_every_possible_hand(monkeypatch, capsys):
    """Each of the 6,175 mixtures of ranks is dealt once, and weighted by its ways to occur."""
    monkeypatch.setitem(hw8.fullhouse.__globals__, "DEALS", 1)
    counted = hands = 0
    for hand in combinations_with_replacement(hw8.RANKS, 5):
        monkeypatch.setattr(random, "sample", lambda deck, size, hand=hand: list(hand))
        hw8.fullhouse()
        ways = prod(comb(4, copies) for copies in Counter(hand).values())
        hands += ways
        counted += ways * ("100.0000%" in capsys.readouterr().out)
    assert (counted, hands) == (3744, 2_598_960)
