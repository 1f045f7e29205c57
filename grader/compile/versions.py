"""The two cases of a check that `catches`: the right module, and a faulty version of it."""

import ast
from collections.abc import Callable

from grader.compile.cases import Draft
from grader.engine.demands.demand import Subject
from grader.engine.model.key import Case
from grader.spec.checks import CheckSpec

BESIDE_TESTS = {"tests", "catches", "name", "points", "hidden", "hint", "seconds"}
BESIDE_TESTS |= {"needs", "forbids", "always"}  # every check has these from its function


def version_drafts(spec: CheckSpec, subject: Subject, read: Callable[[str], str]) -> list[Draft]:
    """Write out both cases. `read` gives a file beside the spec. Raises ValueError."""
    if not spec.tests or not spec.catches:
        raise ValueError(
            "`tests` names the module under test, and `catches` a faulty version; give both"
        )
    if subject.function.kind != "program":
        raise ValueError(
            "`tests` is for a whole file, such as test_leap.py; name it as the function"
        )
    if spec.tests != subject.function.tests:
        raise ValueError("a file's checks must all have the same `tests`; set it on the function")
    if others := sorted(spec.model_fields_set - BESIDE_TESTS) + ["always"] * bool(spec.always):
        raise ValueError(f"`{others[0]}` cannot go with `catches`; remove it")
    right = (subject.survey.texts | subject.key.provided).get(spec.tests)
    if right is None or spec.tests == subject.function.name:
        raise ValueError(f"the reference has no {spec.tests} for its tests to import; write it")
    versions = {False: (spec.tests, right), True: (spec.catches, read(spec.catches))}
    for name, text in versions.values():
        _require_runnable(name, text, subject)
    return [
        Draft(Case(options={"version": text, "is_faulty": is_faulty}))
        for is_faulty, (_, text) in versions.items()
    ]


def _require_runnable(name: str, text: str, subject: Subject) -> None:
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError) as error:
        raise ValueError(f"Python cannot read {name}: {error}; mend it") from None
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    for module in modules:
        if f"{module}.py" in subject.survey.texts:
            raise ValueError(
                f"{name} imports {module}, which only the reference has;"
                " move that beside the specs, under `provided`"
            )
