"""Names in the instructor's own Python, checked before any grade can depend on them."""

import ast
import builtins
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.engine.intake.decoding import decode_source
from grader.engine.judge import rules
from grader.engine.model.key import Case, Check
from grader.spec.problems import suggestion


def require_known_names(check: Check, cases: Collection[Case]) -> None:
    """Running an expression is not enough: `and` and `or` can hide a typo until a student's run."""
    expressions = [("always", code) for code in check.always.values()]
    expressions += (
        [("measure", code) for code in check.sample.measures.values()] if check.sample else []
    )
    for key, code in expressions:
        for case in cases:
            _require_bound(key, code, [*rules.NAMES, *case.variables])
    probe = check.chance and check.chance.probe
    if probe and probe.outcome != "shown":
        _require_bound("outcome", probe.outcome, [*rules.NAMES, *probe.case.variables])


def _require_bound(key: str, code: str, known: list[str]) -> None:
    nodes = list(ast.walk(ast.parse(code, mode="eval")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in names:
        if node.id not in (*known, *bound) and not hasattr(builtins, node.id):
            near = suggestion(node.id, [*known, *dir(builtins)], f"use {', '.join(known)}")
            raise ValueError(f"`{key}` uses `{node.id}`, which has no value here{near}")


def judge_source_text(judge: str, folder: Path) -> str:
    """The text of the file that `judge` names, once it is known to be usable anywhere."""
    file, _, name = judge.partition(":")
    if not (folder / file).is_file():
        raise ValueError(f"{file} is not beside this spec; put it there")
    text = decode_source((folder / file).read_bytes())
    try:
        foreign = sorted(set(_imports(ast.parse(text, file))) - sys.stdlib_module_names)
        defined = {} if foreign else rules.judge_module(file, text)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{file} fails with {type(error).__name__}: {error}") from None
    if foreign:
        raise ValueError(
            f"{file} imports {foreign[0]}, but a judge also runs where only the standard library"
            " is installed; move what needs it to another file"
        )
    if not callable(defined.get(name)):
        raise ValueError(f"{file} has no function {name}{suggestion(name, defined, 'write it')}")
    return text


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or ".").partition(".")[0]
