"""Reading facts and endings in free wording."""

import tracemalloc

import pytest

from grader.engine.demands.announces.endings import judge_announcements
from grader.engine.demands.shows.facts import judge_facts
from grader.engine.demands.shows.moments import Dialogue, read_moments
from grader.engine.demands.shows.precision import Precision
from grader.engine.demands.shows.templates import Fact, FactLine, Layout
from grader.engine.model.key import Case
from grader.engine.model.observations import Observation
from grader.engine.model.report import Event
from grader.engine.text.tokens import numbers_in


def printed(text):
    return Observation(events=(Event("print", text),))


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("1,234 rolls", 1234, 23),
        ("(3,4)", 4, 34),
        ("3-4", 4, -4),
        ("total: -4", -4, 4),
        ("rolling...5", 5, 0.5),
        ("you have 15.", 15, 5),
        ("70,5 %", 70.5, 705),
        ("0.75", 0.75, 75),
        ("1e3", 1000, 3),
        ("007", 7, 0),
        ("Snake eyes!", 1, 2),
        ("Sixes: none", 6, 1),
        ("twenty-one", 21, 12),
        ("someone", None, 1),
        ("\u2682", 3, 2),
        ("\x1b[31m5\x1b[0m", 5, 31),
    ],
)
def test_numbers_in_their_usual_spellings(text, present, absent):
    assert present is None or present in numbers_in(text)
    assert absent not in numbers_in(text)


def passes(show):
    """Whether a program that prints show(n) is taken to show n."""
    counts = (2, 5, 9, 21)
    due = {n: (FactLine(0, (Fact("n", str(n)),)),) for n in counts}
    cases = [Dialogue(Case(), due[n], printed(show(n))) for n in counts]
    return not judge_facts(Layout(), read_moments(cases, Precision()))


def test_chatter_costs_nothing():
    assert passes(lambda n: f"Take 1, 2 or 3!\n\n  LEFT={n}.0, {21 - n} gone")


def test_a_number_may_be_drawn():
    assert passes(lambda n: "o " * n)
    assert not passes(lambda n: "o " * (n + 1))


def test_a_number_that_merely_occurs_shows_nothing():
    assert not passes(lambda n: " ".join(map(str, range(100))))
    assert not passes(lambda n: f"{n}0 or 1{n} or {n}.5")


def test_a_flood_is_read_in_bounded_memory():
    flood = "1 2 3 45 678 " * 600_000
    due = (FactLine(0, (Fact("n", "4096"),)),)
    dialogue = Dialogue(Case(), due, printed(f"{flood} 4096 {flood}"))
    tracemalloc.start()
    found = judge_facts(Layout(), read_moments([dialogue], Precision()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert not found
    assert peak < 3 * len(dialogue.seen.output)


def ending_problem(players, endings):
    winners = [winner for winner, _ in endings]
    return judge_announcements(players, winners, [printed(text) for _, text in endings], "f()")


@pytest.mark.parametrize(
    ("right", "win", "loss"),
    [
        (True, "Champion!", "Better luck next time."),
        (True, "You didn't lose!", "You didn't win."),
        (True, "The computer loses.", "The computer wins."),
        (True, "You beat the pig! The pig loses!", "The pig beat you! The pig wins!"),
        (True, "You won: True", "You won: False"),
        (True, "Game over\nHurrah", "Game over"),
        (True, "\U0001f389", "\U0001f622"),
        (True, "Done, and you lost 2 turns", "You won 80 points, too few"),
        (True, "Games won: 1\nGames lost: 0", "Games won: 0\nGames lost: 1"),
        (True, "Result: the pig loses", "Result: the pig wins"),
        (True, "You reached 104", "You only reached 87"),
        (False, "You did not reach 100.", "You reached 100!"),
        (False, "Result: lost\nWins: 0", "Result: won\nWins: 1"),
        (False, "Y O U   L O S E", "Y O U   W I N"),
        (False, "Too bad.", "Congratulations."),
        (False, "Final score 104", "Final score 87"),
        (False, "You win!\nYou lose.", "You lose."),
        (False, "You win!", ""),
        (False, "You win! Hurrah!", "You win!"),
    ],
)
def test_a_win_must_be_told_from_a_loss(right, win, loss):
    assert (ending_problem((), [("you", win), ("", loss)]) is None) == right


@pytest.mark.parametrize(
    ("right", "wording"),
    [
        (True, "{loser} took the last stone."),
        (True, "Sorry {loser}, {winner} wins"),
        (True, "Sorry, {winner} beat you"),
        (True, "Nice try {loser}, but the winner is...\n{winner}!"),
        (True, "{loser} took it, so the winner is:\n{winner}"),
        (True, "Winner: {winner} Loser: {loser}"),
        (True, "{loser} does not win"),
        (True, "The loser took it, so congratulations {winner}"),
        (True, "{winner}wins!"),
        (True, "{loser} loses to {winner}"),
        (True, "{loser} was beaten by {winner}"),
        (True, "{loser} hands the victory to {winner}"),
        (True, "If {winner} had taken it, that would give the win to {loser}"),
        (True, "** WINNER **\n{winner}\n** LOSER **\n{loser}"),
        (True, "{winner}\nWINNER\n{loser}\nLOSER"),
        (True, "{winner} wins!\nGames won by {loser}: 0"),
        (True, "{loser} wins: False\n{winner} wins: True"),
        (True, "Did {winner} win? Yes\nDid {loser} win? No"),
        (True, "{winner} wins! {loser} wins nothing."),
        (True, "{winner} wins! Sorry {loser}, there can only be one winner."),
        (True, "The winner of {loser} vs. {winner} is: {winner}"),
        (False, "{winner} wins! {loser} wins!"),
        (False, "{loser} loses, so {loser} is the winner"),
        (False, "{winner} loses! {winner} wins the game!"),
        (False, "{loser}wins!"),
        (False, "{winner} loses to {loser}"),
        (False, "{winner} has been beaten by {loser}"),
        (False, "{winner} took it, handing victory to {loser}"),
        (False, "Sorry {winner}, you didn't win."),
        (False, "{winner} took it so {loser} is the champion"),
        (False, "** WINNER **\n{loser}"),
        (False, "{loser}  W I N S"),
        (False, "{loser} took the last stone and wins!"),
        (False, "Congratulations, {loser}!"),
        (False, "{loser} beats {winner}"),
        (False, "Winner: {loser}, loser: {winner}"),
        (False, "Thanks for playing, Ann and Ben"),
        (False, "Game over"),
    ],
)
def test_a_named_result_must_not_be_the_opposite(right, wording):
    pairs = [("Ann", "Ben"), ("Ben", "Ann")]
    endings = [(winner, wording.format(winner=winner, loser=loser)) for winner, loser in pairs]
    assert (ending_problem(("Ann", "Ben"), endings) is None) == right
