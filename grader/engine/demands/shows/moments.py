"""The moments of a check at which facts are due, each with what the program showed then."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from grader.engine.demands.shows.precision import Precision
from grader.engine.demands.shows.reading import Line, LineReader
from grader.engine.demands.shows.stages import excerpt, stage_texts
from grader.engine.demands.shows.templates import Fact, FactLine
from grader.engine.demands.shows.text_facts import text_token
from grader.engine.model.key import Case
from grader.engine.model.observations import Observation
from grader.engine.model.record import record
from grader.engine.text.tokens import Token, lines_of, tokens

# Of a flood of output only an excerpt is read. These are in characters.
READ_IN_A_CHECK = 200_000
READ_IN_A_MOMENT = 2_000  # however many moments share the above
READ_FOR_A_FACT = 100  # on top of that
QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


@record
class Dialogue:
    """A case, the facts that are due in it, and the program's run of it."""

    case: Case
    due: tuple[FactLine, ...]
    seen: Observation


class Sighting(NamedTuple):
    """A token among a moment's lines."""

    line: int
    token: int


class Moment:
    """The time between two answers of one case: the facts due in it, and the lines shown."""

    def __init__(
        self, case: Case, due: Sequence[FactLine], lines: Sequence[Line], precision: Precision
    ) -> None:
        self.case, self.due, self.lines = case, due, lines
        self._precision = precision
        self._found: dict[Fact, list[Sighting]] = {}
        self._sightings: dict[Token, list[Sighting]] = {}
        for number, line in enumerate(lines):
            for place, token in enumerate(line.tokens):
                self._sightings.setdefault(token, []).append(Sighting(number, place))

    @property
    def facts(self) -> Iterator[Fact]:
        """All the facts that are due."""
        return (fact for line in self.due for fact in line.facts)

    @cached_property
    def truths(self) -> frozenset[float | str]:
        """The values shown that will do for some fact."""
        return frozenset(self.token(at).value for f in set(self.facts) for at in self.find(f))

    def find(self, fact: Fact) -> list[Sighting]:
        """Return each token that will do for the fact, in the order in which they were shown."""
        if fact not in self._found:
            fitting = (self._sightings.get(token, ()) for token in self._fitting(fact))
            self._found[fact] = sorted(chain.from_iterable(fitting))
        return self._found[fact]

    def token(self, at: Sighting) -> Token:
        """Return the token that was sighted."""
        return self.lines[at.line].tokens[at.token]

    def when(self) -> str:
        """Say when this is, as words to end a message with."""
        return when(self.case, self.due[0].stage)

    def _fitting(self, fact: Fact) -> list[Token]:
        figure = token_of(fact)
        if isinstance(figure.value, str):
            return [figure]
        margin = self._precision.widest_margin(fact, figure)
        start = bisect_left(self._numbers, Token(figure.value - margin, 0))
        end = bisect_right(self._numbers, Token(figure.value + margin, sys.maxsize))
        return [t for t in self._numbers[start:end] if self._precision.accepts(fact, figure, t)]

    @cached_property
    def _numbers(self) -> list[Token]:
        return sorted(token for token in self._sightings if not isinstance(token.value, str))


def when(case: Case, stage: int) -> str:
    """Say when a stage of the case is, as words to end a message with."""
    if not case.answers:
        return ""
    if stage == 0:
        return " before the first answer is typed"
    return f" after answer {stage} ({case.answers[(stage - 1) % len(case.answers)]!r})"


def token_of(fact: Fact) -> Token:
    """Return the fact as a token."""
    return text_token(fact.value) if fact.is_text else next(tokens(fact.value))


def read_moments(dialogues: Sequence[Dialogue], precision: Precision) -> list[list[Moment]]:
    """Read what was shown at each moment of each dialogue."""
    due = [line for dialogue in dialogues for line in dialogue.due]
    sought = dict.fromkeys(fact.value for line in due for fact in line.facts)
    by_stage = [_by_stage(dialogue.due) for dialogue in dialogues]
    share = max(READ_IN_A_CHECK // max(1, sum(map(len, by_stage))), READ_IN_A_MOMENT)
    unread = []
    for index, dialogue in enumerate(dialogues):
        texts = stage_texts(dialogue.seen)
        for stage, lines in by_stage[index].items():
            own = dict.fromkeys(fact.value for line in lines for fact in line.facts)
            most = share + sum(READ_FOR_A_FACT + len(f.value) for x in lines for f in x.facts)
            text = texts[stage] if stage < len(texts) else ""
            others = (value for value in sought if value not in own)  # to compare moments by
            unread.append((index, lines, lines_of(excerpt(text, most, chain(own, others)))))
    given = (word for dialogue in dialogues for word in words_given(dialogue.case))
    reader = LineReader(due, given, {text for _, _, shown in unread for text in shown})
    moments: list[list[Moment]] = [[] for _ in dialogues]
    for index, lines, shown in unread:
        read = reader.read(shown, (fact for line in lines for fact in line.facts))
        moments[index].append(Moment(dialogues[index].case, lines, read, precision))
    return moments


def words_given(case: Case) -> list[str]:
    """Return the words that the case types or passes to the program, in lower case."""
    texts = (*case.answers, *QUOTED.findall(f"{case.setup}\n{case.call}"))
    return re.findall(r"[^\W\d_]+", " ".join(texts).casefold())


def _by_stage(due: Sequence[FactLine]) -> dict[int, list[FactLine]]:
    by_stage: dict[int, list[FactLine]] = {}
    for line in due:
        by_stage.setdefault(line.stage, []).append(line)
    return by_stage
