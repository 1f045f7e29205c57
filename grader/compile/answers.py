"""Runs the reference on a check's cases, and writes down what it did."""

from dataclasses import replace

from grader.compile import facts
from grader.compile.cases import Draft, size
from grader.engine.bench import Bench
from grader.engine.guest.values import encode
from grader.engine.judge import rules
from grader.engine.judge.returned import same
from grader.engine.key import Case, Check, Expected
from grader.engine.requests import Observation, Runs
from grader.engine.steering import Steering, plain_steering, probe
from grader.engine.values import decode, show
from grader.spec.checks import CheckSpec
from grader.spec.scalars import literal

REFERENCE_SAMPLE = 3  # times as large as the student's
REFERENCE_DRAWS = 1_000_000
REPEATS = 30  # of a case that draws unscripted, to see that chance does not decide it


def answer(bench: Bench, check: Check, spec: CheckSpec, drafts: list[Draft]) -> Check:
    """The check with its cases filled in. Raises ValueError where the reference misbehaves."""
    trial = replace(check, cases=tuple(d.case for d in drafts), reference_draws=REFERENCE_DRAWS)
    if check.sample:
        compared = check.sample.measures and not check.sample.law
        runs = check.sample.runs * REFERENCE_SAMPLE if compared else min(check.sample.runs, REPEATS)
        trial = replace(trial, sample=replace(check.sample, runs=runs))
    steering = _steering(bench, trial)
    results = bench.observe(trial, steering.tape, keep_going=True)
    pairs = [
        (draft, runs)
        for draft, runs in zip(drafts, results, strict=False)
        # Generated answers may never end the dialogue, such as only wrong moves.
        if not (draft.spare_answers and runs[-1].stop == "input")
    ]
    cases = [_answered(draft, runs, check, spec) for draft, runs in pairs]
    if drafts and not cases:
        raise ValueError("the reference never stops asking on any of the generated answers")
    _require_printed(spec, [runs[0] for _, runs in pairs])
    if not (check.sample or check.estimate or check.chance):
        _require_repeatable(bench, trial, spec, [pair for pair in pairs if pair[1][0].draws])
    draws = [sum(runs[-1].draws.values()) for _, runs in pairs]
    most = max(draws, default=0) // (trial.sample.runs if trial.sample else 1)
    distinct = {repr(case): case for case in cases}.values()
    return replace(check, cases=tuple(sorted(distinct, key=size)), reference_draws=most)


def _steering(bench: Bench, check: Check) -> Steering:
    if not (check.chance and check.chance.probe):
        return plain_steering(check.chance)
    findings = probe(bench, check, check.chance, alarm=1e-9)
    if not findings.steerings or not findings.steerings[0].exact:
        raise ValueError("the `probe` cannot steer the reference; check its `outcome` and `draws`")
    return findings.steerings[0]


def _answered(draft: Draft, runs: Runs, check: Check, spec: CheckSpec) -> Case:
    case, seen = draft.case, runs[0]
    if complaint := _complaint(draft, runs[-1], check):
        raise ValueError(f"on {case.call or 'this case'}, the reference {complaint}")
    if draft.spare_answers:
        typed = tuple(case.answers[n % len(case.answers)] for n in range(seen.asked))
        case = replace(case, answers=typed, endless=False)
    if draft.spare_script:
        case = replace(case, script=case.script[: _outcomes_used(seen)])
    sampled = check.sample.measures if check.sample and not check.sample.law else {}
    tallies = {name: dict(rules.tally(code, case, runs)) for name, code in sampled.items()}
    if any(rules.NOT_MEASURABLE in counts for counts in tallies.values()):
        raise ValueError("`measure` fails on what the reference returns")
    expected = replace(_expected(check, spec, seen), raises=draft.spec.raises, tallies=tallies)
    return replace(case, expected=expected)


def _expected(check: Check, spec: CheckSpec, seen: Observation) -> Expected:
    return Expected(
        value=encode(seen.value),
        lines=facts.fact_lines(spec.shows, seen) if spec.shows and check.shows else (),
        text=seen.output if check.shows and check.shows.exactly else "",
        winner=facts.winner(spec.announces, seen) if spec.announces and not check.sample else "",
        calls=seen.calls,
        arguments=encode(seen.arguments),
        files={name: text or "" for name, text in seen.files.items()},
    )


def _outcomes_used(seen: Observation) -> int:
    return max(seen.used.values(), default=0)


def _complaint(draft: Draft, seen: Observation, check: Check) -> str:
    case, raises = draft.case, draft.spec.raises
    if seen.stop == "input":
        return "asks for more input than the script has; add answers to `input`"
    if seen.stop:
        return f"had to be stopped ({seen.stop}); use a smaller case, or allow more `seconds`"
    if seen.error and raises not in seen.error.kinds and seen.error.kind != "SystemExit":
        where = "".join(f" at {place.file}:{place.line}" for place in seen.error.stack[:1])
        return f"crashes{where} with {seen.error.kind}: {seen.error.message}"
    if raises and not seen.error:
        return f"does not raise {raises}"
    if not case.endless and seen.asked < len(case.answers):
        return f"reads {seen.asked} of the {len(case.answers)} answers; remove the rest"
    used, scripted = _outcomes_used(seen), len(case.script)
    if used > scripted or (used < scripted and not draft.spare_script):
        return f"draws {used} times, but {scripted} outcomes are scripted; make them agree"
    pinned = literal(draft.spec.returns) if draft.pins_result else seen.value
    if not same(pinned, seen.value, check.tolerance, check.any_order):
        return f"returns {show(seen.value)}, but the spec says {show(pinned)}"
    for name in (name for name, text in seen.files.items() if text is None):
        return f"does not write {name}"
    return ""


def _require_printed(spec: CheckSpec, seen: list[Observation]) -> None:
    """A template that matches nothing would make a check that cannot fail."""
    if spec.sample or not seen:
        return
    templates = spec.shows.facts if spec.shows else []
    if templates and not any(facts.is_printed(t, o) for t in templates for o in seen):
        raise ValueError(f"the reference never prints {templates[0]!r}; copy a line that it does")
    announces = spec.announces
    if announces and announces.players and not all(facts.winner(announces, o) for o in seen):
        raise ValueError(f"the reference does not end every game with {announces.win!r}")


def _require_repeatable(
    bench: Bench, check: Check, spec: CheckSpec, drawn: list[tuple[Draft, Runs]]
) -> None:
    if not drawn or check.judge:
        return
    again = replace(check, cases=tuple(draft.case for draft, _ in drawn for _ in range(REPEATS)))
    results = bench.with_seed("again").observe(again, plain_steering(None).tape)
    for number, runs in enumerate(results):
        draft, first = drawn[number // REPEATS]
        before, after = (_expected(check, spec, each[0]) for each in (first, runs))
        values_agree = draft.ignores_result or same(decode(before.value), decode(after.value))
        if not values_agree or replace(before, value=None) != replace(after, value=None):
            raise ValueError(
                f"chance decides what {draft.case.call or 'this case'} does, so it is not"
                " reproducible; script it with `dice` or `chances`, or use `sample`"
            )
