"""A check's spec, in the key's terms."""

from fractions import Fraction

from grader.compile.calls import make_case
from grader.compile.cases import Draft, faces
from grader.engine.model.key import Chance, Check, Estimate, Probe, Sample, Shows
from grader.engine.model.values import outcome_name
from grader.spec.checks import CheckSpec, Settings, ShowsSpec
from grader.spec.models import FunctionSpec, Target
from grader.spec.scalars import literal


def with_defaults(check: CheckSpec, function: FunctionSpec) -> CheckSpec:
    if check.only_reads_source:
        return check.model_copy(update={"hint": check.hint or function.hint})
    inherited = (function.model_fields_set & Settings.model_fields.keys()) - check.model_fields_set
    update = {key: getattr(function, key) for key in inherited}
    update["always"] = function.always | check.always
    update["needs"] = function.needs + check.needs
    update["forbids"] = function.forbids + check.forbids
    return check.model_copy(update=update)


def unanswered(
    spec: CheckSpec, name: str, points: Fraction, target: Target, drafts: list[Draft]
) -> Check:
    """Everything but the cases, which wait for the reference."""
    shows, announces = (None, None) if spec.sample else (spec.shows, spec.announces)
    sampled = spec.sample or spec.estimate
    return Check(
        name=name,
        points=str(points),
        cases=(),
        hidden=spec.hidden,
        hint=spec.hint.strip(),
        compares_value=not (
            sampled or spec.judge or any(d.ignores_result and not d.spec.raises for d in drafts)
        ),
        tolerance=spec.tolerance,
        any_order=spec.any_order,
        chance=_chance(spec, target, [draft for draft in drafts if draft.case.script]),
        shows=_shows(shows),
        players=tuple(announces.players) if announces else None,
        sample=_sample(spec),
        estimate=_estimate(spec),
        always=spec.always,
        judge=spec.judge or "",
        calls=spec.calls,
        arguments=spec.arguments or "",
        writes=tuple(spec.writes),
        needs=tuple(spec.needs),
        forbids=tuple(spec.forbids),
        seconds=spec.seconds,
    )


def default_name(spec: CheckSpec, drafts: list[Draft], number: int) -> str:
    if spec.hidden:
        return f"hidden check {number}"  # a hidden check's call is not to be shown
    if not drafts:
        rules = [f"uses {word}" for word in spec.needs]
        return ", ".join(rules + [f"does not use {word}" for word in spec.forbids])
    if len(drafts) != 1 or not drafts[0].case.call or drafts[0].case.setup:
        return f"check {number}"
    case = drafts[0].case
    script = f" with {', '.join(case.script)}" if case.script else ""
    typed = f" typing {', '.join(case.answers)}" if case.answers and not script else ""
    return f"{case.call}{script}{typed}"[:60]


def _shows(spec: ShowsSpec | None) -> Shows | None:
    if not (spec and (spec.facts or spec.numbers or spec.anything or spec.exactly or spec.pattern)):
        return None
    return Shows(tuple(spec.facts), **spec.model_dump(exclude={"facts", "numbers"}))


def _chance(spec: CheckSpec, target: Target, scripted: list[Draft]) -> Chance | None:
    if not scripted:
        return None
    probe = None
    if given := spec.probe:
        probe = Probe(make_case(given.call, given.input, target, {}), given.outcome, given.draws)
    if scripted[0].has_dice:
        return Chance("dice", faces(spec), probe)
    return Chance("chances", tuple(spec.outcomes), probe)


def _sample(spec: CheckSpec) -> Sample | None:
    law = {outcome_name(literal(outcome)): str(chance) for outcome, chance in spec.law.items()}
    return Sample(spec.sample.runs, spec.sample.noun, spec.measure, law) if spec.sample else None


def _estimate(spec: CheckSpec) -> Estimate | None:
    if (estimate := spec.estimate) is None:
        return None
    if not 0 < estimate.chance <= 1 or 0 in estimate.mistakes:
        raise ValueError("a chance in `estimate` must be above 0, and at most 1")
    mistakes = {str(chance): text for chance, text in estimate.mistakes.items()}
    chance = str(estimate.chance)
    return Estimate(chance, estimate.decimals, estimate.deals, tuple(spec.cards), mistakes)
