"""The message that ends a game, judged against the student's own other endings.

Wording is free, so known words decide only where a message plainly says the opposite.
"""

import re
from collections.abc import Sequence

from grader.engine.demands.announces.phrases import claims, tallies, tells_player, tone
from grader.engine.demands.announces.players import Players
from grader.engine.demands.shows.stages import excerpt
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.text.tokens import lines_of, skeleton, without_codes

SPACED_OUT = re.compile(r"\b(?:[^\W\d_] ){2,}[^\W\d_]\b")  # W I N
MOST_LINES, LONGEST_LINE = 200, 400  # of an ending
MOST_READ = 100_000  # characters, before an ending and in it
Wording = frozenset[tuple[str, ...]]


@record
class _Ending:
    index: int
    winner: str
    text: str  # from the first line that the game had not shown before
    wording: Wording


def judge_announcements(
    names: Sequence[str], winners: Sequence[str], seen: Sequence[Observation], who: str
) -> tuple[int, Problem] | None:
    """Return the index of a game whose result is announced wrongly, and what is wrong."""
    players = Players(names)
    endings = [
        _ending(index, players.code(winner) if names else winner, observation, players)
        for index, (winner, observation) in enumerate(zip(winners, seen, strict=True))
    ]
    for ending in endings:
        if not ending.wording:
            return ending.index, _problem(f"{who} ends without announcing the result.")
    found = _judge_named(endings, players) if names else _judge_solo(endings)
    return found and (found[0].index, _problem(f"{who} {found[1]}"))


def _problem(message: str) -> Problem:
    return Problem("announces the wrong result", message)


def _ending(index: int, winner: str, seen: Observation, players: Players) -> _Ending:
    earlier: list[str] = []
    last: list[str] = []
    for event in seen.events:
        if event.kind in ("answer", "return"):
            earlier += [*last, "\n"]
            last = []
        elif event.kind != "call":
            last.append(event.text)
    texts = [without_codes(excerpt("".join(each), MOST_READ)) for each in (earlier, last)]
    for loosely in (False, True):
        before, after = (players.coded(text, loosely=loosely) for text in texts)
        fresh = _news(before, after, players)
        if not players.names or players.mentioned("\n".join(fresh)):
            break
    wording = frozenset((*skeleton(line), *tallies(line)) for line in fresh)
    return _Ending(index, winner, "\n".join(fresh), wording)


def _news(before: str, after: str, players: Players) -> list[str]:
    """Return the lines of `after` that are worded like none of `before`."""
    codes = frozenset(players.names)
    routine = {skeleton(line, codes) for line in set(_plain_lines(before))} | {()}
    lines = _plain_lines(after)
    fresh = [line for line in lines if skeleton(line, codes) not in routine]
    if codes and fresh and not players.mentioned("\n".join(fresh)):
        start = lines.index(fresh[0])  # the name may be on a routine line next to the news
        fresh = lines[max(0, start - 1) :]
    return fresh if len(fresh) <= 2 * MOST_LINES else fresh[:MOST_LINES] + fresh[-MOST_LINES:]


def _plain_lines(text: str) -> list[str]:
    lines = (line[-LONGEST_LINE:].casefold().replace("\u2019", "'") for line in lines_of(text))
    closed_up = (SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), line) for line in lines)
    return [" ".join(line.split()) for line in closed_up]


def _judge_solo(endings: list[_Ending]) -> tuple[_Ending, str] | None:
    wins = [ending for ending in endings if ending.winner]
    losses = [ending for ending in endings if not ending.winner]
    for ending in endings:
        if tells_player(ending.text, won=not ending.winner):
            truth = "won" if ending.winner else "lost"
            return ending, f"says the opposite of what happened: this game was {truth}."
    for win in wins:
        for loss in losses:
            if win.wording == loss.wording:
                return win, "ends this game, which was won, with the message that it gives a loss."
            also_lost = loss.wording < win.wording and tone(loss.text) < 0
            if also_lost and any(not other.wording & loss.wording for other in wins):
                return win, "adds its message for a loss to this game, which was won."
    if wins and losses and tone(wins[0].text) < 0 < tone(losses[0].text):
        return wins[0], "has its messages for a win and for a loss the wrong way round."
    return None


def _judge_named(endings: list[_Ending], players: Players) -> tuple[_Ending, str] | None:
    winners: dict[tuple[Wording, tuple[str, ...]], set[str]] = {}
    for ending in endings:
        winners.setdefault(_as_read(ending, players), set()).add(ending.winner)
    for ending in endings:
        if not players.mentioned(ending.text):
            return ending, "does not name a player when it announces the result."
        made = claims(ending.text, list(players.names))
        untrue = [claim for claim in made if claim.wins != (claim.name == ending.winner)]
        for claim in untrue:
            if claim.firm or untrue == made:  # beside the truth, the rest is banter or a tally
                said = f"{players.names[claim.name]} {'won' if claim.wins else 'lost'}"
                winner = players.names[ending.winner]
                return ending, f"says that {said}, but {winner} is the winner."
    for ending in endings:
        if len(winners[_as_read(ending, players)]) > 1:
            return ending, "announces the same result whoever wins."
    return None


def _as_read(ending: _Ending, players: Players) -> tuple[Wording, tuple[str, ...]]:
    return ending.wording, tuple(players.mentioned(ending.text))
