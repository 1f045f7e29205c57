"""The English for winning and losing. The text is in lower case, and doubt means no claim.

These lists are only a veto on a message that plainly says the opposite. Do not add to them: each
new phrase is a new way to fail a right program.
"""

import re
from collections.abc import Iterator, Sequence

from grader.engine.model.record import record

WINNER = r"winn?er|champion|champ|the victor|(?:1st|first) place"
WIN = rf"wins?|won|victory|victorious|{WINNER}"
LOSS = r"loses?|looses?|lost|loser|loss"
# A verb counts only when the player is its subject: "the computer wins" is no good news.
NEWS = r"(?:^\W*|\b(?:result|outcome)\W+|\b(?:you|player)\b.*\b)(?:{})\b(?![ :]+\d)|\b(?:{})\b"
GOOD_NEWS = re.compile(
    NEWS.format(f"{WIN}|made it|did it|reach(?:ed)? \\d+", r"congrat\w*|well done|hooray|success")
)
BAD_NEWS = re.compile(
    NEWS.format(f"{LOSS}|failed", "defeat|sorry|better luck|too bad|out of turns|failure")
)
NEGATION = re.compile(r"n't|\b(not|no|never|cannot|almost|nearly)\b")
HEDGE = re.compile(
    r"n't|\b(not|no|never|cannot|almost|nearly|to|if|who\w*|other|opponent|next|again|but"
    r"|hand\w*|gives?|gave|against|did|cant|didnt|doesnt)\b"
)
# These say who won (True) or lost (False) even in a sentence that is hedged.
RESULTS = (
    (r"{name} (?:has )?(?:loses|lost)(?: the game)? (?:to|against) {name}", False),
    (r"{name}(?: is| was| has been| got) (?:beaten|defeated)", False),
    (r"(?:victory|win|crown|trophy|title) (?:goes |belongs )?to {name}", True),
    (r"{name},? (?:you )?(?:didn't|did not|doesn't|does not) win\W*$", False),
)
DOUBT = re.compile(r"\b(if|unless|when\w*|would|could|almost|nearly|never|no)\b")
FILLER = r"[\s,:*-]*(?:(?:is|was|has|have|are|the|our|you|a)\s+)*"
BREAK = r"[.!,*-]|[^\x00-\x7f]"
PLAINLY = rf"(?:^|[?:=>]|{BREAK})\s*you(?:'ve| have)? {{}}(?: the game)?\s*(?:$|{BREAK})"


@record
class Claim:
    """That a player won or lost. One that is not `firm` only has the name near such a word."""

    name: str
    wins: bool
    firm: bool


def tells_player(text: str, *, won: bool) -> bool:
    """Say whether the text has "you win", or else "you lose", with nothing to qualify that."""
    verb = "(?:win|won)" if won else "(?:lose|lost)"
    return bool(re.search(PLAINLY.format(verb), text, re.MULTILINE))


def tone(text: str) -> int:
    """Return 1 if the clauses bring only good news, -1 if only bad, and otherwise 0."""
    tones = set()
    for clause in re.split(r"[.!?;,\n]", text):
        news = bool(GOOD_NEWS.search(clause)) - bool(BAD_NEWS.search(clause))
        tones.add(-news if NEGATION.search(clause) else news)
    return sum(tones)


def tallies(line: str) -> list[str]:
    """Return the figures in "Games won: 1", which tell the result as a word would."""
    return re.findall(rf"\b(?:{WIN}|{LOSS})\w*\W+([01])\b", line)


def claims(text: str, names: Sequence[str]) -> list[Claim]:
    """Return what the text says about who won and who lost."""
    name = rf"\b({'|'.join(map(re.escape, names))})\b"
    made = []
    bare = ["", *(" ".join(re.findall(r"\w+", line)) for line in text.split("\n"))]
    for above, heading, below in zip(bare, bare[1:], bare[2:], strict=False):
        if re.fullmatch(WINNER, heading) and below in names and above not in names:
            made.append(Claim(below, wins=True, firm=True))
    # A pause before the name does not end the sentence: "And the winner is... Alice".
    text = re.sub(r"(\bis|\bwas|\bvs|:)[\s.!\u2026]+", r"\1 ", text)
    return made + [c for part in re.split(r"[.!?;\n]", text) for c in _claims_in(part, name)]


def _claims_in(sentence: str, name: str) -> Iterator[Claim]:
    if not DOUBT.search(sentence):
        for form, wins in RESULTS:
            if stated := re.search(form.format(name=name), sentence):
                yield Claim(stated[1], wins, firm=True)
    if HEDGE.search(sentence):
        return
    for wins, verb, title, greeting in (
        (True, r"wins?|won|beats?|defeats?", f"(?:{WINNER})", r"congrat\w*"),
        (False, "loses?|lost", "loser", "sorry"),
    ):
        for form in (
            rf"(?<!: ){name}{FILLER}(?:{verb})\b(?!\s*[:=])",
            rf"{name} (?:is|was) (?:the|our) {title}\b",
            rf"\b{title}\s*(?:is|was|:|=)[\s:]*{name}",
            rf"\b{greeting}[\s,]*{name}\s*$",
        ):
            for stated in re.finditer(form, sentence):
                complete = re.match(r"(?: the game)?(?:,|\W*$)", sentence[stated.end() :])
                yield Claim(stated[1], wins, firm=bool(complete))
    named = set(re.findall(name, sentence))
    won, lost = (bool(re.search(rf"\b({words})\b", sentence)) for words in (WIN, LOSS))
    if len(named) == 1 and won != lost and (won or "congrat" not in sentence):
        yield Claim(named.pop(), won, firm=False)
