"""Runs the reference on a check's cases, and writes down what it did."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.compile import complaints, facts
from grader.compile.cases import Draft, size
from grader.engine.driver.bench import Bench
from grader.engine.driver.steering import Steering, plain_steering, probe
from grader.engine.guest.values import encode
from grader.engine.judge import rules
from grader.engine.judge.returned import same
from grader.engine.model.key import Case, Check, Expected
from grader.engine.model.requests import Observation, Runs
from grader.engine.model.values import decode
from grader.spec.checks import CheckSpec

REFERENCE_SAMPLE = 3  # times as large as the student's
REFERENCE_DRAWS = 1_000_000
REPEATS = 30  # of a case that draws unscripted, to see that chance does not decide it


@dataclass(frozen=True)
class Answered:
    check: Check  # with its cases filled in
    pinned: bool = False  # the spec itself gives a result
    printed: frozenset[str] = frozenset()  # the lines of `shows` that the reference printed


def answer(
    bench: Bench, check: Check, spec: CheckSpec, drafts: list[Draft], judges: Mapping[str, str]
) -> Answered:
    """Raises ValueError where the reference misbehaves."""
    if not drafts:
        return Answered(check)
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
    if not pairs:
        raise ValueError("the reference never stops asking; generate answers that end the dialogue")
    cases = [_answered(bench, *pair, check, spec, judges) for pair in pairs]
    seen = [runs[0] for _, runs in pairs]
    printed = frozenset() if spec.sample else _printed(spec, seen, cases)
    if check.arguments == "changed" and not any(each.changed_arguments for each in seen):
        raise ValueError("the reference changes no argument here; say `arguments: unchanged`")
    if not (check.sample or check.estimate or check.chance):
        _require_repeatable(bench, trial, spec, [pair for pair in pairs if pair[1][0].draws])
    draws = [sum(runs[-1].draws.values()) for _, runs in pairs]
    most = max(draws) // (trial.sample.runs if trial.sample else 1)
    distinct = {repr(case): case for case in cases}.values()
    check = replace(check, cases=tuple(sorted(distinct, key=size)), reference_draws=most)
    return Answered(check, any(draft.pins_result for draft in drafts), printed)


def _steering(bench: Bench, check: Check) -> Steering:
    if not (check.chance and check.chance.probe):
        return plain_steering(check.chance)
    findings = probe(bench, check, check.chance, alarm=1e-9)
    if not findings.steerings or not findings.steerings[0].exact:
        raise ValueError("the `probe` cannot steer the reference; check its `outcome` and `draws`")
    return findings.steerings[0]


def _answered(
    bench: Bench,
    draft: Draft,
    runs: Runs,
    check: Check,
    spec: CheckSpec,
    judges: Mapping[str, str],
) -> Case:
    case, seen = draft.case, runs[0]
    if draft.spare_answers:
        typed = tuple(case.answers[n % len(case.answers)] for n in range(seen.asked))
        case = replace(case, answers=typed, endless=False)
    if draft.spare_script:
        case = replace(case, script=case.script[: complaints.outcomes_used(seen)])
    case = replace(case, expected=replace(_expected(check, spec, seen), raises=draft.spec.raises))
    found = [
        complaints.about_the_run(draft, runs[-1], check),
        complaints.about_objects(seen, check, bench.program.required),
    ]
    unmet = (complaints.about_the_demands(case, each, check, judges) for each in runs)
    if complaint := next(filter(None, found), "") or next(filter(None, unmet), ""):
        raise ValueError(f"on {_describe(case)}, the reference {complaint}")
    sampled = check.sample.measures if check.sample else {}
    tallies = {name: dict(rules.tally(code, case, runs)) for name, code in sampled.items()}
    if any(rules.NOT_MEASURABLE in counts for counts in tallies.values()):
        raise ValueError("`measure` fails on what the reference returns; check the expression")
    if check.sample and check.sample.law:
        for outcome in {name for tally in tallies.values() for name in tally} - {*check.sample.law}:
            raise ValueError(f"the reference comes up {outcome}, which `law` lacks; add it")
        return case
    return replace(case, expected=replace(case.expected, tallies=tallies))


def _describe(case: Case) -> str:
    typed = f"the input {', '.join(case.answers[:8])}" if case.answers else "this case"
    return case.call[:80] or typed


def _expected(check: Check, spec: CheckSpec, seen: Observation) -> Expected:
    written = {name: text for name, text in seen.files.items() if text is not None}
    return Expected(
        value=encode(seen.value),
        lines=facts.fact_lines(spec.shows, seen) if spec.shows and check.shows else (),
        text=seen.output if check.shows and check.shows.exactly else "",
        winner=facts.winner(spec.announces, seen) if spec.announces and not check.sample else "",
        calls=seen.calls,
        arguments=encode(seen.arguments),
        files={} if check.judge else written,
    )


def _printed(spec: CheckSpec, seen: list[Observation], cases: list[Case]) -> frozenset[str]:
    """A template that matches nothing would make a check that cannot fail."""
    templates = spec.shows.facts if spec.shows else []
    printed = frozenset(t for t in templates if any(facts.is_printed(t, each) for each in seen))
    if templates and not printed:
        raise ValueError(facts.never_printed(templates[0]))
    if spec.shows and spec.shows.numbers and not any(case.expected.lines for case in cases):
        raise ValueError("the reference shows no number here; change `shows`")
    announces = spec.announces
    if announces and announces.players and not all(facts.winner(announces, o) for o in seen):
        raise ValueError(f"the reference does not end every game with {announces.win!r}; change it")
    return printed


def _require_repeatable(
    bench: Bench, check: Check, spec: CheckSpec, drawn: list[tuple[Draft, Runs]]
) -> None:
    if not drawn:
        return
    again = replace(check, cases=tuple(draft.case for draft, _ in drawn for _ in range(REPEATS)))
    results = bench.with_seed("again").observe(again, plain_steering(None).tape)
    for number, runs in enumerate(results):
        draft, first = drawn[number // REPEATS]
        before, after = (_expected(check, spec, each[0]) for each in (first, runs))
        values = decode(before.value), decode(after.value)
        values_agree = not check.compares_value or same(*values, check.tolerance, check.any_order)
        if not values_agree or replace(before, value=None) != replace(after, value=None):
            raise ValueError(
                f"chance decides what {_describe(draft.case)} does, so it is not"
                " reproducible; script it with `dice` or `chances`, or use `sample`"
            )
