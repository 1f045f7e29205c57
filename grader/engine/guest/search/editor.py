"""Proposes edits. This guest runs no student code and sees no case, so its words can be shown."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from grader.engine.guest.parsing import UNREADABLE
from grader.engine.guest.search.code import Code, Edit
from grader.engine.guest.search.pieces import find_pieces, outer_names
from grader.engine.guest.search.rules import (
    additions,
    calls,
    classics,
    containers,
    operands,
    operators,
    structure,
    syntax,
)
from grader.engine.guest.search.variables import Variables

Message = dict[str, Any]
RULES = (
    *classics.RULES,  # first: of two edits with one result, the first gives its kind
    *operators.RULES,
    *structure.RULES,
    *calls.RULES,
    *containers.RULES,
    *additions.RULES,
    *operands.RULES,
)
MOST_EDITS = 3000


def serve(first: Message, receive: Callable[[], Message | None], send: Callable[..., None]) -> None:
    """Say which pieces of the file may change. Then answer each piece's text with its edits."""
    send(find_pieces(first["text"], first["name"], first["others"]))
    outer = outer_names(first["text"])
    while message := receive():
        text = message["text"]
        try:
            compile(text, "", "exec", dont_inherit=True)
        except UNREADABLE:
            send({"compiles": False, "edits": _listed(list(syntax.edits(text)), text)})
            continue
        code = Code(text)
        variables = Variables(code, message["types"], outer)
        edits = [
            edit for rule in RULES for node in code.nodes for edit in rule(node, code, variables)
        ]
        send({"compiles": True, "edits": _listed([*edits, *_together(edits)], text)})


def _together(edits: list[Edit]) -> Iterator[Edit]:
    """Yield each family as one edit: who makes a mistake once often makes it in every branch."""
    families: dict[tuple[str, str], list[Edit]] = {}
    for edit in edits:
        if edit.family:
            families.setdefault((edit.kind, edit.family), []).append(edit)
    for members in families.values():
        splices = sorted(splice for edit in members for splice in edit.splices)
        if len(members) > 1 and all(a[1] <= b[0] for a, b in pairwise(splices)):
            lines = sorted({line for edit in members for line in edit.lines})
            yield members[0]._replace(lines=tuple(lines), splices=tuple(splices))


def _listed(edits: list[Edit], text: str) -> list[Message]:
    results: dict[str, Edit] = {}
    for edit in edits[:MOST_EDITS]:
        results.setdefault(edit.applied(text), edit)
    results.pop(text, None)
    return [
        {
            "kind": edit.kind,
            "lines": edit.lines,
            "about": edit.about,
            "writes": " ".join(new.strip() for _, _, new in edit.splices),
            "text": result,
        }
        for result, edit in results.items()
    ]
