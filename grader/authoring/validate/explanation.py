"""Says in plain words what each check of a key will demand."""

from collections.abc import Iterator
from fractions import Fraction

from grader.engine.demands.demand import must_raise
from grader.engine.demands.order import demands_of
from grader.engine.model.key import Case, Check, Function, Key
from grader.engine.model.problem import count
from grader.engine.run.invocation import command
from grader.engine.text.wording import amount

MOST_CASES = 6
MOST_ITEMS = 12  # of a case's answers, outcomes or expectations
LONGEST_CALL = 100


def explanation(key: Key) -> Iterator[str]:
    """Yield the lines that explain each check: its demands, then its first cases."""
    for exercise in key.exercises:
        for function in exercise.functions:
            yield f"{exercise.id}: {function.label}"
            for check in function.checks:
                yield from (f"  {line}" for line in _check_lines(function, check))
            yield ""


def _check_lines(function: Function, check: Check) -> Iterator[str]:
    about = [amount(float(Fraction(check.points)), "point")]
    about += [count(len(check.cases), "case")] if check.cases else []
    about += ["hidden"] if check.hidden else []
    about += [f"{check.seconds:g} s a run"] if check.seconds else []
    yield f"{check.name} ({', '.join(about)})"
    demands = demands_of(check)
    for demand in demands:
        if words := demand.explain(check):
            yield f"  It must {words}."
    for case in check.cases[:MOST_CASES]:
        yield f"  - {_given(function, check, case)}"
        expected = [f"raises {must_raise(case)}"] if must_raise(case) else []
        expected += [line for demand in demands for line in demand.explain_case(case)]
        yield from (f"      {line}" for line in _abridged(expected))
    if len(check.cases) > MOST_CASES:
        yield f"  - and {len(check.cases) - MOST_CASES:,} more"


def _given(function: Function, check: Check, case: Case) -> str:
    """Describe what a case runs, and what it is given."""
    call = "; ".join(f"{case.setup}\n{case.call}".strip().splitlines())
    if len(call) > LONGEST_CALL:
        call = f"{call[:LONGEST_CALL]}..."
    parts = [call or command(case, function)]
    if case.answers:
        typed = ", ".join(_abridged(list(map(repr, case.answers))))
        parts.append(f"typing {typed}{' over and over' if case.endless else ''}")
    if case.script and check.chance:
        parts.append(f"with the {check.chance.kind} {', '.join(_abridged(list(case.script)))}")
    if files := case.options.get("files"):
        parts.append(f"given {', '.join(files)}")
    return ", ".join(parts)


def _abridged(items: list[str]) -> list[str]:
    rest = len(items) - MOST_ITEMS
    return items if rest <= 1 else [*items[:MOST_ITEMS], f"and {rest:,} more"]
