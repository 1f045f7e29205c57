"""The message that ends a game, judged against the student's own other endings.

Wording is free, so known words decide only where a message plainly says the opposite.
"""

import re
from collections.abc import Sequence

from grader.engine.judge.problem import Problem
from grader.engine.judge.tokens import lines_of, skeleton
from grader.engine.key import Case
from grader.engine.record import record
from grader.engine.requests import Observation

WIN = r"wins?|won|winner|victory|victorious|champion"
LOSS = r"loses?|looses?|lost|loser|loss"
# A verb counts only when the player is its subject: "the computer wins" is no good news.
NEWS = r"(?:^\W*|\b(?:you|player)\b.*\b)(?:{})\b(?! \d)|\b(?:{})\b"
GOOD_NEWS = re.compile(NEWS.format(f"{WIN}|made it|did it", r"congrat\w*|well done|hooray|success"))
BAD_NEWS = re.compile(
    NEWS.format(f"{LOSS}|failed", "defeat|sorry|better luck|too bad|out of turns|failure")
)
NEGATION = re.compile(r"n't|\b(not|no|never|cannot|almost|nearly)\b")
HEDGE = re.compile(
    r"n't|\b(not|no|never|cannot|almost|nearly|to|if|who\w*|other|opponent|next|again|but"
    r"|hand\w*|gives?|gave|against)\b"
)
FILLER = r"[\s,:*-]*(?:(?:is|was|has|have|are|the|our|you|a)\s+)*"
BREAK = r"[.!,*-]|[^\x00-\x7f]"
PLAINLY = rf"(?:^|[?:=>]|{BREAK})\s*you(?:'ve| have)? {{}}(?: the game)?\s*(?:$|{BREAK})"
Wording = frozenset[tuple[str, ...]]


@record
class _Ending:
    index: int
    winner: str
    text: str  # from the first line that the game had not shown before
    wording: Wording


def judge_announcements(
    players: Sequence[str], cases: Sequence[Case], seen: Sequence[Observation], who: str
) -> tuple[int, Problem] | None:
    names = [name.casefold() for name in players]
    endings = [
        _ending(index, case.expected.winner.casefold(), observation, names)
        for index, (case, observation) in enumerate(zip(cases, seen, strict=True))
    ]
    for ending in endings:
        if not ending.wording:
            return ending.index, _problem(f"{who} ends without announcing the result.")
    found = _judge_named(endings, names) if names else _judge_solo(endings)
    return found and (found[0].index, _problem(f"{who} {found[1]}"))


def _problem(message: str) -> Problem:
    return Problem("announces the wrong result", message)


def _ending(index: int, winner: str, seen: Observation, names: list[str]) -> _Ending:
    before, after = "", ""
    for event in seen.events:
        if event.kind in ("answer", "return"):
            before, after = f"{before}{after}\n", ""
        elif event.kind != "call":
            after += event.text
    routine = {skeleton(line, names) for line in lines_of(before)} | {()}
    lines = [line.casefold().replace("\u2019", "'") for line in lines_of(after)]
    fresh = [line for line in lines if skeleton(line, names) not in routine]
    if names and fresh and not any(name in line for line in fresh for name in names):
        start = lines.index(fresh[0])  # the name may be on a routine line next to the news
        fresh = lines[max(0, start - 1) :]
    return _Ending(index, winner, "\n".join(fresh), frozenset(skeleton(s) for s in fresh))


def _judge_solo(endings: list[_Ending]) -> tuple[_Ending, str] | None:
    wins = [ending for ending in endings if ending.winner]
    losses = [ending for ending in endings if not ending.winner]
    for ending in endings:
        opposite = "(?:lose|lost)" if ending.winner else "(?:win|won)"
        if re.search(PLAINLY.format(opposite), ending.text, re.MULTILINE):
            truth = "won" if ending.winner else "lost"
            return ending, f"says the opposite of what happened: this game was {truth}."
    for win in wins:
        for loss in losses:
            if win.wording == loss.wording:
                return win, "ends this game, which was won, with the message that it gives a loss."
            also_lost = loss.wording < win.wording and _tone(loss.text) < 0
            if also_lost and any(not other.wording & loss.wording for other in wins):
                return win, "adds its message for a loss to this game, which was won."
    if wins and losses and _tone(wins[0].text) < 0 < _tone(losses[0].text):
        return wins[0], "has its messages for a win and for a loss the wrong way round."
    return None


def _tone(text: str) -> int:
    """1 if every clause that has a tone brings good news, -1 if every one brings bad, else 0."""
    tones = set()
    for clause in re.split(r"[.!?;,\n]", text):
        tone = bool(GOOD_NEWS.search(clause)) - bool(BAD_NEWS.search(clause))
        tones.add(-tone if NEGATION.search(clause) else tone)
    return sum(tones)


def _judge_named(endings: list[_Ending], names: list[str]) -> tuple[_Ending, str] | None:
    def mentions(ending: _Ending) -> list[str]:
        return [word for word in re.findall(r"\w+", ending.text) if word in names]

    for ending in endings:
        if not mentions(ending):
            return ending, "does not name a player when it announces the result."
        for name, wins in _claims(ending.text, names):
            if wins != (name == ending.winner):
                said = f"{name.title()} {'won' if wins else 'lost'}"
                return ending, f"says that {said}, but {ending.winner.title()} is the winner."
        for other in endings:
            alike = other.wording == ending.wording and mentions(other) == mentions(ending)
            if alike and other.winner != ending.winner:
                return ending, "announces the same result whoever wins."
    return None


def _claims(text: str, names: list[str]) -> list[tuple[str, bool]]:
    """Who is plainly said to have won (True) or lost (False)."""
    name = rf"\b({'|'.join(map(re.escape, names))})\b"
    patterns = {
        wins: (
            rf"(?<!: ){name}{FILLER}(?:{verb})\b(?!\s*[:=])",
            rf"{name} (?:is|was) (?:the|our) {title}\b",
            rf"\b{title}\s*(?:is|was|:|=)[\s:]*{name}",
            rf"\b{greeting}[\s,]*{name}\s*$",
        )
        for wins, verb, title, greeting in (
            (True, r"wins?|won|beats?|defeats?", "winner", r"congrat\w*"),
            (False, "loses?|lost", "loser", "sorry"),
        )
    }
    claims = []
    # A pause before the name does not end the sentence: "And the winner is... Alice".
    for sentence in re.split(r"[.!?;\n]", re.sub(r"(\bis|\bwas|:)[\s.!\u2026]+", r"\1 ", text)):
        if HEDGE.search(sentence):
            continue
        named = set(re.findall(name, sentence))
        won, lost = (bool(re.search(rf"\b({words})\b", sentence)) for words in (WIN, LOSS))
        if len(named) == 1 and won != lost and (won or "congrat" not in sentence):
            claims.append((named.pop(), won))
            continue
        for wins, forms in patterns.items():
            claims += [(found, wins) for form in forms for found in re.findall(form, sentence)]
    return claims
