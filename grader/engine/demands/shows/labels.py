"""The reference's own words bind their figures: "Odd: 3, even: 1" is not "1 odd and 3 even".

Sentences are not understood. Two facts are taken to be swapped only where each stands under the
other's label in just the same way, and no such reading gives both their own.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from grader.engine.demands.announces.phrases import NEGATION
from grader.engine.demands.shows.layout import Complaint
from grader.engine.demands.shows.moments import Moment, token_of
from grader.engine.demands.shows.templates import Fact, split_template
from grader.engine.model.values import show
from grader.engine.text.tokens import Piece, numbers_in, pieces

LONGEST_LINE = 300
CLAUSE_BREAK = re.compile(r"[,;|(]|[.!?]\s|\s\s|\t|\b(?:and|with|but)\b")
GIVES_VALUE = re.compile(r"(?:[:=]|\b(?:is|are|was|were))\W*$")
_GRAMMAR = """a an the this that there here it its they them their i you your we our my is are was
    were be been has have had do does did will would get got of for to from in into on at by as so
    now then and with but"""
GRAMMAR = frozenset(word.removesuffix("s") for word in _GRAMMAR.split())  # these label nothing

DIRECTIONS = ("to", "into", "from", "in", "without", "before", "after")  # these qualify a label
ALONE = "alone in a line"  # the link between a label and a value, whatever words join them


class Binding(NamedTuple):
    """A label and a value that stand together in a line."""

    label_of: Fact
    value: float | str
    link: str  # how they are joined, such as "label is value"


class _Item(NamedTuple):
    label_of: Fact | None
    values: tuple[float | str, ...]
    before: str  # the words since the item before, with | for a break between clauses


def swapped_labels(templates: Sequence[str], moment: Moment) -> Complaint | None:
    """Complain of two facts that stand under each other's labels."""
    by_name: dict[str, set[Fact]] = {}
    for fact in moment.facts:
        by_name.setdefault(fact.name, set()).add(fact)
    single = {name: facts.pop() for name, facts in by_name.items() if len(facts) == 1}
    labels = {
        w: single[name] for w, name in label_words(tuple(templates)).items() if name in single
    }
    facts = list(dict.fromkeys(labels.values()))
    if len(facts) < 2:
        return None
    values = {fact: {moment.token(at).value for at in moment.find(fact)} for fact in facts}
    texts = [line.text for line in moment.lines if len(line.text) <= LONGEST_LINE]
    found = dict(_bindings(texts, labels, moment.truths))
    # A line that echoes the input may well name what is to be made of it.
    given = numbers_in(" ".join((moment.case.call, *moment.case.answers)))

    def links(label_of: Fact, shown: Fact) -> dict[str, str]:
        bound = (b for b in found if b.label_of == label_of and b.value in values[shown])
        return {binding.link: found[binding] for binding in bound}

    for one, other in combinations(facts, 2):
        if values[one] & values[other] or links(one, one).keys() & links(other, other).keys():
            continue
        wrong = links(one, other).keys() & links(other, one).keys()
        if token_of(one).value in given or token_of(other).value in given:
            wrong.discard(ALONE)
        if wrong:
            texts = [links(one, other)[min(wrong)], links(other, one)[min(wrong)]]
            # "score 69 turns left 6" can be read either way, so it convicts no other line.
            own = {*links(one, one).values(), *links(other, other).values()}
            if texts[0] == texts[1] or own.isdisjoint(texts):
                return mixed_up(list(dict.fromkeys(texts)), (one, other))
    return None


def mixed_up(texts: Sequence[str], facts: Sequence[Fact]) -> Complaint:
    """Make the complaint that these lines have the facts in each other's places."""
    right = " and ".join(f"{fact.name} is {fact.value}" for fact in facts)
    return Complaint("mixes up its numbers", f"shows {' and '.join(map(show, texts))}, but {right}")


@cache
def label_words(templates: tuple[str, ...]) -> dict[str, str]:
    """Return the words that the templates use for one fact alone, each with that fact's name."""
    pairs = {pair: None for template in templates for pair in _labels(template)}
    owners = Counter(word for word, _ in pairs)
    names = {name for template in templates for name, _ in split_template(template)[1]}
    return {
        word: name
        for word, name in pairs
        if owners[word] == 1 and word not in GRAMMAR
        if word in _words(name) or not any(word in _words(other) for other in names)
    }


def _labels(template: str) -> Iterator[tuple[str, str]]:
    """Yield each word of the template that plainly belongs to one hole, with the hole's name."""
    texts, holes = split_template(template)
    names = iter(name for name, _ in holes)
    for clause in CLAUSE_BREAK.split("\0".join(texts)):
        parts = clause.split("\0")
        if len(parts) == 2:
            owned = [" ".join(parts)]
        elif all(map(GIVES_VALUE.search, parts[:-1])) and not _words(parts[-1]):
            owned = parts[:-1]
        elif all(map(_words, parts[1:])) and GRAMMAR.issuperset(_words(parts[0])):
            owned = parts[1:]
        else:
            owned = [""] * (len(parts) - 1)
        for text, name in zip(owned, names, strict=False):
            yield from ((word, name) for word in _words(text))


def _words(text: str) -> list[str]:
    return [piece.word.removesuffix("s") for piece in pieces(text) if piece.word]


def _bindings(
    texts: Sequence[str], labels: Mapping[str, Fact], truths: Collection[float | str]
) -> Iterator[tuple[Binding, str]]:
    """Yield each way to read the lines as giving a label a value, with the line."""
    rows = [_items(text, labels, truths) for text in texts]
    for text, items, below in zip(texts, rows, [*rows[1:], []], strict=False):
        if NEGATION.search(text.casefold()):
            continue
        yield from ((binding, text) for binding in _side_by_side(items))
        is_heading = len(items) > 1 or text.endswith(":")
        if is_heading and len(items) == len(below) and all(item.values for item in below):
            for heading, figure in zip(items, below, strict=True):
                for value in figure.values:
                    if heading.label_of:
                        yield Binding(heading.label_of, value, "above"), text


def _side_by_side(items: Sequence[_Item]) -> Iterator[Binding]:
    """Yield each label with each value next to it. Both labels of "total with tip: 46" are."""
    for place, item in enumerate(items):
        if not item.label_of:
            continue
        lead = next((word for word in item.before.split()[-1:] if word in DIRECTIONS), "")
        neighbours = []
        if place and items[place - 1].values:
            neighbours.append((items[place - 1], f"value {item.before} label"))
        for later in items[place + 1 :]:
            if later.values:
                neighbours.append((later, f"{lead} label {later.before} value"))
            if later.values or "|" in later.before:
                break
        for neighbour, link in neighbours:
            links = [] if "|" in link else [link]
            links += [ALONE] if len(items) == 2 and not lead else []
            yield from (Binding(item.label_of, v, way) for v in neighbour.values for way in links)


def _items(text: str, labels: Mapping[str, Fact], truths: Collection[float | str]) -> list[_Item]:
    """Return the line's labels and values. Several words of one label count as one."""
    items: list[_Item] = []
    between: list[str] = []
    for piece in pieces(text):
        between += ["|"] * bool(re.search(r"[,;|]|[.!?]\s", piece.gap))
        label_of = labels.get(piece.word.removesuffix("s"))
        if not label_of and not _is_value(piece, truths):
            between.append(piece.word.removesuffix("s"))
            continue
        if not (label_of and items and items[-1].label_of == label_of):
            values = () if label_of else tuple(token.value for token in piece.tokens)
            items.append(_Item(label_of, values, " ".join(between)))
        between = []
    return items


def _is_value(piece: Piece, truths: Collection[float | str]) -> bool:
    return not piece.word or piece.word in truths
