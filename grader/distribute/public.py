"""Cuts a key down to what students may hold: no hidden check and none of the reference's code."""

import ast
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from grader.engine.demands.judge import CustomJudge
from grader.engine.errors import GraderError
from grader.engine.model.key import Check, Function, Key
from grader.engine.model.plain import to_plain
from grader.engine.selfcheck import PublicChecks
from grader.engine.text.wording import amount

KIT_SEED = 0  # a grading seed is at least 1


def public_checks(key: Key) -> PublicChecks:
    """Return the key's public part. `key` must have been compiled under KIT_SEED."""
    exercises = [replace(e, functions=tuple(map(_public, e.functions))) for e in key.exercises]
    exercises = [e for e in exercises if any(function.checks for function in e.functions)]
    has_tests = any(f.tests for exercise in key.exercises for f in exercise.functions)
    if not exercises and not has_tests:  # those can only be hidden, and still need a handout
        raise GraderError("every check is hidden, so a kit would have nothing to run")
    packages = tuple(package for package in key.packages if not package.hidden)
    public = replace(key, exercises=tuple(exercises), packages=packages, digest="")
    return PublicChecks(public, _notice(key))


def _public(function: Function) -> Function:
    """Drop the hidden checks. The others share their points, in proportion to their own."""
    checks = [check for check in function.checks if not check.hidden]
    total = sum(Fraction(check.points) for check in function.checks)
    weights = [Fraction(check.points) for check in checks]
    weights = weights if any(weights) else [Fraction(1)] * len(checks)
    shared = tuple(
        replace(_without_other_judges(check), points=str(total * weight / sum(weights)))
        for check, weight in zip(checks, weights, strict=True)
    )
    return replace(function, checks=shared, source="", contains=())


def _notice(key: Key) -> str:
    functions = [function for exercise in key.exercises for function in exercise.functions]
    hidden = sum(check.hidden for function in functions for check in function.checks)
    if not hidden:
        return ""
    notice = f"Grading adds {amount(hidden, 'hidden check')}, so your grade can differ."
    if unchecked := [f.label for f in functions if all(check.hidden for check in f.checks)]:
        notice += f" Not checked here, and not in this total: {', '.join(unchecked)}."
    return notice


def _without_other_judges(check: Check) -> Check:
    if not (judge := CustomJudge.of(check)):
        return check
    pruned = replace(judge, source=_pruned(judge.source, [judge.name]))
    return replace(check, demands=check.demands | {judge.key: to_plain(pruned)})


def _pruned(source: str, wanted: Collection[str]) -> str:
    """Return a judges' file without what only other judges need, as those may be hidden."""
    tree = ast.parse(source)
    while unused := [s for s in tree.body if _is_unused(s, tree, wanted)]:
        tree.body = [statement for statement in tree.body if statement not in unused]
    return ast.unparse(tree)


def _is_unused(statement: ast.stmt, tree: ast.Module, wanted: Collection[str]) -> bool:
    match statement:
        case (
            ast.FunctionDef(name=name, decorator_list=[])
            | ast.ClassDef(name=name, decorator_list=[])
            | ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name))
        ):
            others = (n for other in tree.body if other is not statement for n in ast.walk(other))
            return name not in wanted and all(getattr(n, "id", None) != name for n in others)
    return False
