"""The names that an assignment's checks look for in a student's code."""

import re
from collections.abc import Iterator

from grader.engine.model.key import Function, Key

METHOD_CALL = re.compile(r"\.([A-Za-z]\w*)\(")


def names_wanted(key: Key, file: str) -> list[dict[str, str]]:
    """Return the functions, classes, helpers and methods that may be looked for in the file."""
    wanted: dict[tuple[str, bool], tuple[str, str]] = {}
    for function in (f for e in key.exercises if file in e.files for f in e.functions):
        wanted[function.name, False] = function.kind, function.signature
        for check in function.checks:
            for helper in check.demands.get("calls", {}).get("rules", ()):
                wanted.setdefault((helper, False), ("function", ""))
        if function.kind == "class":
            for method in METHOD_CALL.findall("\n".join(_code_of(function))):
                wanted[method, True] = "method", ""
    return [
        {"name": name, "kind": kind, "signature": signature}
        for (name, _), (kind, signature) in wanted.items()
    ]


def names_used(key: Key) -> set[str]:
    """Return every name that the assignment's checks use."""
    return {name for e in key.exercises for f in e.functions for name in names_used_by(f)}


def names_used_by(function: Function) -> set[str]:
    """Return the function's name, and every word in the code of its cases."""
    return {function.name, *re.findall(r"\w+", "\n".join(_code_of(function)))}


def _code_of(function: Function) -> Iterator[str]:
    for check in function.checks:
        for case in check.cases:
            yield from (case.options.get("setup", ""), case.setup, case.call)
