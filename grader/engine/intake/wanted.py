"""The names that an assignment's checks look for in a student's code."""

import re
from collections.abc import Iterator

from grader.engine.model.key import Function, Key

METHOD_CALL = re.compile(r"\.([A-Za-z]\w*)\(")


def names_wanted(key: Key, file: str) -> list[dict[str, str]]:
    """Return the functions, classes, helpers and methods that may be looked for in the file."""
    functions = [f for e in key.exercises if file in e.files for f in e.functions]
    # Two exercises may ask for one name, each with a signature of its own.
    wanted: set[tuple[str, str, str]] = {(f.name, f.kind, f.signature) for f in functions}
    required = {function.name for function in functions}
    for function in functions:
        for check in function.checks:
            helpers = check.demands.get("calls", {}).get("rules", ())
            wanted |= {(helper, "function", "") for helper in helpers if helper not in required}
        if function.kind == "class":
            methods = METHOD_CALL.findall("\n".join(_code_of(function)))
            wanted |= {(method, "method", "") for method in methods}
    return [dict(zip(("name", "kind", "signature"), each, strict=True)) for each in sorted(wanted)]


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
