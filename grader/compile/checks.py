"""A check's spec, in the key's terms."""

from collections.abc import Callable
from fractions import Fraction

from grader.compile.calls import make_case
from grader.compile.cases import Draft
from grader.compile.scripts import Probe
from grader.engine.demands.demand import CheckDraft
from grader.engine.demands.expressions import require_known_names
from grader.engine.demands.order import DEMANDS, demand_class, with_demands
from grader.engine.model.draws import Pool
from grader.engine.model.key import Chance, Check
from grader.spec.checks import CheckSpec, Settings
from grader.spec.models import FunctionSpec, Target

LIBRARY_SECONDS = 4.0  # for pytest to run a whole file, or for matplotlib to save a large figure


def with_defaults(check: CheckSpec, function: FunctionSpec) -> CheckSpec:
    """Fill in the keys that the check leaves to its function."""
    if check.only_reads_source:
        return check.model_copy(update={"hint": check.hint or function.hint})
    inherited = (function.model_fields_set & Settings.model_fields.keys()) - check.model_fields_set
    update = {key: getattr(function, key) for key in inherited}
    update["always"] = function.always | check.always
    update["needs"] = function.needs + check.needs
    update["forbids"] = function.forbids + check.forbids
    if check.catches or function.catches:
        update["hidden"] = True
    if any(part.catches or part.plot for part in (check, function)):
        update["seconds"] = check.seconds or function.seconds or LIBRARY_SECONDS
    return check.model_copy(update=update | check.after(function))


def unanswered(
    spec: CheckSpec,
    name: str,
    points: Fraction,
    target: Target,
    drafts: list[Draft],
    read_file: Callable[[str], str],
) -> Check:
    """Make the check without its cases, which wait for the reference. Raises ValueError."""
    check = Check(
        name=name,
        points=str(points),
        cases=(),
        hidden=spec.hidden,
        hint=spec.hint.strip(),
        chance=_chance(spec, drafts),
        seconds=spec.seconds,
    )
    keys = spec.plain_keys() | {"kind": target.kind}
    written = CheckDraft(keys, tuple(draft.case for draft in drafts), read_file)
    demands = (demand_class(key).from_spec(written) for key in DEMANDS)
    return with_demands(check, filter(None, demands))


def default_name(spec: CheckSpec, drafts: list[Draft], number: int) -> str:
    """Name a check that the spec does not."""
    if spec.hidden:
        return f"hidden check {number}"  # a hidden check's call is not to be shown
    if not drafts:
        rules = [f"uses {word}" for word in spec.needs]
        return ", ".join(rules + [f"does not use {word}" for word in spec.forbids])
    if spec.generate:
        return "generated cases"
    if spec.each:
        return f"each {' and '.join(spec.each)}"[:60]
    if len(drafts) > 1:
        return f"{len(drafts)} examples"
    if not drafts[0].case.call or drafts[0].case.setup or spec.setup:
        return f"check {number}"
    case = drafts[0].case
    script = f" with {', '.join(case.script)}" if case.script else ""
    typed = f" typing {', '.join(case.answers)}" if case.answers and not script else ""
    return f"{case.call}{script}{typed}"[:60]


def probe_of(spec: CheckSpec, target: Target) -> Probe | None:
    """Return the check's probe, if it has one. Raises ValueError."""
    if not (given := spec.probe):
        return None
    probe = Probe(make_case(given.call, given.input, target, {}), given.outcome, given.draws)
    if probe.outcome != "shown":
        require_known_names("outcome", [probe.outcome], [probe.case])
    return probe


def _chance(spec: CheckSpec, drafts: list[Draft]) -> Chance | None:
    """Return what the scripts are made of, as far as that is known before the reference runs."""
    kinds = {draft.chance for draft in drafts}
    if "dice" in kinds:
        return Chance("dice", (Pool(numbers=(1, spec.sides + 1, 1)),))
    if "chances" in kinds:
        return Chance("chances", (Pool(names=tuple(spec.outcomes), is_test=True),))
    return Chance("draws") if "draws" in kinds else None
