"""Where what the reference did contradicts the spec. Each complaint says what to change."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from grader.compile.cases import Draft
from grader.engine.judge import rules
from grader.engine.judge.returned import same
from grader.engine.judge.text import judge_text
from grader.engine.model.key import Case, Check
from grader.engine.model.requests import Observation
from grader.engine.model.values import Opaque, show
from grader.spec.scalars import literal

LONGEST_REPR = 500  # a guest cuts an object's repr here


def outcomes_used(seen: Observation) -> int:
    """A pick among words is an outcome only where nothing else is drawn: it may be a greeting."""
    numeric = [n for track, n in seen.used.items() if not track.endswith("words")]
    return max(numeric or seen.used.values(), default=0)


def about_the_run(draft: Draft, seen: Observation, check: Check) -> str:
    case, raises, error = draft.case, draft.spec.raises, seen.error
    if seen.stop == "input":
        return "asks for more input than the script has; add answers to `input`"
    if seen.stop:
        return f"had to be stopped ({seen.stop}); use a smaller case, or allow more `seconds`"
    if error and (raises or "SystemExit") not in error.kinds:
        where = "".join(f" at {place.file}:{place.line}" for place in error.stack[:1])
        advice = f"fix that, or say `raises: {error.kind}`" if error.stack else "check the `call`"
        return f"crashes{where} with {error.kind}: {error.message}; {advice}"
    if raises and not error:
        return f"does not raise {raises}; change the case or the reference"
    if not (case.endless or draft.spare_answers) and seen.asked < len(case.answers):
        return f"reads {seen.asked} of the {len(case.answers)} answers; remove the rest"
    used, scripted = outcomes_used(seen), len(case.script)
    if used > scripted or (used < scripted and not draft.spare_script):
        return f"draws {used} times, but {scripted} outcomes are scripted; make them agree"
    pinned = literal(draft.spec.returns) if draft.pins_result else seen.value
    if not same(pinned, seen.value, check.tolerance, check.any_order):
        return f"returns {show(seen.value)}, but the spec says {show(pinned)}; change one"
    for name in (name for name, text in seen.files.items() if text is None and not raises):
        return f"does not write {name}; check the name in `writes`"
    if check.arguments and seen.arguments is None:
        return "is not called by its own name, so its `arguments` cannot be seen; change the `call`"
    if check.arguments == "unchanged" and seen.changed_arguments:
        return "changes its arguments; fix it, or say `arguments: changed`"
    return ""


def about_objects(seen: Observation, check: Check, own_classes: Collection[str]) -> str:
    """Only an object's repr comes back, and a student's class need not have the reference's."""
    compared = [seen.value if check.compares_value else None, seen.arguments]
    for item in _objects(compared):
        if item.text[:1] == "<" or item.kind in own_classes or len(item.text) >= LONGEST_REPR:
            advice = "end the `call` with plain values, such as an attribute, str(x) or list(x)"
            return f"gives {item.text[:60]}, which cannot be compared; {advice}"
    return ""


def _objects(value: Any) -> Iterator[Opaque]:
    if isinstance(value, Opaque):
        yield value
    elif isinstance(value, list | tuple | set | frozenset | dict):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _objects(part)


def about_the_demands(
    case: Case, seen: Observation, check: Check, judges: Mapping[str, str]
) -> str:
    """Demands that do not come from the reference must still hold for it."""
    if check.shows and (problem := judge_text(check.shows, seen.output, seen.output, "it")):
        return f"prints {show(seen.output)}, which does not satisfy `shows`; change one"
    if case.expected.raises:
        return ""
    if problem := rules.judge_always(check, case, seen, "it"):
        return f"fails `always`: {problem.message.removesuffix('.')}; change one"
    if problem := rules.judge_custom(check, judges, case, seen):
        return f"fails its `judge`: {problem.message.removesuffix('.')}; change one"
    return ""
