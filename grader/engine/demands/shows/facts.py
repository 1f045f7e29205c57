"""Output, judged by whether the facts can be read in it at the right moment."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

from grader.engine.demands.shows.contradictions import (
    Complaint,
    Moment,
    another_answer,
    lone_answer,
    one_too_many,
    swapped,
)
from grader.engine.demands.shows.templates import Fact, FactLine, Layout
from grader.engine.model.observations import Observation
from grader.engine.model.problem import Problem
from grader.engine.model.record import record
from grader.engine.text.tokens import (
    Token,
    drawing_marks,
    drawn_numbers,
    joined_digits,
    lines_of,
    set_apart,
    tokens,
)


@record
class Dialogue:
    """The answers of one case, and the facts that are due between them."""

    answers: tuple[str, ...]
    lines: tuple[FactLine, ...]


@record
class _Line:
    text: str
    tokens: tuple[Token, ...]


def stages(seen: Observation) -> list[list[str]]:
    """The lines shown before the first answer, after it, after the second, and so on."""
    texts = [""]
    for event in seen.events:
        if event.kind == "answer":
            texts.append("")
        elif event.kind in ("print", "prompt"):
            texts[-1] += event.text
    return [lines_of(text) for text in texts]


class FactReader:
    """Judges a check's cases together, since what they have in common is no evidence."""

    def __init__(
        self, shows: Layout, cases: Sequence[Dialogue], seen: Sequence[Observation]
    ) -> None:
        self._shows = shows
        self._cases = cases
        self._stages = [stages(observation) for observation in seen]
        by_case = [_moments(case, shown) for case, shown in zip(cases, self._stages, strict=False)]
        moments = self._moments = [moment for each in by_case for moment in each]
        # A line that is printed whatever happens can show only what is true whatever happens.
        self._fixed_lines = _common([set(lines) for _, lines in moments])
        facts = [{_value(f): f for line in wanted for f in line.facts} for wanted, _ in moments]
        fixed = _common([set(by_value) for by_value in facts])
        self._fixed_facts = [f for first in facts[:1] for v, f in first.items() if v in fixed]
        self._answers = list(map(lone_answer, by_case))
        self._examples = {answer[0]: answer for answer in self._answers[::-1] if answer}.values()
        self._tokens: Callable[[str], tuple[Token, ...]] = tokens

    def problem(self, index: int, who: str, waived: Collection[str] = ()) -> Problem | None:
        found = self._problem(index, who, waived)
        if found and self._tokens is tokens:
            self._tokens = _closer_reading(self._moments)  # only now, as few programs need it
            return self._problem(index, who, waived)
        return found

    def names_shown(self) -> frozenset[str]:
        """The facts that some case showed the first time it had to."""
        names = set()
        for index, case in enumerate(self._cases[: len(self._stages)]):
            firsts = {f.name: (line, f) for line in case.lines[::-1] for f in line.facts}
            for line, fact in firsts.values():
                if any(_find(fact, s.tokens) is not None for s in self._read(index, line.stage)):
                    names.add(fact.name)
        return frozenset(names)

    def _problem(self, index: int, who: str, waived: Collection[str]) -> Problem | None:
        case = self._cases[index]
        by_stage: dict[int, list[FactLine]] = {}
        for line in case.lines:
            facts = tuple(fact for fact in line.facts if fact.name not in waived)
            by_stage.setdefault(line.stage, []).append(FactLine(line.stage, facts, line.label))
        for stage, wanted in by_stage.items():
            shown = self._read(index, stage)
            if found := self._complaint(wanted, shown):
                return Problem(found[0], f"{who} {found[1]}{_when(case, stage)}.")
        answer = self._answers[index]
        found = answer and another_answer(answer, self._examples)
        return found and Problem(found[0], f"{who} {found[1]}.")

    def _complaint(self, wanted: list[FactLine], shown: list[_Line]) -> Complaint | None:
        shows, moment = self._shows, (wanted, [line.text for line in shown])
        held: dict[int, int] = {}
        return (
            (_each_on_a_line(wanted, shown, held) if shows.line_each else _anywhere(wanted, shown))
            or (_in_order(wanted, shown) if shows.in_order else None)
            or swapped(shows.templates, moment)
            or (one_too_many(moment, held) if shows.no_more else None)
        )

    def _read(self, index: int, stage: int) -> list[_Line]:
        shown = self._stages[index]
        lines = []
        for text in shown[stage] if stage < len(shown) else ():
            found = self._tokens(text)
            if text in self._fixed_lines:
                found = tuple(filter(self._is_always_true, found))
            lines.append(_Line(text, found))
        return lines

    def _is_always_true(self, token: Token) -> bool:
        return any(
            _find(f, [token]) is not None or _value(f) == token.value for f in self._fixed_facts
        )


def _moments(case: Dialogue, shown: list[list[str]]) -> list[Moment]:
    moments = (
        ([line for line in case.lines if line.stage == stage], lines)
        for stage, lines in enumerate(shown)
    )
    return [(wanted, lines) for wanted, lines in moments if wanted]


def _closer_reading(moments: list[Moment]) -> Callable[[str], tuple[Token, ...]]:
    """For numbers that are drawn, and for facts that are run together with their neighbours."""
    marks = drawing_marks({text for _, shown in moments for text in shown})
    lines = [line.facts for wanted, _ in moments for line in wanted]
    values = {fact.value for facts in lines for fact in facts}
    all_digits = values <= set("0123456789")
    lengths = sorted({len(facts) for facts in lines} - {1}) if all_digits else []
    names = sorted(filter(str.isalpha, values))

    def read(text: str) -> tuple[Token, ...]:
        digits = (token for length in lengths for token in joined_digits(text, length))
        return (*tokens(set_apart(text, names)), *drawn_numbers(text, marks), *digits)

    return read


def _common(sets: list[set[Any]]) -> Collection[object]:
    return set.intersection(*sets) if sets else ()


def _value(fact: Fact) -> float | str:
    return tokens(fact.value)[0].value


def _find(fact: Fact, among: Sequence[Token], start: int = 0) -> int | None:
    value, decimals = tokens(fact.value)[0]
    for position in range(start, len(among)):
        token = among[position]
        if fact.decimals is not None:
            fits = token == (value, fact.decimals)
        elif decimals and not isinstance(token.value, str) and not isinstance(value, str):
            # More places than the reference shows are as right, and so is a rounding error.
            close = token.decimals > decimals and abs(token.value - value) <= 0.5 / 10**decimals
            fits = close or (token.decimals > 0 and math.isclose(token.value, value))
            fits = fits or token.value == value
        else:
            fits = token.value == value
        if fits:
            return position
    return None


def _anywhere(wanted: list[FactLine], shown: list[_Line]) -> Complaint | None:
    """A token serves one line of facts. Equal facts on that line may share it: "double 3s"."""
    labels = {line.label for line in wanted if line.label}
    unused = [list(line.tokens) for line in shown]
    # The fussiest choose first: lines with a label, and facts with fixed decimals.
    for line in sorted(wanted, key=lambda line: not line.label):
        pools = [
            pool
            for pool, candidate in zip(unused, shown, strict=True)
            if not _about_another(candidate.text, line.label, labels)
        ]
        distinct: dict[float | str, Fact] = {}
        for fact in sorted(line.facts, key=lambda fact: fact.decimals is None):
            distinct.setdefault(_value(fact), fact)
        for fact in distinct.values():
            for pool in pools:
                if (position := _find(fact, pool)) is not None:
                    del pool[position]
                    break
            else:
                whose = f" for {line.label}" if line.label else ""
                return _cause(fact), f"does not show {_describe(fact, whose)}"
    return None


def _about_another(text: str, label: str, labels: set[str]) -> bool:
    if not label:
        return False
    words = set("".join(letter if letter.isalpha() else " " for letter in text).split())
    return label not in words and bool(words & labels)


def _each_on_a_line(
    wanted: list[FactLine], shown: list[_Line], holder: dict[int, int]
) -> Complaint | None:
    """Fills in `holder`: which line of facts each shown line has been given to."""

    def place(index: int, tried: set[int]) -> bool:
        for number, line in enumerate(shown):
            if number not in tried and _holds_all(wanted[index].facts, list(line.tokens)):
                tried.add(number)
                if number not in holder or place(holder[number], tried):
                    holder[number] = index
                    return True
        return False

    for index, line in enumerate(wanted):
        if line.facts and not place(index, set()):
            facts = " and ".join(map(_describe, line.facts))
            return _cause(line.facts[-1]), f"shows no line of its own with {facts}"
    return None


def _holds_all(facts: Sequence[Fact], pool: list[Token]) -> bool:
    for fact in facts:
        if (position := _find(fact, pool)) is None:
            return False
        del pool[position]
    return True


def _in_order(wanted: list[FactLine], shown: list[_Line]) -> Complaint | None:
    everything = [token for line in shown for token in line.tokens]
    reached: dict[str, tuple[int, Fact]] = {}
    for fact in (fact for line in wanted for fact in line.facts):
        start, earlier = reached.get(fact.name, (0, fact))
        if (position := _find(fact, everything, start)) is None:
            return _cause(fact), f"must show {_describe(earlier)} first, and then {fact.value}"
        reached[fact.name] = (position + 1, fact)
    return None


def _cause(fact: Fact) -> str:
    return f"does not show {fact.name}"


def _describe(fact: Fact, whose: str = "") -> str:
    if fact.decimals is None:
        return f"{fact.name}{whose} ({fact.value})"
    places = f"{fact.decimals} decimal place{'' if fact.decimals == 1 else 's'}"
    return f"{fact.name}{whose} ({fact.value}, to {places})"


def _when(case: Dialogue, stage: int) -> str:
    if not case.answers:
        return ""
    if stage == 0:
        return " before the first answer is typed"
    return f" after answer {stage} ({case.answers[(stage - 1) % len(case.answers)]!r})"
